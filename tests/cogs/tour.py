"""A walk through the whole bot that reads no label, so that it works in any language."""

import discord
from discord import AppCommandOptionType as Option
from discord import app_commands

from bot.common.clock import DAY
from bot.engine.game import Game
from bot.game.models import BoardStyle
from cogs.guild.buttons import Page
from tests.cogs import challenges
from tests.rig.arrange import LAST_MOVE, SEED, actor, game_at, put_game, solo, wander
from tests.rig.screen import walk

# As long as Discord allows, and with no Latin letter, so that any English stands out.
NAMES = ["Ж_" * 16, "Ш*" * 16]
TYPED = "лщ"
_BUTTON = 2
# These would end the tour, or its language.
_LAST = {
    "erase",
    "reset",
    "remove",
    "ban",
    "stop-posts",
    "end-event",
    "remove-plan",
    "withdraw",
    "decline",
    "prefer",
}
_NEVER = {"language", "server-language", "cancel"}


def _verb(part):
    return part["custom_id"].split(":")[1]


def _controls(message):
    parts = walk(message.components)
    return [part for part in parts if "custom_id" in part and not part.get("disabled")]


class Tour:
    def __init__(self, world, code):
        self.world = world
        self.code = code
        # The payload of each message and box that anyone has been shown.
        self.messages, self.boxes = [], []
        role = world.server.create_role("1", permissions=discord.Permissions(administrator=True))
        self.players = [world.join(name, roles=[role]) for name in NAMES]
        self._pressed = set()
        self._put_off = []

    async def take(self):
        world, (one, other) = self.world, self.players
        services = world.env.bot.services
        for player in self.players:
            await services.preferences.choose(player.id, "language", self.code)
        await services.preferences.choose(other.id, "style", BoardStyle.WORDS)
        await services.guilds.choose_language(actor(guild_id=world.server.id), "", self.code)
        self._duel = (await one.slash(world.channel, "duel", opponent=other)).response
        self.messages.append(self._duel.components)
        await self._every_command()
        await self._click(other, self._duel, "accept")

        await put_game(world.database, solo(one.id), wander(Game.new(SEED), 10_000))
        await put_game(world.database, solo(other.id), game_at(LAST_MOVE, score=3_932_100))
        await self._explore(other, await other.slash(world.channel, "2048"))
        for mode in ("daily", "duel"):
            for number, player in enumerate(self.players):
                await self._finish(player, mode, 900 + number)
        await self._every_command()

        await world.env.advance_time(DAY)
        await challenges.tick(world)
        await self._every_command()
        for press in self._put_off:
            # Erasing takes the choice with it.
            await services.preferences.choose(press[0].id, "language", self.code)
            await self._press(*press)
        await challenges.tick(world)
        for message in world.channel.history():
            self.messages.append([component.to_dict() for component in message.components])
        return self

    async def _finish(self, player, mode, tally):
        world = self.world
        if mode == "daily":
            await player.slash(world.channel, "daily")
            await challenges.near_the_end(world, player, mode, tally)
            board = (await player.slash(world.channel, "daily")).response
        else:
            await self._click(player, self._duel, "duel")
            await challenges.near_the_end(world, player, mode, tally)
            board = (await self._click(player, self._duel, "duel")).response
        result = await self._click(player, board, "move", ":L")
        self._pressed.clear()
        await self._explore(player, result)

    async def _click(self, player, message, verb, ending=""):
        (custom_id,) = [
            part["custom_id"]
            for part in _controls(message)
            if _verb(part) == verb and part["custom_id"].endswith(ending)
        ]
        return await player.click(message, custom_id=custom_id)

    async def _every_command(self):
        one, other = self.players
        values = {Option.user: other, Option.string: TYPED * 10, Option.integer: 1}
        for command in self.world.env.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                self._pressed = {("setup-page", None)}
                options = {
                    each.name: values[each.type] for each in command.parameters if each.required
                }
                if command.name == "setup":
                    options = {"channel": self.world.channel, "hour": 14}
                result = await one.slash(self.world.channel, command.qualified_name, **options)
                await self._explore(one, result)
        for page in Page:
            self._pressed = {("setup-page", None)}
            card = (await one.slash(self.world.channel, "setup")).response
            await self._explore(one, await self._click(one, card, "setup-page", page))

    async def _explore(self, player, result):
        """Note what an interaction showed, and press whatever on it has not been pressed."""
        if result.modal:
            self.boxes.append(result.modal)
            fields = [part for part in walk(result.modal["components"]) if "custom_id" in part]
            values = {
                field["custom_id"]: [field["options"][-1]["value"]] if "options" in field else TYPED
                for field in fields
            }
            result = await player.submit_modal(result, values)
        for message in filter(None, [result.response, *result.followups]):
            self.messages.append(message.components)
            while press := self._unpressed(player, message):
                if _verb(press[2]) in _LAST:
                    self._put_off.append(press)
                else:
                    await self._press(*press)

    def _unpressed(self, player, message):
        # Last first, since New game is at the top.
        for part in reversed(_controls(message)):
            choices = [option["value"] for option in part.get("options", ())[:4]]
            for value in [None] if part["type"] == _BUTTON else choices:
                if (key := (_verb(part), value)) not in self._pressed and key[0] not in _NEVER:
                    self._pressed.add(key)
                    return player, message, part, value
        return None

    async def _press(self, player, message, part, value):
        if part not in _controls(message):
            return
        if value:
            result = await player.select(message, [value], custom_id=part["custom_id"])
        else:
            result = await player.click(message, custom_id=part["custom_id"])
        await self._explore(player, result)
