"""A player's statistics and preferences."""

from typing import NamedTuple

from bot.engine.board import CLASSIC_SIZE
from bot.records import DuelState, Preferences, Visit
from bot.services.daily import streak
from bot.services.duels import Duels
from bot.store import history, preferences
from bot.store.database import Database

RECENT_GAMES = 10


class Stats(NamedTuple):
    best_by_size: dict[int, int]
    games: int
    wins: int
    top_tile: int
    streak: int
    duels_won: int
    duels_lost: int
    duels_tied: int
    # Scores on different sizes do not compare, so the recent ones are all of one size.
    recent_size: int
    recent: list[tuple[int, int]]


class Profiles:
    def __init__(self, database: Database, duels: Duels) -> None:
        self._database = database
        self._duels = duels

    async def stats(self, visit: Visit, player_id: int) -> Stats:
        sizes = await history.totals(self._database, player_id)
        favourite = max(sizes, key=lambda totals: totals.games).size if sizes else CLASSIC_SIZE
        winners = [
            duel.winner
            for duel in await self._duels.of_player(visit, player_id)
            if duel.state is DuelState.SETTLED
            and any(side.score is not None for side in duel.sides)
        ]
        won = sum(winner is not None and winner.player_id == player_id for winner in winners)
        tied = winners.count(None)
        return Stats(
            best_by_size={totals.size: totals.best for totals in sizes},
            games=sum(totals.games for totals in sizes),
            wins=sum(totals.wins for totals in sizes),
            top_tile=max((totals.top_tile for totals in sizes), default=0),
            streak=streak(await history.daily_days(self._database, player_id), visit.day),
            duels_won=won,
            duels_lost=len(winners) - won - tied,
            duels_tied=tied,
            recent_size=favourite,
            recent=await history.recent_scores(self._database, player_id, favourite, RECENT_GAMES),
        )

    async def preferences(self, player_id: int) -> Preferences:
        return await preferences.load(self._database, player_id)

    async def choose(self, player_id: int, name: str, choice: str | bool) -> Preferences:
        await self._database.commit(preferences.save(player_id, name, choice))
        return await self.preferences(player_id)
