"""/puzzle, and Try it in a review."""

from discord import ButtonStyle, app_commands

from bot.common.marks import N_
from bot.engine.board import Direction
from bot.features.coaching.puzzle_rules import PlayerPuzzle, accepts
from bot.features.coaching.puzzles import Verdict
from bot.game.models import BoardStyle, Preferences
from bot.i18n.moves import direction_name
from bot.i18n.text import say, say_as
from bot.render.text import describe
from cogs._board.pad import ARROWS, SPACER
from cogs._board.position import position
from cogs._client import BaseCog, served
from cogs._kit.cards import GOLD, GREEN, RED, Card
from cogs._kit.components import Component, button, emoji_button, row
from cogs._kit.reply import Reply
from cogs.coach import choice
from cogs.coach.buttons import AnswerPuzzle, NextPuzzle, TryMistake


def _pad(
    dealt: PlayerPuzzle, preferences: Preferences, answer: Direction | None = None
) -> list[Component]:
    """Next goes where the question had no button, so that a second tap cannot skip the verdict."""
    puzzle = dealt.puzzle

    def arrow(move: Direction) -> Component:
        action = AnswerPuzzle(puzzle.cells, move)
        is_open = answer is None and move in puzzle.worths
        style = ButtonStyle.primary if is_open else ButtonStyle.secondary
        if answer and move in (answer, puzzle.best):
            style = ButtonStyle.success if accepts(puzzle, move) else ButtonStyle.danger
        if preferences.style is BoardStyle.WORDS:
            return button(direction_name(move), action, style, enabled=is_open)
        return emoji_button(ARROWS[move], action, style, enabled=is_open)

    left, up, down, right = map(arrow, ARROWS)
    # Translators: a button that deals the next puzzle.
    onward = [button(say_as("puzzle", "Next"), NextPuzzle(), ButtonStyle.primary)] if answer else []
    return [row(SPACER, up, *onward), row(left, down, right)]


def _question(dealt: PlayerPuzzle, preferences: Preferences) -> Card:
    puzzle = dealt.puzzle
    if dealt.is_own:
        source = say("Move {move} of one of your games.", move=puzzle.moves + 1)
    else:
        source = say("Move {move} of a game that the bot played.", move=puzzle.moves + 1)
    again = [say("You missed this one before.")] if dealt.is_owed else []
    return Card(
        "\n".join([say("### 🧩 Find the best move"), " ".join([source, *again])]),
        position(puzzle.board, preferences, describe(puzzle.board, puzzle.score)),
        *_pad(dealt, preferences),
        accent=GOLD,
    )


def _verdict(verdict: Verdict, preferences: Preferences) -> Card:
    dealt, answer = verdict.dealt, verdict.answer
    puzzle = dealt.puzzle
    board, best, played = puzzle.board, puzzle.best, puzzle.played
    is_right = accepts(puzzle, answer)
    moves = {"answer": choice.named(answer), "best": choice.named(best)}
    if answer is best:
        lines = [say("### ✅ Correct\n**{best}** is the best move.", **moves)]
    elif is_right:
        lines = [say("### ✅ Correct\n{answer} is as good as the best move, **{best}**.", **moves)]
    else:
        lines = [say("### ❌ Not quite\nYou chose {answer}. The best move is **{best}**.", **moves)]
    if not is_right and answer is not played:
        lines.append(choice.reason(board, answer, best, puzzle.share_lost(answer)))
    if dealt.is_own:
        then = say("In the game, you played {played}.", played=choice.named(played))
    else:
        then = say("In the game, the bot played {played}.", played=choice.named(played))
    lines.append(f"{then} {choice.reason(board, played, best, puzzle.share_lost(played))}")
    if dealt.is_owed:
        footer = say("This puzzle comes back on a later day.")
    elif dealt.is_solved:
        footer = say("Puzzles solved: {solved}", solved=verdict.puzzles_solved)
    else:
        footer = say("Just for practice: this one is not counted.")
    return Card(
        "\n".join(lines),
        choice.boards(board, played if is_right else answer, best, preferences, "verdict"),
        f"-# {footer}",
        *_pad(dealt, preferences, answer),
        accent=GREEN if is_right else RED,
    )


class PuzzlesCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(TryMistake, self._try)
        self.client.route(AnswerPuzzle, self._answer)
        self.client.route(NextPuzzle, self._next)

    @app_commands.command(description=N_("Find the better move, in a position from your own games"))
    @served
    async def puzzle(self, reply: Reply) -> None:
        dealt = await self.services.coach.puzzles.deal(reply.actor)
        await reply.send(_question(dealt, await self._preferences(reply)), private=True)

    async def _try(self, reply: Reply, action: TryMistake) -> None:
        dealt = await self.services.coach.puzzles.practise(reply.actor, action.cells)
        await reply.send(_question(dealt, await self._preferences(reply)), private=True)

    async def _answer(self, reply: Reply, action: AnswerPuzzle) -> None:
        puzzles = self.services.coach.puzzles
        verdict = await puzzles.answer(reply.actor, action.cells, action.direction)
        await reply.update(_verdict(verdict, await self._preferences(reply)))

    async def _next(self, reply: Reply, _: NextPuzzle) -> None:
        dealt = await self.services.coach.puzzles.deal(reply.actor)
        await reply.update(_question(dealt, await self._preferences(reply)))

    async def _preferences(self, reply: Reply) -> Preferences:
        return await self.services.preferences.of(reply.actor.player_id)
