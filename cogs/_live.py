"""Messages that the bot keeps up to date by itself, with no click to answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from typing import cast

import discord

from bot.common.errors import DatabaseFault, Refusal
from cogs._kit.cards import Card
from cogs._kit.components import Component
from cogs._kit.reply import SEND_WAIT, UNDELIVERED, may_be_the_files

log = logging.getLogger(__name__)

# False for a message that is gone or out of reach. It raises if it is worth another try.
Edit = Callable[[Card], Awaitable[bool]]
_Work = Callable[[], Awaitable[None]]

EDIT_SECONDS = 2.0
POLL_SECONDS = 1.0
_RETRY_SECONDS = 2.0
# Each request holds a socket.
_AT_ONCE = 64


class LiveMessage:
    """Edits one message to its newest card, leaving `interval` seconds between edits."""

    def __init__(self, edit: Edit, interval: float = EDIT_SECONDS) -> None:
        self._edit = edit
        self._interval = interval
        self._shown: list[Component] | None = None

    async def follow(self, cards: AsyncIterator[Card]) -> None:
        """Each card is asked for only when it could be sent, so none is old by then."""
        unsent = None
        while card := await anext(cards, unsent):
            content = (await card.render(uploads=False)).view.to_components()
            if content == self._shown:
                unsent = None
                await asyncio.sleep(POLL_SECONDS)
                continue
            try:
                if not await self._edit(card):
                    return
                self._shown, unsent = content, None
            except UNDELIVERED as error:
                # Not its text, which can quote a token.
                log.debug("An edit will be tried again: %s", type(error).__name__)
                self._shown, unsent = None, card
            await asyncio.sleep(self._interval)


class LiveMessages:
    """Runs the work that keeps messages up to date, for as long as the bot runs."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._queue = asyncio.Queue[tuple[Hashable, _Work]]()
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._editing = asyncio.Semaphore(_AT_ONCE)

    def start(self, key: Hashable, work: _Work) -> None:
        """Unless work with this key is running. It is begun afresh after a database fault."""
        # Not a task made here, which would inherit the click's language and its erase guard.
        if key not in self._tasks:
            self._queue.put_nowait((key, work))

    def is_running(self, key: Hashable) -> bool:
        return key in self._tasks

    async def edit_by_token(self, token: str, message_id: int | None, card: Card) -> bool:
        """An `Edit` that works where the bot is no member, and is outside the global limit.

        With no id, it is of the message whose click had this token.
        """
        client, target = self._client, message_id or cast(int, "@original")
        webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)
        async with self._editing, asyncio.timeout(SEND_WAIT):
            for uploads in (True, False):
                view, files = await card.render(uploads=uploads)
                try:
                    await webhook.edit_message(target, view=view, attachments=files)
                except discord.HTTPException as error:
                    if files and may_be_the_files(error):
                        continue
                    if error.status not in (400, 401, 403, 404):
                        raise
                    break
                return True
        return False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        starting = asyncio.create_task(self._start_all())
        try:
            yield
        finally:
            tasks = [starting, *self._tasks.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_all(self) -> None:
        while True:
            key, work = await self._queue.get()
            if key not in self._tasks:
                self._tasks[key] = asyncio.create_task(self._run(key, work))

    async def _run(self, key: Hashable, work: _Work) -> None:
        try:
            while True:
                try:
                    return await work()
                except (DatabaseFault, Refusal) as fault:
                    log.debug("A live message has to wait: %s", type(fault).__name__)
                    await asyncio.sleep(_RETRY_SECONDS)
        except Exception:
            log.exception("A live message failed.")
        finally:
            del self._tasks[key]
