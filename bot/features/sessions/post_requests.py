"""Posts that a player asks for on the web, which reach chat through the outbox."""

from contextlib import suppress
from typing import NamedTuple

from bot.common.ids import time_of
from bot.db.database import Conflict, Database, Statement
from bot.game.models import Actor
from bot.jobs import outbox
from bot.jobs.outbox import Announcement


class PostRequest(NamedTuple):
    actor: Actor
    # What to post, as its kind understands it.
    subject: int


class PostRequestService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, actor: Actor, kind: str, subject: int) -> None:
        """Asking again while it waits adds nothing."""
        request = Statement(
            "INSERT INTO post_requests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO NOTHING",
            (actor.id, *actor[2:], kind, subject),
            guard=True,
            players=[actor.player_id],
        )
        with suppress(Conflict):
            await self._database.commit(
                request, outbox.add(Announcement(kind, actor.id), actor.time)
            )

    async def exists(self, player_id: int, kind: str, subject: int) -> bool:
        sql = "SELECT 1 FROM post_requests WHERE player_id = ?1 AND kind = ?2 AND subject = ?3"
        return bool(await self._database.fetch(sql, player_id, kind, subject))

    async def find(self, request_id: int) -> PostRequest | None:
        """None if its player has erased it since."""
        for subject, *who in await self._database.fetch(
            """SELECT subject, player_id, name, server_id, channel_id FROM post_requests
               WHERE id = ?1""",
            request_id,
        ):
            return PostRequest(Actor(request_id, time_of(request_id), *who), subject)
        return None

    async def remove(self, request_id: int) -> None:
        sql = "DELETE FROM post_requests WHERE id = ?1"
        await self._database.commit(Statement(sql, (request_id,)))
