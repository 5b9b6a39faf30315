"""Which rankings a game counts in, and where that leaves its player."""

from bot.common.clock import DAY
from bot.db.database import Database, Statement
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.game import scores, store
from bot.game.ladders import Ladder
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.game.removals import RankStatus


def _ladders(mode: Mode, size: int) -> tuple[Ladder, ...]:
    ladders = mode.terms.ladders
    return (Ladder.of_size(size),) if ladders and size != CLASSIC_SIZE else ladders


def modes_on(ladder: Ladder) -> list[Mode]:
    return [
        mode
        for mode in Mode
        for size in (SIZES if mode.terms.sizes else [CLASSIC_SIZE])
        if ladder in _ladders(mode, size)
    ]


def scoring(actor: Actor, saved: SavedGame, rank_status: RankStatus) -> list[Statement]:
    """What a move adds to the transaction that saves it."""
    game, slot = saved.game, saved.slot
    statements = _score_here(actor, saved, rank_status)
    if Ladder.DAILY in slot.mode.terms.ladders:
        # There is one attempt, so every server that ranks it has the same result.
        result = (game.tally, game.board.largest_tile, actor.id)
        ladder = Ladder.DAILY.on(slot.scope)
        statements.append(scores.follow(actor.player_id, actor.guild_id, ladder, *result))
    return statements


def _score_here(actor: Actor, saved: SavedGame, rank_status: RankStatus) -> list[Statement]:
    game, slot = saved.game, saved.slot
    if (
        actor.guild_id is None
        or rank_status.is_barred
        or saved.has_too_many_hints
        or not game.tally
    ):
        return []
    first_day = rank_status.first_clicked_at // DAY if rank_status.first_click_id else actor.day
    ladders = [
        ladder.on(actor.day, slot.scope)
        for ladder in _ladders(slot.mode, game.board.size)
        if not (ladder is Ladder.UNASSISTED and saved.is_assisted)
        # A week ranks the games that were begun in it, and is final once it is over.
        and ladder.on(first_day) == ladder.on(actor.day)
    ]
    if not ladders:
        return []
    who = (actor.player_id, actor.guild_id)
    result = (game.tally, game.board.largest_tile, actor.id)
    offer = scores.offer(*who, ladders, *result, first_click_id=rank_status.first_click_id)
    return [offer] if rank_status.name else [scores.save_name(*who, actor.name), offer]


async def carry(database: Database, actor: Actor, slot: GameSlot) -> None:
    """Rank in the actor's server what they have played of a challenge elsewhere."""
    found = await store.load(database, slot, actor)
    if found and found.saved.click_id:
        # As of its last move, which is what settles a tie.
        last_move = actor._replace(id=found.saved.click_id)
        if statements := _score_here(last_move, found.saved, found.rank_status):
            await database.commit(*statements)


async def follow_name(database: Database, actor: Actor, rank_status: RankStatus) -> None:
    if actor.guild_id is not None and rank_status.name not in (None, actor.name):
        await database.commit(scores.rename(actor.player_id, actor.guild_id, actor.name))


async def place(database: Database, actor: Actor, slot: GameSlot, size: int) -> int | None:
    """The actor's place in their server, on the first ladder that such a game counts in."""
    ladders = _ladders(slot.mode, size)
    if actor.guild_id is None or not ladders:
        return None
    standing = await scores.standing(
        database, actor.guild_id, ladders[0].on(actor.day, slot.scope), actor.player_id
    )
    return standing.place if standing else None
