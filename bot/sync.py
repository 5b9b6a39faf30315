"""Telling Discord about the commands: only when they changed, and from one process."""

import asyncio
import hashlib
import json
import logging
import time
from contextlib import suppress

import discord

from bot.store import meta
from bot.store.database import Conflict, Database
from cogs.ui.client import GameClient

log = logging.getLogger(__name__)

# How long one process has to sync before another takes it for dead.
LEASE = 30.0
POLL = 0.2


def _digest(client: GameClient) -> str:
    commands = [command.to_dict(client.tree) for command in client.tree.get_commands()]
    return hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()


async def _send(client: GameClient, guild_id: int | None, old_guild_ids: list[int]) -> None:
    """List the commands in one place only. Left in two, Discord would show each twice."""
    tree = client.tree
    if guild_id:
        guild = discord.Object(guild_id)
        tree.copy_global_to(guild=guild)
        await tree.sync(guild=guild)
        assert client.application_id is not None
        await client.http.bulk_upsert_global_commands(client.application_id, [])
    else:
        await tree.sync()
    for old_guild_id in set(old_guild_ids) - {guild_id}:
        # If the bot has left that server, its commands went with it.
        with suppress(discord.Forbidden, discord.NotFound):
            await tree.sync(guild=discord.Object(old_guild_id))
    log.info("Sent the commands to %s.", f"server {guild_id} only" if guild_id else "Discord")


async def sync_commands(client: GameClient, database: Database, guild_id: int | None) -> None:
    key = f"commands:{client.application_id}"
    guild_ids = [guild_id] if guild_id else []
    wanted = {"digest": _digest(client), "guild_ids": guild_ids}
    while True:
        stored = await meta.get(database, key)
        state = json.loads(stored or "{}")
        if state == wanted:
            return
        if state.get("lease", 0) > time.time():
            await asyncio.sleep(POLL)
            continue
        # Every server that may hold commands is remembered until a sync has run to its end.
        unsynced = {"guild_ids": sorted({*state.get("guild_ids", ()), *guild_ids})}
        leased = json.dumps({**unsynced, "lease": time.time() + LEASE})
        try:
            await database.commit(meta.swap(key, stored, leased))
        except Conflict:
            continue
        outcome: object = unsynced
        try:
            await _send(client, guild_id, unsynced["guild_ids"])
            outcome = wanted
            return
        finally:
            with suppress(Conflict):
                await database.commit(meta.swap(key, leased, json.dumps(outcome)))
