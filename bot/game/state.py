"""All that a front end may know of a game. It has no seed, and no way to the next tile."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache

from bot.engine.board import CLASSIC_SIZE, Board, Direction, Path, tile_of
from bot.engine.game import WINNING_TILE, Game
from bot.engine.rules import Rules
from bot.game.mode_text import ModeText
from bot.game.models import GameSlot, Mover, Preferences, SavedGame
from bot.game.modes import Mode, Restart
from bot.game.removals import RankStatus
from bot.game.requests import Outcome, stamp_of


class Control(Enum):
    """Something that the player may do now."""

    MOVE = auto()
    TYPE = auto()
    UNDO = auto()
    HINT = auto()
    RESTART = auto()
    RESIZE = auto()
    REVIEW = auto()
    REPLAY = auto()


@dataclass(slots=True)
class LastMove:
    """The move just made. Of several typed ones, it is the last, with the gains of them all."""

    direction: Direction
    before: Board
    gained: int
    # What it added to the tally.
    earned: int
    just_won: bool

    @classmethod
    def of(cls, game: Game) -> "LastMove":
        before = Board(game.trail[-len(game.board.ranks) :] or game.board.ranks)
        return cls(Direction(game.recent[-1]), before, game.gained, game.earned, game.just_won)

    @property
    def paths(self) -> list[Path]:
        return self.before.paths(self.direction)

    @property
    def made(self) -> list[int]:
        """The tiles that its merges made."""
        return [tile_of(self.before.ranks[path.start] + 1) for path in self.paths if path.merges]


@dataclass(slots=True)
class Typed:
    """What became of moves that were typed."""

    played: int
    # Those that would have moved no tile, and those after the win or the end.
    blocked: int
    dropped: int

    @property
    def count(self) -> int:
        return self.played + self.blocked + self.dropped


@dataclass(slots=True)
class PlayResult:
    """A game as a request left it. It holds the seed, so it stays in the services."""

    saved: SavedGame
    preferences: Preferences
    outcome: Outcome = Outcome.SHOWN
    asked_size: int = CLASSIC_SIZE
    last: LastMove | None = None
    typed: Typed | None = None
    result: object = None
    rank_status: RankStatus = field(default_factory=RankStatus)


@dataclass(frozen=True, slots=True)
class GameState:
    id: int
    slot: GameSlot
    text: ModeText
    # As saved.
    revision: int
    stamp: int
    preferences: Preferences
    allowed: frozenset[Control]

    board: Board
    new_tile: int | None
    hint: Direction | None
    rules: Rules
    score: int
    points: int
    # The figure that ranks the game: its points if its rules have any, or else its score.
    tally: int
    # The slot's best score on this size, and whether this game's score, as it is now, set it.
    best: int
    is_best: bool
    moves: int
    move_limit: int | None
    undos: int
    hints: int
    # Whether a manager's removal, reset or ban keeps it off this server's rankings.
    is_barred: bool
    is_over: bool
    closes_at: int | None
    is_closed: bool
    mover: Mover | None
    # The message that play goes on in.
    message_id: int | None

    outcome: Outcome
    asked_size: int
    last: LastMove | None
    typed: Typed | None
    # Once it has ended: what its mode's hooks say that it came to.
    result: object

    @property
    def has_won(self) -> bool:
        """A game for points has no winning tile, and nor has a race."""
        return self.rules is Rules.CLASSIC and self.board.largest_tile >= WINNING_TILE

    @property
    def is_coached(self) -> bool:
        """Whether it is a kind of game that has hints."""
        return self.slot.mode.terms.hint and self.board.size == CLASSIC_SIZE

    @property
    def has_ended(self) -> bool:
        return self.is_over or self.is_closed

    @classmethod
    def of(cls, result: PlayResult, text: ModeText, now: int) -> "GameState":
        saved = result.saved
        game, mode = saved.game, saved.slot.mode
        is_over, is_closed = game.is_over, saved.is_closed(now)
        is_classic = game.board.size == CLASSIC_SIZE
        may_study = bool(game.moves) and saved.may_reveal(mode.terms.replay, now)
        return cls(
            id=saved.id,
            slot=saved.slot,
            text=text,
            revision=saved.revision,
            stamp=stamp_of(saved),
            preferences=result.preferences,
            allowed=_allowed(
                mode, is_classic, is_over, game.is_complete, is_closed, game.can_undo, may_study
            ),
            board=game.board,
            new_tile=game.new_tile,
            hint=saved.hint,
            rules=game.rules,
            score=game.score,
            points=game.points,
            tally=game.tally,
            best=saved.best,
            is_best=game.score == saved.peak > saved.record,
            moves=game.moves,
            move_limit=game.move_limit,
            undos=saved.undos,
            hints=saved.hints,
            is_barred=bool(mode.terms.ladders) and result.rank_status.is_barred,
            is_over=is_over,
            closes_at=saved.closes_at,
            is_closed=is_closed,
            mover=saved.mover,
            message_id=saved.message_id,
            outcome=result.outcome,
            asked_size=result.asked_size,
            last=result.last,
            typed=result.typed,
            result=result.result,
        )


@cache
def _allowed(
    mode: Mode,
    is_classic: bool,
    is_over: bool,
    is_complete: bool,
    is_closed: bool,
    can_undo: bool,
    may_study: bool,
) -> frozenset[Control]:
    terms = mode.terms
    is_going = not (is_over or is_closed)
    may_restart = not is_closed and (
        terms.restart is Restart.ANY_TIME
        or (terms.restart is Restart.WHEN_OVER and is_over)
        or (terms.restart is Restart.WHEN_STUCK and is_over and not is_complete)
    )
    offers = {
        Control.MOVE: is_going,
        Control.TYPE: is_going and terms.typing,
        Control.UNDO: can_undo and terms.undo and not is_closed,
        Control.HINT: is_going and terms.hint and is_classic,
        Control.RESTART: may_restart,
        Control.RESIZE: may_restart and terms.sizes,
        Control.REVIEW: may_study and is_classic and not is_going,
        Control.REPLAY: may_study and not is_going,
    }
    return frozenset(offer for offer, is_allowed in offers.items() if is_allowed)
