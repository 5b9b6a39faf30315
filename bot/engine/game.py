"""A game: a seed and its moves, with the current position kept beside them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Self

from bot.engine.board import CLASSIC_SIZE, Board, Direction
from bot.engine.rules import Rules

WINNING_TILE = 2048
UNDO_LIMIT = 100
SEED_BYTES = 16


def roll(seed: bytes, purpose: bytes, number: int) -> int:
    """A 64-bit die roll. A keyed hash, unlike `random`, is the same on every Python."""
    hashed = blake2b(number.to_bytes(8, "big"), key=seed, person=purpose, digest_size=8)
    return int.from_bytes(hashed.digest(), "big")


def add_tile(board: Board, die: int) -> tuple[Board, int]:
    """The board with a new tile, and the cell that it landed in."""
    place, odds = divmod(die, 10)
    empty = board.empty_cells
    cell = empty[place % len(empty)]
    return board.with_tile(cell, 1 if odds else 2), cell


@dataclass(frozen=True, slots=True)
class Game:
    """One game. `move` and `undo` return the very same object when they change nothing.

    >>> game = Game.new(bytes(SEED_BYTES))
    >>> moved = game.move(next(game.board.legal_moves()))
    >>> moved.moves, moved.undo().board == game.board
    (1, True)
    """

    seed: bytes = field(repr=False)
    start: Board
    board: Board
    move_limit: int | None = None
    score: int = 0
    moves: int = 0
    # The end of the move list. The store takes away moves that undo can no longer reach.
    recent: str = ""
    # The boards that undo can return to, joined end to end so that a move need not parse them.
    trail: bytes = b""
    # What the last move did.
    gained: int = 0
    new_tile: int | None = None
    just_won: bool = False
    rules: Rules = Rules.CLASSIC
    # What the rules have awarded beside the score: in all, and for the last move.
    points: int = 0
    points_gained: int = 0

    @classmethod
    def new(cls, seed: bytes, size: int = CLASSIC_SIZE) -> Self:
        board = Board.empty(size)
        for tile in range(2):
            board, _ = add_tile(board, roll(seed, b"start", tile))
        return cls(seed, board, board)

    @property
    def tally(self) -> int:
        """The figure that ranks this game: its points if its rules have any, or else its score."""
        return self.points if self.rules.has_points else self.score

    @property
    def earned(self) -> int:
        """What the last move added to the tally."""
        return self.points_gained if self.rules.has_points else self.gained

    @property
    def is_complete(self) -> bool:
        """Whether it has had its last move, or made the tile that it is played to."""
        return self.moves == self.move_limit or self.rules.is_reached(self.board)

    @property
    def is_over(self) -> bool:
        return self.is_complete or self.board.is_stuck

    @property
    def can_undo(self) -> bool:
        return bool(self.trail)

    def move(self, direction: Direction) -> "Game":
        slid, gained = self.board.slide(direction)
        if slid == self.board or self.is_complete:
            return self
        board, cell = add_tile(slid, roll(self.seed, b"move", self.moves))
        points = self.rules.points_for(board)
        made_winning_tile = self.board.largest_tile < WINNING_TILE <= board.largest_tile
        return Game(
            self.seed,
            self.start,
            board,
            self.move_limit,
            score=self.score + gained,
            moves=self.moves + 1,
            recent=self.recent + direction,
            trail=(self.trail + self.board.ranks)[-UNDO_LIMIT * len(board.ranks) :],
            gained=gained,
            new_tile=cell,
            just_won=made_winning_tile and self.rules is Rules.CLASSIC,
            rules=self.rules,
            points=self.points + points,
            points_gained=points,
        )

    def play(self, directions: Iterable[Direction]) -> "Game":
        """Make several moves as one, stopping at the win. A game for points has none."""
        game = self
        for direction in directions:
            game = game.move(direction)
            if game is not self and game.just_won:
                break
        if game.moves <= self.moves + 1:
            return game
        return replace(
            game, gained=game.score - self.score, points_gained=game.points - self.points
        )

    def undo(self) -> "Game":
        if not self.can_undo:
            return self
        cells = len(self.board.ranks)
        board = Board(self.trail[-cells:])
        return Game(
            self.seed,
            self.start,
            board,
            self.move_limit,
            score=self.score - board.slide(Direction(self.recent[-1])).points,
            moves=self.moves - 1,
            recent=self.recent[:-1],
            trail=self.trail[:-cells],
            rules=self.rules,
            points=self.points - self.rules.points_for(self.board),
        )

    def without_undo(self) -> "Game":
        return replace(self, trail=b"")


@dataclass(frozen=True, slots=True)
class Recording:
    """All that it takes to play a game again."""

    seed: bytes = field(repr=False)
    start: Board
    moves: str
    rules: Rules = Rules.CLASSIC

    def positions(self) -> Iterator[Game]:
        """The game at its start and after each move."""
        game = Game(self.seed, self.start, self.start, rules=self.rules)
        yield game
        for letter in self.moves:
            # Carrying the move list along would make a long replay quadratic.
            game = Game(
                self.seed,
                self.start,
                game.board,
                score=game.score,
                moves=game.moves,
                rules=self.rules,
                points=game.points,
            ).move(Direction(letter))
            yield game
