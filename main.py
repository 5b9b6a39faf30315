"""For a panel that runs one file. The same as `2048-bot`, with only requirements.txt installed."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - panels offer older ones.
        sys.exit("This bot needs Python 3.11 or later. Choose a newer one, and start it again.")

    from bot.cli import main

    sys.exit(main())
