"""The bot, with Pillow made to stall for as long as a file named `stall` exists."""

import sys
import time
from pathlib import Path

from PIL import Image

from bot.cli import main

if __name__ == "__main__":
    save = Image.Image.save

    def stalling_save(*arguments, **options):
        while Path("stall").exists():
            time.sleep(0.01)
        save(*arguments, **options)

    Image.Image.save = stalling_save
    sys.exit(main())
