"""A server's rankings, and what its managers can do to them."""

from typing import NamedTuple

from bot.records import Ladder, Standing, Visit
from bot.services.duels import Duels
from bot.store import games, scores
from bot.store.database import Database

PAGE_SIZE = 10
LAST_PAGE = 10**8


class Page(NamedTuple):
    ladder: Ladder
    number: int
    standings: list[Standing]
    has_more: bool
    own: Standing | None


class Leaderboard:
    def __init__(self, database: Database, duels: Duels) -> None:
        self._database = database
        self._duels = duels

    async def page(self, visit: Visit, server_id: int, ladder: Ladder, number: int) -> Page:
        """A page, counted from 0. One that no longer exists gives the first."""
        if ladder is Ladder.DUELS:
            await self._duels.settle_overdue(visit, server_id)
        where = (self._database, server_id, ladder.on(visit.day))
        listed = await scores.page(*where, min(number, LAST_PAGE) * PAGE_SIZE, PAGE_SIZE + 1)
        if number and not listed:
            return await self.page(visit, server_id, ladder, 0)
        own = await scores.standing(*where, visit.player_id)
        return Page(ladder, number, listed[:PAGE_SIZE], len(listed) > PAGE_SIZE, own)

    async def remove(self, visit: Visit, server_id: int, player_id: int) -> None:
        # Otherwise a duel that is already decided would put them back on the next look.
        await self._duels.settle_overdue(visit, server_id)
        await self._database.commit(
            games.forget_mover(player_id, server_id), *scores.remove(server_id, player_id)
        )

    async def reset(self, visit: Visit, server_id: int) -> None:
        await self._duels.settle_overdue(visit, server_id)
        await self._database.commit(*scores.reset(server_id))
