"""The bot, with Python's own settings for garbage collection."""

import gc

from bot.cli import main
from bot.host import app

if __name__ == "__main__":
    app.GC_THRESHOLDS = gc.get_threshold()
    gc.freeze = lambda: None
    main()
