"""A server's new best score, which a manager can have posted once its game has ended."""

from typing import NamedTuple

from bot.db.database import Database
from bot.features.guilds import store
from bot.game import guild_store
from bot.game.guild_models import RECORD
from bot.jobs import outbox
from bot.jobs.outbox import Announcement
from bot.jobs.scheduler import Scheduler

# A lost game has not ended while its player may still be about to undo.
_UNDO_SECONDS = 60


class NewRecord(NamedTuple):
    guild_id: int
    name: str
    score: int
    tile: int
    # The id of the click that made it.
    reached: int


class RecordService:
    def __init__(self, database: Database, scheduler: Scheduler) -> None:
        scheduler.add(self.queue)
        self._database = database

    async def queue(self, now: int) -> None:
        if rows := await store.new_records(self._database, now - _UNDO_SECONDS):
            posts = (outbox.add(Announcement(RECORD, row["server_id"]), now) for row in rows)
            await self._database.commit(*posts)

    async def unposted(self, guild_id: int, now: int) -> NewRecord | None:
        rows = await store.new_records(self._database, now - _UNDO_SECONDS, guild_id)
        return NewRecord(*rows[0]) if rows else None

    async def note_posted(self, record: NewRecord) -> None:
        await self._database.commit(guild_store.note_record(record.guild_id, record.reached))
