"""The floor: a bare discord.py client that answers with a ready-made message and picture."""

import asyncio
import gc
import os
from io import BytesIO

import aiohttp
import discord

from bot.engine.game import Game
from bot.game.mode_text import ModeText
from bot.game.models import Preferences, SavedGame
from bot.game.requests import Outcome
from bot.game.state import GameState, LastMove, PlayResult
from cogs._board.message import Boards
from tests.rig.arrange import SEED, actor, solo, wander

# For a burst: the least that a bot can do, with a pool of sockets and no garbage collection.
ONLY_ACKNOWLEDGE = "ONLY_ACKNOWLEDGE" in os.environ


class Floor(discord.Client):
    async def setup_hook(self):
        player = 800_000_000_000_000_001
        saved = SavedGame(1, solo(player), wander(Game.new(SEED), 60))
        step = PlayResult(saved, Preferences(), Outcome.MOVED, last=LastMove.of(saved.game))
        card = Boards().card(actor(player), GameState.of(step, ModeText(), 0))
        self.view, (picture,) = await card.render(uploads=True)
        self.png = picture.fp.read()

    async def on_interaction(self, interaction):
        if interaction.message and ONLY_ACKNOWLEDGE:
            await interaction.response.defer()
            return
        picture = discord.File(BytesIO(self.png), "board.png")
        if interaction.message:
            await interaction.response.edit_message(view=self.view, attachments=[picture])
        else:
            await interaction.response.send_message(view=self.view, file=picture)


async def main():
    connector = aiohttp.TCPConnector(limit=700 if ONLY_ACKNOWLEDGE else 0)
    if ONLY_ACKNOWLEDGE:
        gc.disable()
    floor = Floor(intents=discord.Intents(guilds=True), connector=connector)
    await floor.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
