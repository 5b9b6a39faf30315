"""Receipts for erases, by which a player stays erased when an older backup is restored.

A receipt is `key:digest:number`. The digest is the player's id hashed with the key, which is there
too because the database that held it may be lost. The number tells two erases of a player apart.
A database holds the receipt of each erase that it has had, and the journal holds them all.
"""

import secrets
from collections.abc import Iterable
from hashlib import blake2b

from bot.db import meta
from bot.db.database import Database, Statement
from bot.features.privacy import store


def _mark(key: str, player_id: int) -> str:
    digest = blake2b(player_id.to_bytes(8), key=bytes.fromhex(key), digest_size=16)
    return f"{key}:{digest.hexdigest()}"


async def issue(database: Database, player_id: int) -> str:
    key = await meta.secret(database, "erase_secret", 16)
    return f"{_mark(key.hex(), player_id)}:{secrets.token_hex(4)}"


def keep(receipt: str) -> Statement:
    return meta.add(f"erased:{receipt}")


async def kept(database: Database) -> set[str]:
    return set(await meta.named(database, "erased"))


def players_of(receipts: Iterable[str], candidates: Iterable[int]) -> set[int]:
    marks = {receipt.rpartition(":")[0] for receipt in receipts}
    keys = {mark.partition(":")[0] for mark in marks}
    return {player for player in candidates for key in keys if _mark(key, player) in marks}


async def of_player(database: Database, player_id: int) -> list[str]:
    return [receipt for receipt in await kept(database) if players_of([receipt], [player_id])]


async def erase_again(database: Database, receipts: set[str]) -> int:
    """Make those erases that the database has not had. Returns how many players that took out."""
    missed = receipts - await kept(database)
    if not missed:
        return 0
    tables = await database.tables()
    players = players_of(missed, await store.everyone(database, tables))
    erases = [each for player in players for each in store.erase(player, tables)]
    await database.commit(*erases, *map(keep, missed))
    return len(players)
