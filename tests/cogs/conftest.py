"""The real bot in simcord, on a real database file."""

import random
import secrets
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
import simcord

from bot.host.app import open_bot
from bot.host.config import Settings
from tests.rig import arrange
from tests.rig.process import PATIENCE
from tests.rig.screen import Screen


class Chat:
    """One message, as one person uses it."""

    def __init__(self, actor, message):
        self.actor = actor
        self.message = message

    @property
    def screen(self):
        return Screen(self.message.components)

    @property
    def text(self):
        return self.screen.text

    @property
    def is_private(self):
        return self.message.ephemeral

    def seen_by(self, actor):
        return Chat(actor, self.message)

    async def upload(self, index=0):
        return await self.message.attachments[index].read()

    async def press(self, label):
        custom_id = self.screen.buttons[label]["custom_id"]
        return await self.actor.click(self.message, custom_id=custom_id)

    async def click(self, label):
        """Press a button, and return the message that answers."""
        return self._answer(await self.press(label))

    async def pick(self, label):
        menu, value = next(
            (menu, option["value"])
            for menu in self.screen.menus
            for option in menu["options"]
            if label in option["label"]
        )
        result = await self.actor.select(self.message, [value], custom_id=menu["custom_id"])
        return self._answer(result)

    async def type(self, text):
        modal = await self.press("Type moves")
        return self._answer(await self.actor.submit_modal(modal, {"moves": text}))

    async def move(self, times=1):
        for _ in range(times):
            if "Old board updated" in self.text:
                # Any sooner, it would be the second half of a double tap.
                await self.message._env.advance_time(1)
            result = await self.press(self.screen.legal_arrow())
        return result

    def _answer(self, result):
        return Chat(self.actor, result.followups[-1] if result.followups else result.response)


class World:
    def __init__(self, env, stack, settings, database):
        self.env = env
        self.database = database
        self._stack = stack
        self._settings = settings
        self.server = env.create_guild("Home")
        self.channel = self.server.create_text_channel("play")
        self.ada, self.ben = self.join("Ada"), self.join("Ben")

    def join(self, name, **details):
        return self.server.add_member(self.env.create_user(name), **details)

    def elsewhere(self, member, **details):
        """The same person in another server, and a channel there."""
        server = self.env.create_guild("Away")
        return server.add_member(member.user, **details), server.create_text_channel("away")

    async def command(self, actor, name, channel=None, **options):
        result = await actor.slash(channel or self.channel, name, **options)
        return Chat(actor, result.response)

    async def dm(self, member, name, **options):
        return Chat(member.user, (await member.user.slash(name, **options)).response)

    async def game(self, actor, rows, channel=None, **fields):
        """The player's board, set to a position."""
        await arrange.put_game(
            self.database, arrange.solo(actor.id), arrange.game_at(rows, **fields)
        )
        return await self.command(actor, "2048", channel)

    async def saved(self, actor):
        return await arrange.saved_at(self.database, arrange.solo(actor.id))

    async def restart(self, **changes):
        bot = await self._stack.enter_async_context(open_bot(replace(self._settings, **changes)))
        await self.env.restart_bot(bot)


@pytest.fixture
async def world(tmp_path, caplog, monkeypatch):
    # The same deals on every run, so that no test hangs on a lucky start.
    monkeypatch.setattr(secrets, "token_bytes", random.Random(2048).randbytes)
    settings = Settings(database_url=str(tmp_path / "games.db"), shard_count=1)
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(open_bot(settings))
        database = await stack.enter_async_context(arrange.opened(settings.database_url))
        # Not simcord.run, which has to end in the task that it began in. A fixture does not.
        env = simcord.Env(bot, settle_timeout=PATIENCE)
        await env.start()
        world = World(env, stack, settings, database)
        await env.settle()
        yield world
        await env.shutdown()
    env.raise_errors()
    crashes = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    assert crashes == [], "the bot hid an internal error behind its apology"
