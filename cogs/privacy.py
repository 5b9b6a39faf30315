"""/privacy."""

import json
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from discord import ButtonStyle, app_commands

from bot.errors import Refusal
from bot.services.privacy import Record
from cogs.ui import actions
from cogs.ui.cards import EXTRAS, GOLD, Card, Upload, confirmation
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.components import button, row
from cogs.ui.reply import Reply

STORED = """\
### 🔒 What this bot stores about you
- Your Discord id, and your `/settings`.
- Your games, dailies and duels: boards, moves, scores, undos, hints and times.
- For each server where you play: your display name there, and your best scores.
- Your name on a co-op board, while yours is its last move.

It reads no messages and shares nothing outside Discord. Anyone can see your `/stats`. \
It all stays until you erase it."""

FILE_NAME = "2048-data.json"
NO_UPLOADS = "The bot may not attach files here. Use `/privacy` in a DM with it."


def _as_file(data: Record, limit: int) -> tuple[str, bytes]:
    """The name and content of a file of at most `limit` bytes. Years of play need zipping."""
    content = json.dumps(data, ensure_ascii=False, indent=1).encode()
    if len(content) <= limit:
        return FILE_NAME, content
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, content)
    if zipped.tell() > limit:
        raise Refusal(
            f"Even zipped, your data is larger than the {limit:,} bytes that Discord allows here. "
            "Try in a server with a higher upload limit, or ask the bot's host."
        )
    return f"{FILE_NAME}.zip", zipped.getvalue()


class Privacy(Feature):
    async def cog_load(self) -> None:
        self.client.route(actions.ExportData, self.export)
        self.client.route(actions.AskErase, self.ask_erase)
        self.client.route(actions.Erase, self.erase)

    @app_commands.command(description="See, download or erase what this bot stores about you")
    @served
    async def privacy(self, reply: Reply) -> None:
        buttons = row(
            button("Download my data", actions.ExportData(), ButtonStyle.primary),
            button("Erase my data", actions.AskErase()),
        )
        await reply.send(Card(STORED, buttons, accent=GOLD), private=True)

    async def export(self, reply: Reply, _: actions.ExportData) -> None:
        if not reply.may_upload:
            raise Refusal(NO_UPLOADS)
        data = await self.services.privacy.export(reply.visit)
        name, content = await EXTRAS.run(partial(_as_file, data, reply.interaction.filesize_limit))
        download = Upload(name, content, lambda: NO_UPLOADS)
        note = "-# The seed of a game still in play is left out, as it foretells the tiles."
        await reply.send(Card("### Your data", download, note), private=True)

    async def ask_erase(self, reply: Reply, _: actions.AskErase) -> None:
        question = (
            "### Erase all your data?\nYour games, scores, streak and settings go, in every "
            "server, and open duels are forfeited. This cannot be undone."
        )
        erase = actions.Erase(reply.visit.player_id)
        await reply.update(confirmation(question, "Erase everything", erase))

    async def erase(self, reply: Reply, action: actions.Erase) -> None:
        if action.player_id != reply.visit.player_id:
            raise Refusal("Only they can erase their data. Type `/privacy` for yours.")
        await self.services.privacy.erase(action.player_id)
        await reply.update(Card("Your data is erased. Messages already in chat stay there."))


async def setup(client: GameClient) -> None:
    await client.add_cog(Privacy(client))
