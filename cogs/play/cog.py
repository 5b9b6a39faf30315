"""/2048 and /coop, and the buttons of every board."""

from collections.abc import Sequence

from discord import app_commands

from bot.common.errors import Refusal
from bot.common.marks import N_
from bot.engine.board import SIZES, Direction
from bot.game.errors import PlayReason
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.game.requests import GATHERED_SECONDS, Action, Outcome, PlayRequest, admit
from bot.game.state import GameState
from bot.i18n.language import use_language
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
from cogs._board.edit_coalescer import EditCoalescer
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import Card
from cogs._kit.components import link_button, row
from cogs._kit.errors import ReplaceUnreadable
from cogs._kit.reply import Reply
from cogs.play import typed


def _link_to_board(actor: Actor, state: GameState) -> Card:
    link = f"https://discord.com/channels/{actor.guild_id or '@me'}/{actor.channel_id}"
    return Card(
        say("People are playing this channel's board in another message."),
        row(link_button(say("Go to the board"), f"{link}/{state.message_id}")),
        say_count(
            "-# If it is gone, `/coop` posts a new one {count} second after the last move.",
            "-# If it is gone, `/coop` posts a new one {count} seconds after the last move.",
            GATHERED_SECONDS,
        ),
    )


class PlayCog(BaseCog):
    async def cog_load(self) -> None:
        client, route = self.client, self.client.route
        self._edits = EditCoalescer(
            client.boards, client.locales, lost=self.services.games.forget_message
        )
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

    @app_commands.command(name="2048", description=N_("Play 2048: resume your game, or start one"))
    @app_commands.describe(
        private=N_("Show the board to you alone"), size=N_("Play on a board of this size")
    )
    @app_commands.choices(size=[app_commands.Choice(name=sized(n), value=n) for n in SIZES])
    @served
    async def solo(
        self, reply: Reply, private: bool | None = None, size: int | None = None
    ) -> None:
        actor = reply.actor
        reply.way_back = say("Your game is safe: `/2048` brings it back.")
        state = await self.services.games.open(actor, GameSlot(Mode.SOLO, actor.player_id), size)
        private = state.preferences.private if private is None else private
        private = private or await self.client.game_channels.is_outside(reply)
        await reply.send(self.client.boards.card(actor, state), private=private)

    @app_commands.command(description=N_("Play this channel's shared board: anyone can move"))
    @served
    async def coop(self, reply: Reply) -> None:
        await self.client.game_channels.require(reply)
        actor = reply.actor
        state = await self.services.games.open(actor, GameSlot(Mode.COOP, scope=actor.channel_id))
        if state.outcome is Outcome.ELSEWHERE:
            await reply.send(_link_to_board(actor, state), private=True)
            return
        with use_language(await self.client.locales.for_everyone(reply)):
            await reply.post(self.client.boards.card(actor, state))

    async def arrow(self, reply: Reply, action: Arrow) -> None:
        await self._press(reply, action.slot, Action.MOVE, directions=[action.direction])

    async def undo(self, reply: Reply, action: Undo) -> None:
        await self._press(reply, action.slot, Action.UNDO)

    async def hint(self, reply: Reply, action: Hint) -> None:
        await self._press(reply, action.slot, Action.HINT)

    async def hint_anyway(self, reply: Reply, action: HintAnyway) -> None:
        await self._press(reply, action.slot, Action.HINT_ANYWAY)

    async def new_game(self, reply: Reply, action: NewGame) -> None:
        if action.slot.mode.terms.shared:
            await self.client.game_channels.require(reply)
        await self._press(reply, action.slot, Action.ASK_RESTART)

    async def pick_size(self, reply: Reply, action: PickSize) -> None:
        size = int(incoming.choice(reply.interaction))
        await self._press(reply, action.slot, Action.ASK_RESTART, size=size)

    async def start_over(self, reply: Reply, action: StartOver) -> None:
        await self._press(reply, action.slot, Action.START_OVER, size=action.size)

    async def keep_playing(self, reply: Reply, action: KeepPlaying) -> None:
        await self._press(reply, action.slot, Action.LOOK)

    async def replace_unreadable(self, reply: Reply, action: ReplaceUnreadable) -> None:
        await self._press(reply, action.slot, Action.REPLACE)

    async def type_moves(self, reply: Reply, action: TypeMoves) -> None:
        admit(reply.actor, action.slot)
        await reply.ask(typed.modal(action.slot))

    async def typed_moves(self, reply: Reply, action: TypedMoves) -> None:
        text = incoming.typed_text(reply.interaction)
        moves = typed.typed_moves(text)
        outcome = await self._press(
            reply, action.slot, Action.MOVE, directions=moves, is_typed=True
        )
        if outcome is Outcome.OUTDATED:
            raise typed.handed_back(say("That board was out of date."), text)

    async def _press(
        self,
        reply: Reply,
        slot: GameSlot,
        action: Action,
        *,
        directions: Sequence[Direction] = (),
        size: int | None = None,
        is_typed: bool = False,
    ) -> Outcome:
        """Nothing is awaited before the move, or between it and its edit, so order is kept."""
        interaction, actor = reply.interaction, reply.actor
        if interaction.message is None:
            raise Refusal(PlayReason.NO_MESSAGE)
        message_id = interaction.message.id
        if not is_typed and self._edits.is_second_tap(message_id, reply):
            admit(actor, slot)
            await reply.acknowledge()
            return Outcome.IGNORED
        stamp = incoming.stamp(interaction)
        is_behind = self._edits.is_busy(message_id)
        if slot.mode.terms.shared and self._edits.is_unseen(message_id, reply.clicked_at):
            stamp, is_behind = 0, True
        request = PlayRequest(
            actor,
            slot,
            action,
            seen=stamp,
            directions=directions,
            is_typed=is_typed,
            size=size,
            message_id=message_id,
            is_behind=is_behind,
            confirm=reply.confirm,
        )
        state = await self.services.games.play(request)
        if state.outcome is Outcome.BEATEN:
            await reply.acknowledge()
        elif state.outcome is Outcome.ELSEWHERE:
            with use_language(await self.client.locales.for_player(reply)):
                await reply.send(_link_to_board(actor, state), private=True)
        else:
            await self._edits.show(reply, message_id, state)
        if state.has_ended:
            with use_language(await self.client.locales.for_board(reply, state)):
                await self.client.boards.modes[slot.mode].follow_up(reply, state)
        return state.outcome
