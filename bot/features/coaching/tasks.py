"""The heavy work, as functions that a worker process can import without the rest of the bot."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.coach.review import Review, review
from bot.coach.search import weigh_closely, weigh_moves
from bot.engine.board import Direction
from bot.engine.game import SEED_BYTES, Game, Recording
from bot.engine.rules import Rules
from bot.features.coaching.puzzle_rules import Puzzle, is_fair
from bot.render.replay import draw_replay
from bot.render.themes import THEMES, ThemeName

# The bot's games for puzzles are about as long and as untidy as a fair player's.
_SLIPS = 0.25
_LONGEST_OWN_GAME = 800


@dataclass(frozen=True, slots=True)
class Animation:
    """A replay, and what its game had come to by the last frame."""

    gif: bytes
    tally: int
    rules: Rules
    moves: int
    largest_tile: int


def _choices(recording: Recording) -> Iterator[tuple[Game, Direction]]:
    """Each position, with the move that was made in it."""
    return zip(recording.positions(), map(Direction, recording.moves), strict=False)


def _puzzle(game: Game, played: Direction, *, fair: bool) -> Puzzle:
    return Puzzle(game.board, game.score, game.moves, played, weigh_closely(game.board), fair)


def review_game(recording: Recording) -> Review:
    *boards, final = (game.board for game in recording.positions())
    return review(list(zip(boards, map(Direction, recording.moves), strict=True)), final)


def study_game(recording: Recording) -> tuple[Review, list[Puzzle]]:
    """A review, and its mistakes as puzzles in the order played."""
    verdict = review_game(recording)
    mistakes = {mistake.index for mistake in verdict.mistakes}
    return verdict, [
        _puzzle(game, played, fair=is_fair(game.board, played))
        for game, played in _choices(recording)
        if game.moves in mistakes
    ]


def find_puzzles(recording: Recording, start: int, stop: int) -> list[Puzzle]:
    """The fair puzzles among some of a game's moves."""
    return [
        _puzzle(game, played, fair=True)
        for game, played in islice(_choices(recording), start, stop)
        if is_fair(game.board, played)
    ]


def _own_game(rng: random.Random) -> list[tuple[Game, Direction]]:
    game = Game.new(rng.randbytes(SEED_BYTES))
    choices = []
    while not game.is_over and game.moves < _LONGEST_OWN_GAME:
        worths = weigh_moves(game.board, 1)
        is_slip = rng.random() < _SLIPS
        move = rng.choice(list(worths)) if is_slip else max(worths, key=worths.__getitem__)
        choices.append((game, move))
        game = game.move(move).without_undo()
    return choices


def invent_puzzle(seed: bytes) -> Puzzle:
    """A fair puzzle from a game that the bot plays against itself."""
    rng = random.Random(seed)
    while True:
        choices = _own_game(rng)
        rng.shuffle(choices)
        for game, played in choices:
            if is_fair(game.board, played):
                return _puzzle(game, played, fair=True)


def replay_game(recording: Recording, theme: ThemeName, most_bytes: int) -> bytes | None:
    return draw_replay(recording, THEMES[theme], most_bytes)


def animate(recording: Recording, theme: ThemeName, most_bytes: int) -> Animation | None:
    gif = replay_game(recording, theme, most_bytes)
    if gif is None:
        return None
    (last,) = deque(recording.positions(), maxlen=1)
    return Animation(gif, last.tally, last.rules, last.moves, last.board.largest_tile)
