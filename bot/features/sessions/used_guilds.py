"""The servers where a player has used the bot, which a browser has no interaction to tell."""

from contextlib import suppress

from bot.common.clock import HOUR
from bot.db.database import Conflict, Database, Statement
from bot.features.sessions.models import UsedGuild
from bot.game.models import Actor

# A server's day is counted from its last note, which can be this much before the last click.
_NOTED_EVERY = HOUR // 12


class UsedGuildService:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._period = 0
        self._noted: set[tuple[int, int]] = set()

    def is_due(self, actor: Actor) -> bool:
        """Whether an interaction is worth a note. It spares each click a write."""
        if actor.time // _NOTED_EVERY > self._period:
            self._period, self._noted = actor.time // _NOTED_EVERY, set()
        return actor.guild_id is not None and (actor.player_id, actor.guild_id) not in self._noted

    async def note(
        self, actor: Actor, guild_name: str = "", channel_name: str = "", *, begins: bool = False
    ) -> None:
        """With `begins`, their posts go to this channel. Without, they need to have a game."""
        if actor.guild_id is None:
            return
        channel = ", channel_id = ?5, channel_name = ?6" if begins else ""
        who = (actor.player_id, actor.guild_id)
        statement = Statement(
            f"""INSERT INTO used_servers
                SELECT CAST(?1 AS BIGINT), ?2, ?3, ?4, ?5, ?6, ?7
                WHERE {begins} OR EXISTS (SELECT 1 FROM games WHERE player_id = ?1)
                ON CONFLICT (player_id, server_id) DO UPDATE
                SET name = ?3, used_at = ?7{channel},
                    server_name = COALESCE(NULLIF(?4, ''), used_servers.server_name)""",
            (*who, actor.name, guild_name, actor.channel_id, channel_name, actor.time),
            guard=True,
            players=[actor.player_id],
        )
        with suppress(Conflict):
            await self._database.commit(statement)
            self._noted.add(who)

    async def of(self, player_id: int) -> dict[int, UsedGuild]:
        """The one that was used last is first."""
        rows = await self._database.fetch(
            """SELECT server_id, name, server_name, channel_id, channel_name, used_at
               FROM used_servers WHERE player_id = ?1
               UNION ALL
               SELECT server_id, name, '', 0, '', 0 FROM members WHERE player_id = ?1 AND server_id
                   NOT IN (SELECT server_id FROM used_servers WHERE player_id = ?1)
               ORDER BY used_at DESC, server_id""",
            player_id,
        )
        return {row[0]: UsedGuild(*row) for row in rows}
