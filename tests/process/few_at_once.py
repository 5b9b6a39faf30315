"""The bot, with room for only five interactions at once."""

import sys

from bot.cli import main
from cogs import _client

if __name__ == "__main__":
    _client._MOST_IN_PROGRESS = 5
    sys.exit(main())
