"""Handing a player their data, and erasing it."""

import json
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from bot.common.keyed_lock import KeyedLock
from bot.db import erase_guard, meta
from bot.db.database import Conflict, Database, Row
from bot.features.daily.service import DailyService
from bot.features.duels import store as duel_store
from bot.features.duels.models import Duel
from bot.features.duels.service import DuelService
from bot.features.privacy import receipts, store
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor
from bot.jobs.scheduler import Scheduler

Record = dict[str, object]


def _record(row: Row) -> Record:
    # JSON readers round numbers past 2**53, and Discord's ids are larger.
    return {
        name: str(value) if isinstance(value, int) and value >= 2**53 else value
        for name, value in dict(row).items()
        # It would let whoever is shown the file edit the bot's message.
        if name != "token"
    }


def _duel(duel: Duel, player_id: int) -> Record:
    is_challenger = duel.challenger.player_id == player_id
    mine, theirs = duel.sides if is_challenger else reversed(duel.sides)
    return _record(
        {
            "id": duel.id,
            "server_id": duel.guild_id,
            "role": "challenger" if is_challenger else "opponent",
            "name": mine.name,
            "channel_id": duel.channel_id,
            "message_id": duel.card_id,
            "rules": duel.rules,
            "state": duel.state,
            "dropped": duel.dropped,
            "deadline": duel.deadline,
            "score": mine.score,
            "against": theirs.name,
            "their_score": None if duel.is_open else theirs.score,
        }
    )


async def _each(records: Iterable[Record]) -> AsyncIterator[Record]:
    for record in records:
        yield record


class PrivacyService:
    def __init__(
        self, database: Database, daily: DailyService, duels: DuelService, scheduler: Scheduler
    ) -> None:
        scheduler.add(self.finish_erases)
        self._database = database
        self._daily = daily
        self._duels = duels
        self._erasing = KeyedLock()

    async def export(self, actor: Actor) -> AsyncIterator[str]:
        """The player's data as JSON, a record at a time: all of it could fill the host's memory."""
        yield f'{{"player_id": "{actor.player_id}"'
        for name, records in (await self._sections(actor)).items():
            yield f',\n"{name}": ['
            comma = ""
            async for record in records:
                yield f"{comma}\n {json.dumps(record, ensure_ascii=False)}"
                comma = ","
            yield "\n]"
        yield "}\n"

    async def erase(self, actor: Actor) -> None:
        receipt = await receipts.issue(self._database, actor.player_id)
        attempt = await self._daily.remember_attempt(actor)
        # From here on it is finished, whatever becomes of this process.
        await self._database.commit(meta.add(f"erasing:{actor.player_id}", receipt), *attempt)
        await self._finish_erase(actor.player_id)
        await self._duels.settle_all_overdue(actor.time)

    async def has_erased(self, player_id: int) -> bool:
        return bool(await receipts.of_player(self._database, player_id))

    async def finish_erases(self, now: int = 0) -> None:
        """For a process that stopped part of the way through one."""
        for player_id in await meta.named(self._database, "erasing"):
            await self._finish_erase(int(player_id))

    async def _finish_erase(self, player_id: int) -> None:
        database, unfinished = self._database, f"erasing:{player_id}"
        async with self._erasing.at(player_id):
            if receipt := await meta.get(database, unfinished):
                await database.journal.note_erased(receipt)
                await store.thin_out(database, player_id)
                rest = store.erase(player_id, await database.tables())
                # If another process has finished it, the player may have begun afresh.
                with suppress(Conflict):
                    done = [meta.remove(unfinished), receipts.keep(receipt)]
                    await erase_guard.erase(database, player_id, [*done, *rest])

    async def _sections(self, actor: Actor) -> dict[str, AsyncIterator[Record]]:
        database, player_id = self._database, actor.player_id
        mentions = await store.servers_records(database, player_id)
        mentions["last_coop_moves"] = await store.last_coop_moves(database, player_id)
        fought = await duel_store.of_player(database, player_id)
        erases = await receipts.of_player(database, player_id)
        hashes = [receipt.split(":")[1] for receipt in erases]
        if attempt := await self._daily.erased_attempt(actor, actor.day):
            hashes.append(attempt)
        return {
            **{table: self._owned(actor, table) for table in store.OWNED_TABLES},
            **{name: _each(map(_record, rows)) for name, rows in mentions.items()},
            "duels": _each(_duel(duel, player_id) for duel in fought),
            "earlier_erases": _each({"hash": hashed} for hashed in hashes),
        }

    async def _owned(self, actor: Actor, table: str) -> AsyncIterator[Record]:
        async for row in store.owned_rows(self._database, table, actor.player_id):
            yield await self._game(actor, row) if table == "games" else _record(row)

    async def _game(self, actor: Actor, row: Row) -> Record:
        record = _record(row)
        del record["state"]
        try:
            saved = games.from_row(row)
            recording = await games.recording(self._database, saved)
        except UnreadableGame:
            return {**record, "damaged": 1}
        may_show_seed = saved.may_reveal(saved.slot.mode.terms.seed, actor.time)
        if saved.slot.mode.terms.same_tiles and not may_show_seed:
            # Anyone could paste them in, and make the same score.
            return record | dict.fromkeys(("start", "board", "move_list", "seed"))
        return {
            **record,
            "start": recording.start.rows,
            "board": saved.game.board.rows,
            "move_list": recording.moves,
            "seed": recording.seed.hex() if may_show_seed else None,
        }
