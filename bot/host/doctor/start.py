"""Checks of everything that a start needs. They change nothing."""

import asyncio
import errno
import tempfile
from contextlib import aclosing, suppress
from pathlib import Path

import aiohttp
import discord
from yarl import URL

from bot.common.errors import HostError
from bot.db.address import database_at
from bot.db.database import Database
from bot.db.files import check_writable
from bot.db.schema import refuse_foreign, schema_version, shipped_migrations
from bot.db.sqlite import SQLite
from bot.host.app import Bot, invite_link
from bot.host.backups import backups_of
from bot.host.command_sync import has_commands
from bot.host.config import Settings
from bot.host.doctor.report import Report
from bot.host.gateway import discord_errors_explained
from bot.host.startup import wipe_warning

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_ANSWER_WAIT = aiohttp.ClientTimeout(total=5)
# A path, and what the page there has in it.
_WEB_BOARD = ("/", b"<title>2048")


def _try_writing(path: Path, failure: str, setting: str) -> None:
    """In a folder, or where something new would be made."""
    folder = path.parent
    try:
        with suppress(FileNotFoundError):
            path.stat()
            folder = path
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"2048")
    except OSError as error:
        raise HostError(
            f"{failure} ({error.strerror}). See that {folder} exists, has room and lets this "
            f"user write, or change {setting}."
        ) from None


async def _is_the_bot(host: str, port: int, path: str, sign: bytes) -> bool:
    with suppress(aiohttp.ClientError, TimeoutError):
        url = URL.build(scheme="http", host=_EVERY_ADDRESS.get(host, host), port=port, path=path)
        async with aiohttp.request("GET", url, timeout=_ANSWER_WAIT, allow_redirects=False) as page:
            return sign in await page.read()
    return False


async def _port(prefix: str, host: str, port: int, path: str, sign: bytes) -> str:
    """The bot itself may be what holds the port. Its page at `path` has `sign` in it."""
    try:
        server = await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)
    except (OSError, UnicodeError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        if is_taken and await _is_the_bot(host, port, path, sign):
            return f"A running bot answers on port {port}."
        if is_taken:
            raise HostError(f"Another program has port {port}. Change {prefix}_PORT.") from None
        raise HostError(
            f"Cannot listen on port {port}. Change {prefix}_PORT or {prefix}_HOST. ({error})"
        ) from None
    server.close()
    return f"Port {port} is free."


async def serves_web_board(host: str, port: int) -> bool:
    return await _is_the_bot(host, port, *_WEB_BOARD)


class StartChecks:
    def __init__(self, report: Report, settings: Settings) -> None:
        self._report = report
        self._settings = settings
        self._has_started = False

    async def run(self, bot: Bot) -> None:
        report, settings, web = self._report, self._settings, self._settings.web
        if settings.proxy:
            report.line("OK", "Proxy", f"Discord is reached through {settings.proxy.url}")
        if await report.check("Database", self._database()):
            await report.check("Backups", self._backups())
        if await report.check("Token", self._token(bot)):
            await report.check("Commands", self._commands(bot))
        if settings.metrics_port:
            address = (settings.metrics_host, settings.metrics_port)
            await report.check("Metrics", _port("METRICS", *address, "/health", b'{"gateway":'))
        if web.port:
            await report.check("Web board", self._web_board(web.port))
        for warning in web.warnings():
            report.line("WARN", "Web board", warning)

    async def _database(self) -> str:
        database = database_at(self._settings.database_url, create=True)
        if isinstance(database, SQLite) and not database.path.exists():
            _try_writing(database.path, f"{database.name} cannot be made", "DATABASE_URL")
            verdict = "will be made on the first start"
        else:
            async with aclosing(database_at(self._settings.database_url)) as existing:
                verdict = await self._state_of(existing)
        if warning := wipe_warning(database):
            raise HostError(warning)
        return f"{database.name} {verdict}."

    async def _state_of(self, database: Database) -> str:
        await refuse_foreign(database)
        version = await schema_version(database)
        await database.check()
        if version:
            self._has_started = True
            await check_writable(database)
        if version < len(shipped_migrations(database)):
            return "is sound, and will get its new tables on the next start"
        return "is sound, up to date and writable"

    async def _backups(self) -> str:
        database = database_at(self._settings.database_url, create=True)
        backups = backups_of(database, self._settings.backup_folder)
        if backups is None:
            reason = "BACKUP_FOLDER is off" if isinstance(database, SQLite) else "it is PostgreSQL"
            return f"The bot takes none by itself, as {reason}."
        if not self._has_started:
            backups.refuse_fresh_start()
        _try_writing(backups.folder, "They cannot be written", "BACKUP_FOLDER")
        backups.check_room()
        if kept := backups.kept():
            return f"The newest is {kept[-1]}."
        return f"None yet. They will go to {backups.folder}."

    async def _token(self, bot: Bot) -> str:
        with discord_errors_explained():
            await bot.login(self._settings.require_token())
        assert bot.application is not None
        if bot.application.interactions_endpoint_url:
            raise HostError(
                "The app has an Interactions Endpoint URL, so Discord sends its clicks elsewhere. "
                "Empty that field under General Information in the developer portal."
            )
        return f"Discord accepts it. Add the bot to a server: {invite_link(bot.application.id)}"

    async def _commands(self, bot: Bot) -> str:
        guild_id = self._settings.test_guild_id
        with discord_errors_explained():
            try:
                if await has_commands(bot, guild_id):
                    return "Discord lists them all."
            except (discord.Forbidden, discord.NotFound):
                if guild_id:
                    raise HostError(
                        "The bot is not in the server that TEST_GUILD_ID names. Correct the id, "
                        "or add the bot there."
                    ) from None
                raise
        if self._has_started:
            raise HostError("Discord's list is not this bot's. Start the bot again to send it.")
        return "They will be sent on the first start."

    async def _web_board(self, port: int) -> str:
        web = self._settings.web
        return f"{await _port('WEB', web.host, port, *_WEB_BOARD)} Links lead to {web.url}"
