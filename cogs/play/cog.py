"""/2048 and /coop, and the buttons of every board."""

from collections.abc import Sequence

from discord import app_commands

from bot.common.errors import Refusal
from bot.common.marks import later
from bot.engine.board import SIZES, Direction
from bot.game.errors import PlayReason
from bot.game.models import Seat, Visit
from bot.game.modes import Mode
from bot.game.requests import GATHERED_SECONDS, Act, Gesture, Outcome, admit
from bot.game.state import View
from bot.i18n.language import speaking
from bot.i18n.text import say, say_count, sized
from cogs._board.buttons import (
    Arrow,
    Hint,
    HintAnyway,
    KeepPlaying,
    NewGame,
    PickSize,
    Spacer,
    StartOver,
    TypedMoves,
    TypeMoves,
    Undo,
)
from cogs._board.edit_coalescer import Painter
from cogs._client import Feature, served
from cogs._kit import incoming
from cogs._kit.cards import Card
from cogs._kit.components import link_button, row
from cogs._kit.errors import ReplaceUnreadable
from cogs._kit.reply import Reply
from cogs.play import typed


def _signpost(visit: Visit, view: View) -> Card:
    link = f"https://discord.com/channels/{visit.server_id or '@me'}/{visit.channel_id}"
    return Card(
        say("People are playing this channel's board in another message."),
        row(link_button(say("Go to the board"), f"{link}/{view.message_id}")),
        say_count(
            "-# If it is gone, `/coop` posts a new one {count} second after the last move.",
            "-# If it is gone, `/coop` posts a new one {count} seconds after the last move.",
            GATHERED_SECONDS,
        ),
    )


class PlayCog(Feature):
    async def cog_load(self) -> None:
        client, route = self.client, self.client.route
        self._painter = Painter(client.boards, client.interpreter, lost=self.services.core.end_run)
        route(Arrow, self.arrow)
        route(Undo, self.undo)
        route(Hint, self.hint)
        route(HintAnyway, self.hint_anyway)
        route(NewGame, self.new_game)
        route(PickSize, self.pick_size)
        route(StartOver, self.start_over)
        route(KeepPlaying, self.keep_playing)
        route(ReplaceUnreadable, self.replace_unreadable)
        route(TypeMoves, self.type_moves)
        route(TypedMoves, self.typed_moves)
        route(Spacer, lambda reply, _: reply.acknowledge())

    @app_commands.command(
        name="2048", description=later("Play 2048: resume your game, or start one")
    )
    @app_commands.describe(
        private=later("Show the board to you alone"), size=later("Play on a board of this size")
    )
    @app_commands.choices(size=[app_commands.Choice(name=sized(n), value=n) for n in SIZES])
    @served
    async def solo(
        self, reply: Reply, private: bool | None = None, size: int | None = None
    ) -> None:
        visit = reply.visit
        reply.way_back = say("Your game is safe: `/2048` brings it back.")
        view = await self.services.core.open(visit, Seat(Mode.SOLO, visit.player_id), size)
        private = view.preferences.private if private is None else private
        await reply.send(self.client.boards.card(visit, view), private=private)

    @app_commands.command(description=later("Play this channel's shared board: anyone can move"))
    @served
    async def coop(self, reply: Reply) -> None:
        visit = reply.visit
        view = await self.services.core.open(visit, Seat(Mode.COOP, scope=visit.channel_id))
        if view.outcome is Outcome.ELSEWHERE:
            await reply.send(_signpost(visit, view), private=True)
            return
        with speaking(await self.client.interpreter.for_everyone(reply)):
            await reply.post(self.client.boards.card(visit, view))

    async def arrow(self, reply: Reply, action: Arrow) -> None:
        await self._press(reply, action.seat, Act.MOVE, directions=[action.direction])

    async def undo(self, reply: Reply, action: Undo) -> None:
        await self._press(reply, action.seat, Act.UNDO)

    async def hint(self, reply: Reply, action: Hint) -> None:
        await self._press(reply, action.seat, Act.HINT)

    async def hint_anyway(self, reply: Reply, action: HintAnyway) -> None:
        await self._press(reply, action.seat, Act.HINT_ANYWAY)

    async def new_game(self, reply: Reply, action: NewGame) -> None:
        await self._press(reply, action.seat, Act.RESTART)

    async def pick_size(self, reply: Reply, action: PickSize) -> None:
        size = int(incoming.choice(reply.interaction))
        await self._press(reply, action.seat, Act.RESTART, size=size)

    async def start_over(self, reply: Reply, action: StartOver) -> None:
        await self._press(reply, action.seat, Act.START_OVER, size=action.size)

    async def keep_playing(self, reply: Reply, action: KeepPlaying) -> None:
        await self._press(reply, action.seat, Act.LOOK)

    async def replace_unreadable(self, reply: Reply, action: ReplaceUnreadable) -> None:
        await self._press(reply, action.seat, Act.REPLACE)

    async def type_moves(self, reply: Reply, action: TypeMoves) -> None:
        admit(reply.visit, action.seat)
        await reply.ask(typed.box(action.seat))

    async def typed_moves(self, reply: Reply, action: TypedMoves) -> None:
        text = incoming.typed_text(reply.interaction)
        moves = typed.typed_moves(text)
        outcome = await self._press(reply, action.seat, Act.MOVE, directions=moves, is_typed=True)
        if outcome is Outcome.OUTDATED:
            raise typed.handed_back(say("That board was out of date."), text)

    async def _press(
        self,
        reply: Reply,
        seat: Seat,
        act: Act,
        *,
        directions: Sequence[Direction] = (),
        size: int | None = None,
        is_typed: bool = False,
    ) -> Outcome:
        """Nothing is awaited before the core, or between it and the painter, so order is kept."""
        interaction, visit = reply.interaction, reply.visit
        if interaction.message is None:
            raise Refusal(PlayReason.NO_MESSAGE)
        message_id = interaction.message.id
        if not is_typed and self._painter.is_second_tap(message_id, reply):
            admit(visit, seat)
            await reply.acknowledge()
            return Outcome.IGNORED
        stamp = incoming.stamp(interaction)
        is_behind = self._painter.is_busy(message_id)
        if seat.mode.terms.shared and self._painter.is_unseen(message_id, reply.clicked_at):
            stamp, is_behind = 0, True
        gesture = Gesture(
            visit,
            seat,
            act,
            seen=stamp,
            directions=directions,
            is_typed=is_typed,
            size=size,
            message_id=message_id,
            is_behind=is_behind,
            confirm=reply.confirm,
        )
        view = await self.services.core.play(gesture)
        if view.outcome is Outcome.BEATEN:
            await reply.acknowledge()
        elif view.outcome is Outcome.ELSEWHERE:
            with speaking(await self.client.interpreter.for_player(reply)):
                await reply.send(_signpost(visit, view), private=True)
        else:
            await self._painter.show(reply, message_id, view)
        if view.has_ended:
            with speaking(await self.client.interpreter.for_board(reply, view)):
                await self.client.boards.face(seat.mode).follow_up(reply, view)
        return view.outcome
