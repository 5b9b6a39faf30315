"""The floor: a bare discord.py client that answers with a ready-made message and picture."""

import os
from io import BytesIO

import discord

from bot.engine.game import Game
from bot.records import Preferences, SavedGame
from bot.services.play import Outcome, Turn
from cogs.ui.board import board_card
from tests.rig.arrange import SEED, solo, visit, wander


class Floor(discord.Client):
    async def setup_hook(self):
        player = 800_000_000_000_000_001
        saved = SavedGame(1, solo(player), wander(Game.new(SEED), 60))
        card = board_card(visit(player), Turn(saved, Preferences(), Outcome.MOVED))
        self.view, (picture,) = await card.render(uploads=True)
        self.png = picture.fp.read()

    async def on_interaction(self, interaction):
        picture = discord.File(BytesIO(self.png), "board.png")
        if interaction.message:
            await interaction.response.edit_message(view=self.view, attachments=[picture])
        else:
            await interaction.response.send_message(view=self.view, file=picture)


if __name__ == "__main__":
    Floor(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"], log_handler=None)
