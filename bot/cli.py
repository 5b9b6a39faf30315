"""The `2048-bot` command."""

import argparse
import asyncio
import logging
import sys
from importlib.metadata import version

from bot.config import load_settings
from bot.errors import HostError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="2048-bot",
        description="2048 for Discord. With no command, runs the bot.",
        epilog="Settings come from the environment or from .env; .env.example explains them.",
    )
    parser.add_argument("--version", action="version", version=version("discord-2048-bot"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--port", type=int, help="the port on this machine (default: any free one)")
    commands.add_parser("doctor", help="check the settings, the database and the token")
    backup = commands.add_parser("backup", help="copy the database to a file, while people play")
    backup.add_argument("file", metavar="FILE", help="the new file to write")
    copy = commands.add_parser("copy-database", help="copy everything into an empty database")
    copy.add_argument("source", metavar="SOURCE", help="a SQLite file or a postgresql:// address")
    copy.add_argument("target", metavar="TARGET", help="a SQLite file or a postgresql:// address")
    return parser


def _start_logging(level: str) -> None:
    # Libraries never get below WARNING: at DEBUG they print tokens, and queries with their seeds.
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s",
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]),
    )
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)


async def _run(options: argparse.Namespace) -> bool:
    # Imported late, because each worker process imports this module and needs none of these.
    import discord

    from bot import app, demo, doctor, upkeep

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    match options.command:
        case "doctor":
            return await doctor.examine()
        case "demo":
            # simcord provokes a warning about intents, which is not the host's to fix.
            _start_logging("ERROR")
            await demo.run_demo(options.port)
        case "backup":
            await upkeep.backup(load_settings().database_url, options.file)
        case "copy-database":
            await upkeep.copy(options.source, options.target)
        case _:
            settings = load_settings()
            _start_logging(settings.log_level)
            await app.run(settings)
    return True


def main() -> int:
    options = _parser().parse_args()
    try:
        return 0 if asyncio.run(_run(options)) else 1
    except HostError as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # A copy that was cut short has failed. A bot stopped while starting has not.
        return 130 if options.command else 0
