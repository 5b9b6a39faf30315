"""What a player does to a game on any screen, and whether they saw what they were doing."""

import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.common.errors import Refusal
from bot.db.database import Statement
from bot.engine.board import Direction
from bot.game.errors import PlayReason
from bot.game.models import Actor, GameSlot, SavedGame

# After this long, an old picture means that the new one never arrived.
QUICK_SECONDS = 3
# How long a shared board stays in the message that it was last moved in.
GATHERED_SECONDS = 60
# Above the ids that Discord gives to components, and below its limit for them.
STAMPS = range(1 << 30, 1 << 31)


class Action(Enum):
    LOOK = auto()
    MOVE = auto()
    UNDO = auto()
    # Asks first, if that would take the game out of the rankings.
    HINT = auto()
    # The answer to that question.
    HINT_ANYWAY = auto()
    # Asks first, if that would end a game.
    ASK_RESTART = auto()
    # The answer to that question.
    START_OVER = auto()
    # A new game in place of one that cannot be read.
    REPLACE = auto()


class Outcome(Enum):
    SHOWN = auto()
    MOVED = auto()
    UNDONE = auto()
    # Nothing changed, and the message is right as it is.
    IGNORED = auto()
    # The message showed an old board, so nothing moved.
    OUTDATED = auto()
    # A new game would end this one, and the player has to confirm.
    ASKING = auto()
    # One more hint would take the game out of the rankings, and the player has to confirm.
    ASKING_HINT = auto()
    # Someone else moved a shared board first, so nothing moved. Their picture is on its way.
    BEATEN = auto()
    # People are playing this shared board in another message.
    ELSEWHERE = auto()


@dataclass(slots=True)
class PlayRequest:
    actor: Actor
    slot: GameSlot
    action: Action
    # The stamp of the position that it was made on.
    seen: int = 0
    directions: Sequence[Direction] = ()
    # Whether the player is to be told what became of each of those.
    is_typed: bool = False
    # Of a new game. With none, it stays the same.
    size: int | None = None
    # The message that it was made in. Only there does a quick run count on an old picture.
    message_id: int | None = None
    # Whether it came while earlier requests were still being played or shown.
    is_behind: bool = False
    # Awaited when its turn comes. It raises if the player has been told that the request failed.
    confirm: Callable[[], Awaitable[None]] | None = None
    # Given the new stamp, and committed with the game: proof that the request was played.
    receipt: Callable[[int], Statement] | None = None


class Freshness(Enum):
    CURRENT = auto()
    # The picture was old, but only by the player's own quick requests.
    OWN_RUN = auto()
    OTHERS_RUN = auto()
    OLD = auto()


def stamp_of(saved: SavedGame) -> int:
    """A number for the position."""
    game = saved.game
    hashed = zlib.crc32(b"%d %d %d %b" % (saved.id, game.moves, game.score, game.board.ranks))
    return STAMPS[hashed % len(STAMPS)]


def admit(actor: Actor, slot: GameSlot) -> None:
    """Refuse anyone who does not belong at the slot."""
    if slot.mode.terms.shared:
        if slot != GameSlot(slot.mode, scope=actor.channel_id):
            raise Refusal(PlayReason.OTHER_CHANNEL)
    elif slot.player_id != actor.player_id:
        raise Refusal(PlayReason.NOT_YOURS)


def follows_quickly(request: PlayRequest, saved: SavedGame) -> bool:
    is_soon = request.is_behind or request.actor.time - saved.clicked_at < QUICK_SECONDS
    return is_soon and request.message_id is not None and request.message_id == saved.message_id


def is_elsewhere(saved: SavedGame, now: int, message_id: int | None) -> bool:
    """Whether a crowd is playing this game in some other message. Split, it would waste clicks."""
    return (
        saved.slot.mode.terms.shared
        and saved.message_id not in (None, message_id)
        and now - saved.clicked_at < GATHERED_SECONDS
        and not saved.game.is_over
    )


def freshness_of(request: PlayRequest, saved: SavedGame) -> Freshness:
    if request.seen == stamp_of(saved):
        return Freshness.CURRENT
    if not follows_quickly(request, saved):
        return Freshness.OLD
    if not saved.slot.mode.terms.shared:
        return Freshness.OWN_RUN
    # That move counted, so its maker had seen or made every one before it.
    moved_last = saved.mover is not None and saved.mover.player_id == request.actor.player_id
    return Freshness.OWN_RUN if moved_last else Freshness.OTHERS_RUN
