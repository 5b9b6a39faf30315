"""A player's statistics and preferences."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.db.database import Database
from bot.engine.board import CLASSIC_SIZE
from bot.engine.game import WINNING_TILE
from bot.engine.rules import Rules
from bot.engine.streaks import Streaks, streaks
from bot.features.coaching import store as coaching_store
from bot.features.daily import store as daily_store
from bot.features.duels.service import DuelService
from bot.features.races import store as race_store
from bot.features.races.models import RaceRecord
from bot.features.stats import store
from bot.features.stats.store import DuelRecord, EventRecord, PastDaily
from bot.game.models import Actor

RECENT_GAMES = 10
RECENT_DAILIES = 30
_FIRST_MILESTONE = 512


class Stats(NamedTuple):
    best_by_size: dict[int, int]
    games: int
    wins: int
    has_hinted_games: bool
    top_tile: int
    duels_won: int
    duels_lost: int
    duels_tied: int
    # Scores on different sizes do not compare, so the recent ones are all of one size.
    recent_size: int
    recent: list[tuple[int, int]]


@dataclass(frozen=True)
class Record:
    """A player's progress in every mode."""

    stats: Stats
    # For each milestone tile, the share of their games of `stats.recent_size` that made it.
    reached: dict[int, float]
    dailies_played: int
    streaks: Streaks
    best_dailies: dict[Rules, int]
    dailies: list[PastDaily]
    best_duels: dict[Rules, int]
    # Theirs against whoever is looking, if that is someone else.
    against_viewer: DuelRecord | None
    events: EventRecord
    races: list[RaceRecord]
    accuracies: list[int]
    puzzles_solved: int


def _reached(games_by_top_tile: dict[int, int]) -> dict[int, float]:
    games = sum(games_by_top_tile.values())
    shares = {}
    tile = _FIRST_MILESTONE
    while games and tile <= max(WINNING_TILE, *games_by_top_tile):
        shares[tile] = sum(n for top, n in games_by_top_tile.items() if top >= tile) / games
        tile *= 2
    return shares


class StatsService:
    def __init__(self, database: Database, duels: DuelService) -> None:
        self._database = database
        self._duels = duels

    async def stats(self, actor: Actor, player_id: int) -> Stats:
        database = self._database
        sizes = await store.totals(database, player_id)
        favourite = max(
            sizes, key=lambda totals: (totals.games, totals.size == CLASSIC_SIZE), default=None
        )
        size = favourite.size if favourite else CLASSIC_SIZE
        # Looking at their open duels settles any whose time is up.
        await self._duels.of_player(actor, player_id, since=actor.time)
        duels = await store.duel_record(database, player_id)
        return Stats(
            best_by_size={totals.size: totals.best for totals in sizes},
            games=sum(totals.games for totals in sizes),
            wins=sum(totals.wins for totals in sizes),
            has_hinted_games=any(totals.hinted for totals in sizes),
            top_tile=max((totals.top_tile for totals in sizes), default=0),
            duels_won=duels.won,
            duels_lost=duels.lost,
            duels_tied=duels.tied,
            recent_size=size,
            recent=await store.recent_scores(database, player_id, size, RECENT_GAMES),
        )

    async def record(self, actor: Actor, player_id: int) -> Record:
        database = self._database
        stats = await self.stats(actor, player_id)
        starts = await daily_store.daily_starts(database, player_id)
        studied = await coaching_store.progress(database, player_id)
        against_viewer = None
        if player_id != actor.player_id:
            against_viewer = await store.duel_record(database, player_id, actor.player_id)
        return Record(
            stats,
            reached=_reached(await store.largest_tiles(database, player_id, stats.recent_size)),
            dailies_played=len(starts),
            streaks=streaks(starts.values(), actor.time),
            best_dailies=await store.best_dailies(database, player_id),
            dailies=await store.recent_dailies(database, player_id, actor.guild_id, RECENT_DAILIES),
            best_duels=await store.best_duels(database, player_id),
            against_viewer=against_viewer,
            events=await store.event_record(database, player_id, actor.time),
            races=await race_store.records(database, player_id),
            accuracies=studied.accuracies,
            puzzles_solved=studied.puzzles_solved,
        )
