"""What a server's manager has chosen."""

import asyncio
import time
from collections.abc import Callable, Sequence

from bot.common.errors import Refusal
from bot.db.database import Database, Statement
from bot.game import guild_store
from bot.game.errors import GuildReason
from bot.game.guild_models import HOURS, Fault, GuildSettings
from bot.game.models import Actor

# How long a language chosen through another process can go unnoticed in this one.
_LANGUAGE_SECONDS = 60


class GuildService:
    """Whoever calls a `choose` method has checked that the actor may."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._languages: dict[int, str] = {}
        self._languages_until = 0.0
        # So that a crowd's clicks share one read, and stay in order.
        self._reading = asyncio.Lock()

    async def settings(self, guild_id: int) -> GuildSettings:
        return await guild_store.load(self._database, guild_id)

    async def language(self, guild_id: int) -> str | None:
        """The code of the language that the server has chosen. Cheap enough for every click."""
        async with self._reading:
            if time.monotonic() >= self._languages_until:
                self._languages = await guild_store.chosen_languages(self._database)
                self._languages_until = time.monotonic() + _LANGUAGE_SECONDS
        return self._languages.get(guild_id)

    async def choose_language(self, actor: Actor, locale: str, language: str | None) -> None:
        await self._choose(actor, locale, language=language)
        async with self._reading:
            self._languages_until = 0.0

    async def choose_channel(self, actor: Actor, locale: str, channel_id: int | None) -> None:
        await self._choose(actor, locale, channel_id=channel_id, refusals=0, post_fault=None)

    async def choose_hour(self, actor: Actor, locale: str, hour: int) -> None:
        if hour not in HOURS:
            raise Refusal(GuildReason.NO_SUCH_HOUR, hour=hour)
        await self._choose(actor, locale, post_hour=hour)

    async def game_channels(self, guild_id: int | None) -> tuple[int, ...]:
        """With none, games are public in every channel."""
        return await guild_store.game_channels(self._database, guild_id) if guild_id else ()

    async def choose_game_channels(self, actor: Actor, locale: str, ids: Sequence[int]) -> None:
        await self._choose(actor, locale, game_channels=guild_store.as_stored(ids))

    async def drop_deleted_channels(self, guild_id: int, find: Callable[[int], object]) -> None:
        """Or else players would be sent to a game channel that is gone."""
        chosen = await self.game_channels(guild_id)
        if (kept := tuple(filter(find, chosen))) != chosen:
            await self._database.commit(guild_store.swap_game_channels(guild_id, chosen, kept))

    async def choose_records(self, actor: Actor, locale: str, *, are_posted: bool) -> None:
        """The record that stands is not news."""
        await self._choose(actor, locale, records_after=actor.id if are_posted else None)

    async def choose_role(
        self, actor: Actor, locale: str, role_id: int | None, *, is_own: bool = False
    ) -> None:
        """`is_own` is for a role that the bot has just created."""
        queue_role_update = guild_store.queue_role_update(actor.guild_id or 0)
        own = {"own_role_id": role_id} if is_own else {}
        await self._choose(
            actor, locale, queue_role_update, role_id=role_id, role_fault=None, **own
        )

    async def note_locale(self, guild_id: int, locale: str) -> None:
        """Every server comes through here at each start, so it writes only a change."""
        if await guild_store.has_other_locale(self._database, guild_id, locale):
            await self._database.commit(guild_store.change(guild_id, locale=locale))

    async def note_post(
        self, settings: GuildSettings, fault: Fault | None, *, counts: bool = True
    ) -> None:
        """Posts stop after a few refusals in a row that count."""
        if fault or settings.post_fault:
            await self._database.commit(guild_store.note_post(settings, fault, counts))

    async def _choose(self, actor: Actor, locale: str, *then: Statement, **choice: object) -> None:
        assert actor.guild_id is not None
        await self._database.commit(
            guild_store.create(actor.guild_id, locale, actor.day - 1),
            guild_store.change(actor.guild_id, **choice),
            *then,
        )
