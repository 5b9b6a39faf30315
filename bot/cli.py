"""The `2048-bot` command."""

import argparse
import asyncio
import gc
import os
import re
import sys
from collections.abc import Coroutine

from bot.common.errors import HostError
from bot.host.logs import start_logging
from bot.host.stopping import exit_in_time, until_stopped
from bot.version import VERSION

_INTERRUPTED = 130


def _channel_id(text: str) -> int:
    """From Copy Channel ID, or from Copy Link, which needs no Developer Mode."""
    found = re.fullmatch(r"(?:https://\S+/channels/\d+/)?([0-9]{15,19})(?:/\d*)?", text.strip())
    if not found:
        raise argparse.ArgumentTypeError(
            "right-click the channel in Discord, and paste what Copy Channel ID or Copy Link gives"
        )
    return int(found[1])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="2048-bot",
        description="2048 for Discord. With no command, runs the bot.",
        epilog="Settings come from the environment or from .env; .env.example explains them.",
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--port", type=int, help="the port on this machine (default: any free one)")
    doctor = commands.add_parser("doctor", help="check everything that a start needs")
    doctor.add_argument(
        "--channel",
        metavar="ID",
        type=_channel_id,
        help="also try every kind of card on Discord, in a message there that is then deleted",
    )
    backup = commands.add_parser("backup", help="copy the database to a file, while people play")
    backup.add_argument("file", metavar="FILE", help="the new file to write")
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", metavar="FILE", help="the backup, which is left as it is")
    copy = commands.add_parser("copy-database", help="copy everything into an empty database")
    copy.add_argument("source", metavar="SOURCE", help="a SQLite file or a postgresql:// address")
    copy.add_argument("target", metavar="TARGET", help="a SQLite file or a postgresql:// address")
    return parser


async def _to_its_end(work: Coroutine[object, object, None]) -> int:
    return 0 if await until_stopped(work) else _INTERRUPTED


async def _run(options: argparse.Namespace) -> int:
    # A tenth of a start would go on looking for garbage among the imports.
    gc.disable()
    # Imported late, because each worker process imports this module and needs none of these.
    import discord

    from bot.host import app, demo, doctor
    from bot.host import restore as upkeep
    from bot.host.config import load_settings

    gc.freeze()
    gc.enable()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    match options.command:
        case "doctor":
            report = doctor.Report()
            stopped = await _to_its_end(doctor.examine(report, options.channel))
            return stopped or int(not report.is_healthy)
        case "demo":
            # simcord provokes a warning about intents, which is not the host's to fix.
            start_logging("ERROR")
            await demo.run_demo(options.port)
        case "backup":
            return await _to_its_end(upkeep.backup(load_settings().database_url, options.file))
        case "restore":
            return await _to_its_end(upkeep.restore(load_settings().database_url, options.file))
        case "copy-database":
            return await _to_its_end(upkeep.copy(options.source, options.target))
        case _:
            settings = load_settings()
            start_logging(settings.log_level)
            await app.run(settings, on_signal=exit_in_time)
    return 0


def main() -> int:
    options = _parser().parse_args()
    # Databases and backups hold players' data, and the seeds of their games.
    os.umask(0o077)
    try:
        return asyncio.run(_run(options))
    except HostError as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # A copy that was cut short has failed. A bot stopped while starting has not.
        return _INTERRUPTED if options.command else 0
