"""`2048-bot doctor`: checks the settings, the database and the token, and changes nothing."""

import tempfile
from contextlib import aclosing

import discord

from bot.app import discord_errors_explained, invite_link
from bot.config import Settings, load_settings
from bot.errors import HostError
from bot.store import meta
from bot.store.address import database_at
from bot.store.schema import schema_version, shipped_migrations
from bot.store.sqlite import SQLite


async def _database(settings: Settings) -> str:
    async with aclosing(database_at(settings.database_url, create=True)) as database:
        if isinstance(database, SQLite) and not database.path.exists():
            try:
                tempfile.TemporaryFile(dir=database.path.parent).close()
            except OSError as error:
                raise HostError(
                    f"{database.name} cannot be made ({error.strerror}). Create its folder and "
                    "let this user write there, or change DATABASE_URL."
                ) from None
            return f"{database.name} will be made on the first start."
        version = await schema_version(database)
        await database.check()
        if version:
            await database.commit(meta.touch())
        if version < len(shipped_migrations(database)):
            return f"{database.name} is sound, and will get its new tables on the next start."
        return f"{database.name} is sound, up to date and writable."


async def _token(settings: Settings) -> str:
    token = settings.require_token()
    with discord_errors_explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            application = client.application
    assert application is not None
    if application.interactions_endpoint_url:
        raise HostError(
            "The app has an Interactions Endpoint URL, so Discord sends its clicks elsewhere. "
            "Empty that field under General Information in the developer portal."
        )
    return f"Discord accepts it. Add the bot to a server: {invite_link(application.id)}"


async def examine() -> bool:
    """Print a line for each check, and return whether all passed."""
    try:
        settings = load_settings()
    except HostError as problem:
        print(f"FIX  Settings: {problem}")
        return False
    print("OK   Settings: all understood.")
    is_healthy = True
    for name, check in (("Database", _database), ("Token", _token)):
        try:
            print(f"OK   {name}: {await check(settings)}")
        except HostError as problem:
            print(f"FIX  {name}: {problem}")
            is_healthy = False
    return is_healthy
