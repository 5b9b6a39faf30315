"""`2048-bot doctor`: checks everything that a start needs, and changes nothing."""

import asyncio
import errno
import tempfile
from collections.abc import Awaitable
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
from bot.host.config import Settings, load_settings
from bot.host.gateway import discord_errors_explained
from bot.host.startup import wipe_warning

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_ANSWER_WAIT = aiohttp.ClientTimeout(total=5)


class _ReadOnlyBot(Bot):
    """Has the bot's commands, and sends Discord none of them."""

    async def setup_hook(self) -> None:
        await self.load_commands()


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


class _Examination:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._has_started = False
        self.is_healthy = True

    async def _report(self, name: str, check: Awaitable[str]) -> bool:
        try:
            print(f"OK   {name}: {await check}")
        except HostError as problem:
            print(f"FIX  {name}: {problem}")
            self.is_healthy = False
            return False
        return True

    async def run(self) -> None:
        settings, web = self._settings, self._settings.web
        if settings.proxy:
            print(f"OK   Proxy: Discord is reached through {settings.proxy.url}")
        if await self._report("Database", self._database()):
            await self._report("Backups", self._backups())
        # Listing the commands opens no database.
        async with _ReadOnlyBot(settings, SQLite(Path("unused"), create=False)) as bot:
            if await self._report("Token", self._token(bot)):
                await self._report("Commands", self._commands(bot))
        if settings.metrics_port:
            address = (settings.metrics_host, settings.metrics_port)
            await self._report("Metrics", _port("METRICS", *address, "/health", b'{"gateway":'))
        if web.port:
            await self._report("Web board", self._web_board(web.port))
        for warning in web.warnings():
            print(f"WARN Web board: {warning}")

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
        return f"{await _port('WEB', web.host, port, '/', b'<title>2048')} Links lead to {web.url}"


async def examine() -> bool:
    """Print a line for each check, and return whether all passed."""
    try:
        settings = load_settings()
    except HostError as problem:
        print(f"FIX  Settings: {problem}")
        return False
    print("OK   Settings: all understood.")
    examination = _Examination(settings)
    await examination.run()
    return examination.is_healthy
