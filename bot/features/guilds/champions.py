"""Who should hold a server's champion's role, and who does."""

from dataclasses import dataclass

from bot.common.clock import DAY, monday_of
from bot.db.database import Database
from bot.game import guild_store, removals, scores
from bot.game.guild_models import Award, Fault, GuildSettings, Unreturned
from bot.game.ladders import Ladder


@dataclass(frozen=True)
class RoleStatus:
    rightful: Award | None
    unreturned: list[Unreturned]
    # Of those players and the holder. None for one who is not in the rankings.
    names: dict[int, str | None]
    next_award_at: int


class ChampionService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def queue(self, now: int) -> None:
        """Every day and not only on Mondays, so that a role which was refused is tried again."""
        await guild_store.queue_role_updates(self._database, now // DAY - 1)

    async def rightful(self, settings: GuildSettings, now: int) -> Award | None:
        if settings.role_id is None:
            return None
        week = Ladder.WEEK.on(now // DAY - 7)
        winner = await scores.winner(self._database, settings.id, week)
        return Award(settings.role_id, winner.player_id, week) if winner else None

    async def unreturned(self, settings: GuildSettings) -> list[Unreturned]:
        return await guild_store.unreturned(self._database, settings.id)

    async def status(self, settings: GuildSettings, now: int) -> RoleStatus:
        rightful, unreturned = await self.rightful(settings, now), await self.unreturned(settings)
        players = {each.player_id for each in (rightful, settings.given, *unreturned) if each}
        names = {
            player_id: (await removals.rank_status(self._database, player_id, settings.id)).name
            for player_id in players
        }
        return RoleStatus(rightful, unreturned, names, (monday_of(now // DAY) + 7) * DAY)

    async def retry(self, guild_id: int) -> None:
        await self._database.commit(
            guild_store.change(guild_id, role_fault=None), guild_store.queue_role_update(guild_id)
        )

    async def note_channels(self, guild_id: int, sees_every_channel: bool) -> None:
        await self._database.commit(
            guild_store.change(guild_id, sees_every_channel=int(sees_every_channel)),
            guild_store.queue_role_update(guild_id),
        )

    async def note_given(self, settings: GuildSettings, award: Award | None) -> None:
        statements = [guild_store.note_role(settings.id, award)]
        if award:
            statements.append(
                guild_store.remove_unreturned(settings.id, award.player_id, award.role_id)
            )
        await self._database.commit(*statements)

    async def note_unreturned(self, settings: GuildSettings) -> None:
        await self._database.commit(
            guild_store.add_unreturned(settings.id), guild_store.note_role(settings.id, None)
        )

    async def note_returned(self, settings: GuildSettings, returned: Unreturned) -> None:
        await self._database.commit(guild_store.remove_unreturned(settings.id, *returned))

    async def note_fault(self, settings: GuildSettings, fault: Fault) -> None:
        await self._database.commit(
            guild_store.change(settings.id, role_fault=fault),
            guild_store.forget_erased_champion(settings.id),
        )
