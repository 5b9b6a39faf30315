"""Taking what is due in the outbox to Discord, at a pace that leaves room for everything else."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import blake2b

import discord

from bot.common.errors import DatabaseFault, Refusal
from bot.game.guild_models import Fault, GuildSettings
from bot.jobs.outbox import Announcement
from bot.services import Services
from cogs._kit.cards import Card
from cogs._kit.reply import SEND_WAIT, UNDELIVERED, may_be_the_files

log = logging.getLogger(__name__)

# It is given an announcement's subject and the time. It raises if it should be tried again.
_Delivery = Callable[[int, int], Awaitable[None]]

# Discord allows a bot 50 in all.
_REQUESTS_A_SECOND = 20
_AT_ONCE = 10
_IN_A_ROUND = 200
_RETRY_SECONDS = 60
# Less than a claim lasts.
_LONGEST_DELIVERY = 50
_STOP_PATIENCE = 1.5
_UNKNOWN_MESSAGE = 10008
# In place of a post's id: the first try was made, and someone has deleted it.
_DELETED = 0
_FAULTS = {10003: Fault.GONE, 50001: Fault.FORBIDDEN, 50013: Fault.FORBIDDEN}
# For moves made at the last moment to be saved, and for a last move in chat to post its own result.
GRACE_SECONDS = 10


class Unposted(Exception):
    """There is nowhere to post it, so it waits for a player to ask."""


class Postponed(Exception):
    """It is tried again at `until`, or as soon as the channel of the server `waits_for` works."""

    def __init__(self, until: int, waits_for: int | None = None) -> None:
        self.until = until
        self.waits_for = waits_for


def fault_of(error: discord.HTTPException, by_code: Mapping[int, Fault]) -> Fault:
    """What a refusal means for the server. A failure that is not its doing is raised again."""
    if error.status not in (400, 403, 404):
        raise error
    return by_code.get(error.code, Fault.REFUSED)


class OutboxSender:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._at_once = asyncio.Semaphore(_AT_ONCE)
        self._pacing = asyncio.Lock()
        self._next_request_at = 0.0

    def register(self, kind: str, deliver: _Delivery, delay: int = 0) -> None:
        """Each kind has a job of its own, so that none waits for all the morning's posts."""
        self._services.scheduler.add(partial(self._round, kind, deliver, delay))

    async def pace(self) -> None:
        """Awaited before each request."""
        async with self._pacing:
            await asyncio.sleep(self._next_request_at - time.monotonic())
            self._next_request_at = time.monotonic() + 1 / _REQUESTS_A_SECOND

    async def post(
        self,
        settings: GuildSettings,
        card: Card,
        key: object,
        *,
        ping_role: int | None = None,
        will_retry: bool = False,
    ) -> int | None:
        """In the server's channel, if it has one. Returns the post's id, if it was made."""
        if settings.posts_to is None:
            return None
        sent = await self.send(settings.posts_to, card, key, ping_role=ping_role)
        fault = sent if isinstance(sent, Fault) else None
        # Or a few posts whose words AutoMod blocks, tried again together, would stop all the rest.
        counts = not (will_retry and fault is Fault.REFUSED)
        await self._services.guilds.note_post(settings, fault, counts=counts)
        return None if isinstance(sent, Fault) else sent

    async def send(
        self,
        channel_id: int,
        card: Card,
        key: object,
        *,
        uploads: bool = True,
        ping: int | None = None,
        ping_role: int | None = None,
    ) -> int | Fault:
        """If a post was made but not recorded, Discord drops a second try with the same `key`."""
        view, files = await card.render(uploads=uploads)
        channel = self._client.get_partial_messageable(channel_id)
        nonce = blake2b(repr(key).encode(), digest_size=12).hexdigest()
        pings = discord.AllowedMentions(
            users=[discord.Object(ping)] if ping else False,
            roles=[discord.Object(ping_role)] if ping_role else False,
        )
        await self.pace()
        try:
            return (
                await channel.send(view=view, files=files, nonce=nonce, allowed_mentions=pings)
            ).id
        except discord.HTTPException as error:
            if files and may_be_the_files(error):
                return await self.send(
                    channel_id, card, key, uploads=False, ping=ping, ping_role=ping_role
                )
            return _DELETED if error.code == _UNKNOWN_MESSAGE else fault_of(error, _FAULTS)

    async def edit(
        self, channel_id: int, message_id: int, card: Card, *, uploads: bool = True
    ) -> bool:
        """False for a message that is gone or out of reach. Raises if it is worth another try."""
        view, files = await card.render(uploads=uploads)
        channel = self._client.get_partial_messageable(channel_id)
        await self.pace()
        try:
            async with asyncio.timeout(SEND_WAIT):
                await channel.get_partial_message(message_id).edit(
                    view=view, attachments=files, allowed_mentions=discord.AllowedMentions.none()
                )
        except discord.HTTPException as error:
            if files and may_be_the_files(error):
                return await self.edit(channel_id, message_id, card, uploads=False)
            return not fault_of(error, _FAULTS)
        return True

    async def _round(self, kind: str, deliver: _Delivery, delay: int, now: int) -> None:
        began = time.monotonic()
        tasks = []
        try:
            for announcement in await self._services.outbox.due(kind, now - delay, _IN_A_ROUND):
                await self._at_once.acquire()
                # Its claim has to run from now, and not from the start of a long round.
                attempt = self._attempt(deliver, announcement, now + int(time.monotonic() - began))
                tasks.append(asyncio.create_task(attempt))
                tasks[-1].add_done_callback(lambda _: self._at_once.release())
            if tasks:
                await asyncio.wait(tasks)
        finally:
            # When the bot stops, a post that is on its way gets a moment to be recorded as made.
            if tasks:
                _, unfinished = await asyncio.wait(tasks, timeout=_STOP_PATIENCE)
                for task in unfinished:
                    task.cancel()

    async def _attempt(self, deliver: _Delivery, announcement: Announcement, now: int) -> None:
        outbox = self._services.outbox
        due_at: int | None = now + _RETRY_SECONDS
        waits_for = None
        try:
            # It may have been put off since the round began.
            async with outbox.delivering(announcement, now, if_due=True) as is_ours:
                if is_ours:
                    async with asyncio.timeout(_LONGEST_DELIVERY):
                        await deliver(announcement.subject, now)
            return
        except Unposted:
            due_at = None
        except Postponed as postponed:
            due_at, waits_for = postponed.until, postponed.waits_for
        except (Refusal, DatabaseFault):
            return  # The bot is stopping, or its database is away. It is still due.
        except UNDELIVERED as error:
            log.debug("A post will be tried again: %s", type(error).__name__)
        except Exception:
            log.exception("A post failed, and will be tried again.")
        with suppress(DatabaseFault):
            await outbox.reschedule(announcement, due_at, waits_for)
