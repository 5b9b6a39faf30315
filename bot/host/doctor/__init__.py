"""`2048-bot doctor`. It changes nothing, but for a message in the channel that it is given."""

from pathlib import Path

from bot.common.errors import HostError
from bot.db.sqlite import SQLite
from bot.host.app import Bot
from bot.host.config import load_settings
from bot.host.doctor.channel import ChannelChecks
from bot.host.doctor.public_url import check_public_url
from bot.host.doctor.report import Report
from bot.host.doctor.start import StartChecks

__all__ = ["Report", "examine"]


class _ReadOnlyBot(Bot):
    """Has the bot's commands, and sends Discord none of them."""

    async def setup_hook(self) -> None:
        await self.load_commands()


async def examine(report: Report, channel_id: int | None) -> None:
    try:
        settings = load_settings()
    except HostError as problem:
        report.line("FIX", "Settings", problem)
        return
    report.line("OK", "Settings", "all understood.")
    # Listing the commands opens no database.
    async with _ReadOnlyBot(settings, SQLite(Path("unused"), create=False)) as bot:
        await StartChecks(report, settings).run(bot)
        if channel_id and bot.application:
            if settings.web.port:
                await report.check("PUBLIC_URL", check_public_url(settings.web, bot.application.id))
            await ChannelChecks(report, bot, channel_id, settings.web).run()
