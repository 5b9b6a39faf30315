"""/privacy."""

import asyncio
from collections.abc import AsyncIterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from discord import ButtonStyle, app_commands

from bot.common.errors import Refusal
from bot.common.marks import N_, Reason
from bot.features.sessions.text import described
from bot.i18n.text import say
from cogs._client import BaseCog, GameClient, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card, Upload, confirmation
from cogs._kit.components import button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.reply import Reply

STORED = N_(
    "### 🔒 What this bot stores about you\n"
    "- Your Discord id and `/settings`.\n"
    "- Your games of every kind: moves, scores, undos, hints and times.\n"
    "- Your reviews, puzzles and previewed replays, and where you shared a daily.\n"
    "- For each server where you play: your name and scores, a champion's role, and any removal "
    "or ban.\n"
    "- Your name in duels, and on a co-op board that you moved last.\n"
    "- Your name, place and time in races, and the message that last showed each game.\n"
    "- For the web board: your links, your signed-in browsers, and the servers and channels where "
    "you have used the bot."
)
_SEEN = N_(
    "Anyone can see your `/stats`. A server sees your rankings and winning replays, and its "
    "managers see the games behind your scores there. The bot reads no messages and sells nothing."
)

_ALL = "all"
FILE_NAME = "2048-data.json"
NO_UPLOADS = N_("The bot may not attach files here. Use `/privacy` in a DM with it.")


# A larger file is zipped even where Discord would take it, as it has to be held in memory.
_LARGEST_PLAIN = 10_000_000


class PrivacyReason(Reason):
    TOO_LARGE = N_(
        "Even zipped, your data is larger than Discord allows here. "
        "Try in a server with a higher upload limit, or ask the bot's host."
    )


class ExportData(CustomId, verb="export"):
    pass


class AskErase(CustomId, verb="ask-erase"):
    pass


class Erase(CustomId, verb="erase"):
    player_id: int


class SignOut(CustomId, verb="sign-out"):
    pass


async def _as_file(pieces: AsyncIterator[str], limit: int) -> tuple[str, bytes]:
    """The name and content of a file of at most `limit` bytes."""
    plain, zipped, largest = BytesIO(), BytesIO(), min(limit, _LARGEST_PLAIN)
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive, archive.open(FILE_NAME, "w") as entry:
        async for piece in pieces:
            entry.write(content := piece.encode())
            if plain.tell() <= largest:
                plain.write(content)
            elif zipped.tell() > limit:
                break
    if plain.tell() <= largest:
        return FILE_NAME, plain.getvalue()
    if zipped.tell() > limit:
        raise Refusal(PrivacyReason.TOO_LARGE)
    return f"{FILE_NAME}.zip", zipped.getvalue()


class PrivacyCog(BaseCog):
    async def cog_load(self) -> None:
        self._exporting: set[int] = set()
        self._building = asyncio.Semaphore(2)
        self.client.route(ExportData, self.export)
        self.client.route(AskErase, self.ask_erase)
        self.client.route(Erase, self.erase)
        self.client.route(SignOut, self.sign_out)

    @app_commands.command(description=N_("See, download or erase what this bot stores about you"))
    @served
    async def privacy(self, reply: Reply) -> None:
        await reply.send(await self._card(reply.actor.player_id), private=True)

    async def sign_out(self, reply: Reply, _: SignOut) -> None:
        picked, player_id = incoming.choice(reply.interaction), reply.actor.player_id
        await self.services.sessions.sign_out(player_id, None if picked == _ALL else int(picked))
        await reply.update(await self._card(player_id, say("Signed out.")))

    async def _card(self, player_id: int, done: str | None = None) -> Card:
        browsers = await self.services.sessions.browsers(player_id)
        choices = {str(browser.id): described(browser) for browser in browsers}
        # Translators: the prompt of a menu that lists the player's signed-in browsers.
        prompt = say("Sign out a browser…")
        signing_out = menu(SignOut(), {**choices, _ALL: say("Sign out all")}, "", prompt)
        buttons = row(
            button(say("Download my data"), ExportData(), ButtonStyle.primary),
            button(say("Erase my data"), AskErase()),
        )
        return Card(
            say(STORED), say(_SEEN), done, signing_out if browsers else None, buttons, accent=GOLD
        )

    async def export(self, reply: Reply, _: ExportData) -> None:
        if not reply.may_upload:
            raise Refusal(say(NO_UPLOADS))
        player_id = reply.actor.player_id
        if player_id in self._exporting:
            raise Refusal(say("Your data is already on its way."))
        self._exporting.add(player_id)
        try:
            await self._send_data(reply)
        finally:
            self._exporting.remove(player_id)

    async def _send_data(self, reply: Reply) -> None:
        async with self._building:
            pieces = self.services.privacy.export(reply.actor)
            name, content = await _as_file(pieces, reply.interaction.filesize_limit)
        download = Upload(name, content, lambda: say(NO_UPLOADS))
        note = say(
            "-# The seed of a game still in play is left out, as it foretells the tiles. So are "
            "the moves and the board of a challenge that is still open."
        )
        await reply.send(Card(say("### Your data"), download, note), private=True)

    async def ask_erase(self, reply: Reply, _: AskErase) -> None:
        question = say(
            "### Erase all your data?\nYour games, scores, streak and settings go, in every "
            "server, and open duels are forfeited. Only a ban would stay, and a hash of your id. "
            "This cannot be undone."
        )
        erase = Erase(reply.actor.player_id)
        await reply.update(confirmation(question, say("Erase everything"), erase))

    async def erase(self, reply: Reply, action: Erase) -> None:
        if action.player_id != reply.actor.player_id:
            raise Refusal(say("Only they can erase their data. Type `/privacy` for yours."))
        await self.services.privacy.erase(reply.actor)
        await reply.update(Card(say("Your data is erased. Messages already in chat stay there.")))


async def setup(client: GameClient) -> None:
    await client.add_cog(PrivacyCog(client))
