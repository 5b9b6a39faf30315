"""/2048 and /coop, and the buttons of every board."""

from collections.abc import Awaitable, Callable

from discord import app_commands, ui

from bot.engine.board import SIZES, Direction
from bot.engine.notation import MOST_TYPED, NotAMove, read_moves
from bot.errors import Refusal
from bot.records import Duel, DuelState, Mode, Seat
from bot.services.play import Click, Outcome, Turn, admit
from cogs.ui import actions, incoming
from cogs.ui.board import board_card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.duel import show_result
from cogs.ui.position import is_among
from cogs.ui.reply import Reply
from cogs.ui.turns import Turns
from cogs.ui.words import plain, sized

# Room for every move to be an emoji arrow with spaces around it.
BOX_LENGTH = 8 * MOST_TYPED


def _echo(typed: str) -> str:
    """The box has closed, so a refusal hands the text back to be copied."""
    return f"Nothing moved. You typed:\n{plain(typed[:BOX_LENGTH])}"


def _typed_moves(typed: str) -> list[Direction]:
    echo = _echo(typed)
    try:
        moves = read_moves(typed)
    except NotAMove as error:
        character = error.character
        named = f"“{plain(character)}”" if character.isprintable() else f"U+{ord(character):04X}"
        raise Refusal(f"{named} is not a move: use W, A, S, D or arrows. {echo}") from None
    if len(moves) > MOST_TYPED:
        raise Refusal(f"That is {len(moves)} moves, and the limit is {MOST_TYPED}. {echo}")
    if not moves:
        raise Refusal("There were no moves in that: use W, A, S, D or arrows.")
    return moves


class Play(Feature):
    async def cog_load(self) -> None:
        self._turns = Turns()
        play = self.services.play
        route = self.client.route
        route(actions.Arrow, self.arrow)
        route(actions.Undo, lambda reply, action: self._press(reply, action.seat, play.undo))
        route(actions.Hint, lambda reply, action: self._press(reply, action.seat, play.hint))
        route(actions.NewGame, lambda reply, action: self._press(reply, action.seat, play.new_game))
        route(actions.StartOver, self.start_over)
        route(actions.KeepPlaying, self.keep_playing)
        route(actions.ReplaceUnreadable, self.replace_unreadable)
        route(actions.TypeMoves, self.type_moves)
        route(actions.TypedMoves, self.typed_moves)

    @app_commands.command(name="2048", description="Play 2048: resume your game, or start one")
    @app_commands.describe(
        private="Show the board to you alone", size="Play on a board of this size"
    )
    @app_commands.choices(size=[app_commands.Choice(name=sized(n), value=n) for n in SIZES])
    @served
    async def solo(
        self, reply: Reply, private: bool | None = None, size: int | None = None
    ) -> None:
        seat = Seat(Mode.SOLO, reply.visit.player_id)
        async with self._turns.at(seat.player_id):
            turn = await self.services.play.open(reply.visit, seat, size)
            private = turn.preferences.private if private is None else private
            await reply.send(board_card(reply.visit, turn), private=private)

    @app_commands.command(description="Play this channel's shared board: anyone can move")
    @served
    async def coop(self, reply: Reply) -> None:
        seat = Seat(Mode.COOP, scope=reply.visit.channel_id)
        turn = await self.services.play.open(reply.visit, seat)
        await reply.send(board_card(reply.visit, turn), private=False)

    async def arrow(self, reply: Reply, action: actions.Arrow) -> None:
        await self._move(reply, action.seat, [action.direction])

    async def type_moves(self, reply: Reply, action: actions.TypeMoves) -> None:
        admit(reply.visit, action.seat)
        box = ui.Modal(title="Type moves", custom_id=actions.TypedMoves(action.seat).custom_id)
        box.add_item(
            ui.Label(
                text=f"Up to {MOST_TYPED} moves",
                description="W is up, A left, S down and D right. Arrows work too.",
                component=ui.TextInput(
                    custom_id="moves", placeholder="asasd", max_length=BOX_LENGTH
                ),
            )
        )
        await reply.ask(box)

    async def typed_moves(self, reply: Reply, action: actions.TypedMoves) -> None:
        typed = incoming.typed_text(reply.interaction)
        turn = await self._move(reply, action.seat, _typed_moves(typed))
        if turn.outcome is Outcome.OUTDATED:
            raise Refusal(f"That board was out of date. {_echo(typed)}")

    async def start_over(self, reply: Reply, action: actions.StartOver) -> None:
        play = self.services.play
        await self._press(reply, action.seat, lambda click: play.new_game(click, action.size))

    async def keep_playing(self, reply: Reply, action: actions.KeepPlaying) -> None:
        play = self.services.play
        await self._press(reply, action.seat, lambda click: play.look(click.visit, click.seat))

    async def replace_unreadable(self, reply: Reply, action: actions.ReplaceUnreadable) -> None:
        replace = self.services.play.replace_unreadable
        await self._press(reply, action.seat, lambda click: replace(click.visit, click.seat))

    async def _move(self, reply: Reply, seat: Seat, directions: list[Direction]) -> Turn:
        return await self._press(
            reply, seat, lambda click: self.services.play.move(click, directions)
        )

    async def _press(
        self, reply: Reply, seat: Seat, act: Callable[[Click], Awaitable[Turn]]
    ) -> Turn:
        interaction, visit = reply.interaction, reply.visit
        if interaction.message is None:
            raise Refusal("That board is gone. Type `/2048` to bring it back.")
        admit(visit, seat)
        # The player's own queue comes first, so a flood takes one place in a shared board's.
        queues = self._turns.at(visit.player_id), self._turns.at(seat)
        click = Click(
            visit,
            seat,
            interaction.message.id,
            shows=lambda game: is_among(incoming.shown_texts(interaction), game),
            was_queued=any(queue.locked() for queue in queues),
        )
        async with queues[0], queues[1]:
            turn = await act(click)
            if turn.outcome is Outcome.IGNORED:
                await reply.acknowledge()
            else:
                await reply.update(board_card(visit, turn))
        duel = turn.result
        if isinstance(duel, Duel) and duel.state is DuelState.SETTLED and not duel.posted:
            await show_result(reply, self.services.duels, duel, on_request=False)
        return turn


async def setup(client: GameClient) -> None:
    await client.add_cog(Play(client))
