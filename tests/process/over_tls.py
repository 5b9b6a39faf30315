"""The bot, speaking HTTPS to its Discord as it does to the real one."""

import sys

from discord.http import Route

from bot.cli import main

if __name__ == "__main__":
    Route.BASE = Route.BASE.replace("http:", "https:")
    sys.exit(main())
