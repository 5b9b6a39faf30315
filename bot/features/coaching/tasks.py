"""The heavy work, as functions that a worker process can import without the rest of the bot."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.coach.grade import Grade, Move, grade
from bot.coach.search import weigh_closely, weigh_moves
from bot.engine.board import Board, Direction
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


def _puzzle(game: Game, played: Direction) -> Puzzle:
    return Puzzle(game.board, game.score, game.moves, played, weigh_closely(game.board), True)


def as_puzzles(mistakes: list[tuple[Grade, int]]) -> list[Puzzle]:
    """A review's mistakes, each given with the score before it."""
    return [
        Puzzle(m.board, score, m.index, m.played, m.worths, is_fair(m.board, m.played))
        for m, score in mistakes
    ]


def practise(start: Board, seed: bytes, letters: str) -> tuple[Board, Grade | None]:
    """Where these moves lead with the seed's tiles, and the last of them that moved anything."""
    game, last = Game(seed, start, start), None
    for played in map(Direction, letters):
        if (moved := game.move(played)) is not game:
            game, last = moved, Move(game.moves, game.board, played, closely=True)
    return game.board, last and grade(last)


def find_puzzles(recording: Recording, start: int, stop: int) -> list[Puzzle]:
    """The fair puzzles among some of a game's moves."""
    return [
        _puzzle(game, played)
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
                return _puzzle(game, played)


def replay_game(recording: Recording, theme: ThemeName, most_bytes: int) -> bytes | None:
    return draw_replay(recording, THEMES[theme], most_bytes)


def animate(recording: Recording, theme: ThemeName, most_bytes: int) -> Animation | None:
    gif = replay_game(recording, theme, most_bytes)
    if gif is None:
        return None
    (last,) = deque(recording.positions(), maxlen=1)
    return Animation(gif, last.tally, last.rules, last.moves, last.board.largest_tile)
