"""Someone playing on the loopback Discord."""

import asyncio

from tests.rig import payloads

SERVER_ID = 700_000_000_000_000_000 >> 23 << 23
PATIENCE = 60


async def acknowledged(interaction):
    async with asyncio.timeout(PATIENCE):
        await interaction.acknowledged.wait()
    return interaction


async def shown(interaction):
    async with asyncio.timeout(PATIENCE):
        await interaction.shown.wait()
    return interaction


class Player:
    def __init__(self, discord, number=1, server_id=SERVER_ID):
        self.discord = discord
        self.id = 800_000_000_000_000_000 + number
        self.name = f"player{number}"
        self.server_id = server_id
        self.channel_id = server_id + 1
        self.permissions = self.app_permissions = payloads.EVERYDAY_PERMISSIONS
        self.upload_limit = 10 * 1024 * 1024
        # The message that they play on.
        self.message = None

    @property
    def screen(self):
        return self.message.screen

    async def command(self, name, **options):
        data = {"id": "1", "name": name, "type": 1, "options": []}
        for option, value in options.items():
            if isinstance(value, Player):
                who = str(value.id)
                member = payloads.member(value)
                data["resolved"] = {"users": {who: member["user"]}, "members": {who: member}}
                data["options"].append({"name": option, "type": 6, "value": who})
            else:
                kind = 5 if isinstance(value, bool) else 4
                data["options"].append({"name": option, "type": kind, "value": value})
        return await shown(await self.discord.interact(self, 2, data))

    async def open(self, command="2048"):
        self.message = (await self.command(command)).message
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

    async def move(self):
        """Make a move that changes the board, or start again when there is none."""
        return await self.click(self.screen.legal_arrow() or "New game")


async def crowd(discord, count, first=1):
    players = [Player(discord, number) for number in range(first, first + count)]
    return await asyncio.gather(*(player.open() for player in players))
