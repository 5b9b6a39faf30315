"""Telling Discord about the commands: only when it has others, and from one process at a time."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord

from bot import discord_private
from bot.db import meta
from bot.db.database import Database
from bot.db.lease import Lease
from cogs._client import GameClient

log = logging.getLogger(__name__)

# How long one process has to sync before another takes it for dead.
LEASE = 30
POLL = 0.2

_Command = dict[str, Any]
_ENTRY_POINT = 4
# What an app chooses about a command, an option or a choice. Discord adds fields of its own.
_CHOSEN = {
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("default_member_permissions", "nsfw", "options", "required", "autocomplete", "choices"),
    *("value", "channel_types", "min_value", "max_value", "min_length", "max_length"),
}
_CHOSEN_GLOBALLY = _CHOSEN | {"contexts", "integration_types"}


def _essence(part: _Command, fields: set[str]) -> _Command:
    """The same for a command as it was sent and as Discord lists it."""
    essence: _Command = {}
    for name, value in part.items():
        if name not in fields or value is False or value in (None, "", [], {}):
            continue
        if name in ("options", "choices"):
            essence[name] = [_essence(inner, fields) for inner in value]
        elif name == "default_member_permissions":
            essence[name] = int(value)
        else:
            essence[name] = sorted(value) if isinstance(value, list) else value
    return essence


def _essences(commands: Iterable[_Command], guild_id: int | None) -> dict[object, _Command]:
    fields = _CHOSEN if guild_id else _CHOSEN_GLOBALLY
    return {(command["type"], command["name"]): _essence(command, fields) for command in commands}


async def _ours(client: GameClient) -> list[_Command]:
    tree = client.tree
    return [
        await command.get_translated_payload(tree, tree.translator)
        if tree.translator
        else command.to_dict(tree)
        for command in tree.get_commands()
    ]


async def _replacement(
    client: GameClient, guild_id: int | None, wanted: list[_Command]
) -> list[_Command] | None:
    """The list to send, or None if Discord has the wanted commands there already."""
    listed = await discord_private.commands(client, guild_id)
    # Enabling Activities makes this command, and Discord refuses a list that lacks it.
    wanted = [*wanted, *(command for command in listed if command["type"] == _ENTRY_POINT)]
    return None if _essences(listed, guild_id) == _essences(wanted, guild_id) else wanted


async def _put(client: GameClient, guild_id: int | None, wanted: list[_Command]) -> bool:
    commands = await _replacement(client, guild_id, wanted)
    if commands is not None:
        await discord_private.commands(client, guild_id, commands)
    return commands is not None


async def _send(client: GameClient, guild_id: int | None, old_guild_ids: list[int]) -> None:
    """List the commands in one place only. Left in two, Discord would show each twice."""
    if await _put(client, guild_id, await _ours(client)):
        log.info("Sent the commands to %s.", f"server {guild_id} only" if guild_id else "Discord")
    if guild_id:
        await _put(client, None, [])
    for old_guild_id in set(old_guild_ids) - {guild_id}:
        # If the bot has left that server, its commands went with it.
        with suppress(discord.Forbidden, discord.NotFound):
            await _put(client, old_guild_id, [])


async def has_commands(client: GameClient, guild_id: int | None) -> bool:
    """Whether Discord lists the client's commands, and no others."""
    return await _replacement(client, guild_id, await _ours(client)) is None


async def sync_commands(client: GameClient, database: Database, guild_id: int | None) -> None:
    key = f"commands:{client.application_id}"
    guild_ids = [guild_id] if guild_id else []
    lease = Lease(database, "command_sync", LEASE)
    while not await lease.hold(int(time.time())):
        await asyncio.sleep(POLL)
    try:
        # Every server that may hold commands is remembered until a sync has run to its end.
        stored = json.loads(await meta.get(database, key) or "{}")
        remembered = sorted({*stored.get("guild_ids", ()), *guild_ids})
        await database.commit(meta.put(key, json.dumps({"guild_ids": remembered})))
        await _send(client, guild_id, remembered)
        await database.commit(meta.put(key, json.dumps({"guild_ids": guild_ids})))
    finally:
        await lease.release()
