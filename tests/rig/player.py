"""Someone playing on the loopback Discord."""

import asyncio
from typing import NamedTuple

from tests.rig import payloads
from tests.rig.messages import Interaction
from tests.rig.process import PATIENCE
from tests.rig.screen import walk

SERVER_ID = 700_000_000_000_000_000 >> 23 << 23
GROUP = 25


async def acknowledged(interaction):
    async with asyncio.timeout(PATIENCE):
        await interaction.acknowledged.wait()
    return interaction


async def shown(interaction):
    async with asyncio.timeout(PATIENCE):
        await interaction.shown.wait()
    return interaction


class Channel(NamedTuple):
    """A text channel, as the value of a command's option."""

    id: int
    name: str = "news"
    permissions: int = payloads.EVERYDAY_PERMISSIONS


def _option(name, value, resolved):
    if isinstance(value, Player):
        member = payloads.member(value)
        resolved.setdefault("users", {})[str(value.id)] = member["user"]
        resolved.setdefault("members", {})[str(value.id)] = member
        return {"name": name, "type": 6, "value": str(value.id)}
    if isinstance(value, Channel):
        channel = {field: str(part) for field, part in value._asdict().items()} | {"type": 0}
        resolved.setdefault("channels", {})[str(value.id)] = channel
        return {"name": name, "type": 7, "value": str(value.id)}
    return {"name": name, "type": {str: 3, int: 4, bool: 5, float: 10}[type(value)], "value": value}


class Player:
    """With no server, they play in a direct message."""

    def __init__(self, discord, number=1, guild_id=SERVER_ID, *, locale="en-US"):
        self.discord = discord
        self.id = 800_000_000_000_000_000 + number
        self.name = f"player{number}"
        self.guild_id = guild_id
        self.channel_id = (guild_id or self.id) + 1
        self.locale = locale
        self.guild_locale = "en-US"
        # Otherwise they have added the bot to their own account.
        self.bot_is_member = False
        self.permissions = self.app_permissions = payloads.EVERYDAY_PERMISSIONS
        self.upload_limit = 10 * 1024 * 1024
        # The message that they play on.
        self.message = None

    @property
    def screen(self):
        return self.message.screen

    async def send_command(self, path, /, **values):
        """Use a command, such as "2048" or "server settings", without waiting for what it does."""
        name, *subcommands = path.split()
        resolved = {}
        options = [_option(option, value, resolved) for option, value in values.items()]
        for kind, subcommand in enumerate(reversed(subcommands), start=1):
            options = [{"name": subcommand, "type": kind, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self.discord.interact(self, 2, data)

    async def command(self, path, /, **values):
        return await shown(await self.send_command(path, **values))

    async def open(self, command="2048", **values):
        self.message = (await self.command(command, **values)).message
        return self

    async def send_id(self, custom_id, message=None, via=None):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.discord.interact(self, 3, data, message or self.message, via)

    async def press(self, label, message=None, via=None):
        """Press a button, without waiting for what it does."""
        message = message or self.message
        return await self.send_id(message.screen.buttons[label]["custom_id"], message, via)

    async def click(self, label, message=None):
        return await shown(await self.press(label, message))

    def about_to_press(self, label):
        """A click for `Discord.send`, which makes thousands of them in one instant."""
        data = {"custom_id": self.screen.buttons[label]["custom_id"], "component_type": 2}
        return Interaction(self, 3, data, self.message)

    async def pick(self, label, message=None):
        """Choose the first option, of any menu, whose label has this in it."""
        message = message or self.message
        menu, value = message.screen.option(label)
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [value]}
        return await shown(await self.discord.interact(self, 3, data, message))

    async def submit(self, opening, **texts):
        """Fill in, by custom_id, the modal that an interaction opened. Does not wait."""
        modal = (await acknowledged(opening)).modal
        fields = [
            {"type": 4, "custom_id": part["custom_id"], "value": texts.get(part["custom_id"], "")}
            for part in walk(modal["components"])
            if part["type"] == 4
        ]
        labels = [{"type": 18, "component": field} for field in fields]
        data = {"custom_id": modal["custom_id"], "components": labels}
        return await self.discord.interact(self, 5, data, opening.original)

    async def type(self, moves):
        return await shown(await self.submit(await self.press("Type moves"), moves=moves))

    async def send_move(self):
        """Make a move that changes the board, or start again when there is none. Does not wait."""
        if "Old board updated" in self.screen.text:
            # Any sooner, it would be the second half of a double tap.
            await asyncio.sleep(1)
        return await self.press(self.screen.legal_arrow() or "New game")

    async def move(self):
        return await shown(await self.send_move())


async def crowd(discord, count, first=1):
    """Players who each have a board. They arrive in groups, so that none is answered late."""
    players = [Player(discord, number) for number in range(first, first + count)]
    for start in range(0, count, GROUP):
        await asyncio.gather(*(player.open() for player in players[start : start + GROUP]))
    return players
