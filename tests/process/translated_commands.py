"""The bot, with every description and choice translated into the German of the variable GERMAN."""

import os
import sys

from discord import Locale, app_commands

from bot.cli import main


class Translator(app_commands.Translator):
    async def translate(self, string, locale, context):
        is_shown = context.location.name.endswith(("description", "choice_name"))
        return os.environ.get("GERMAN") if locale is Locale.german and is_shown else None


if __name__ == "__main__":
    app_commands.CommandTree.translator = Translator()
    sys.exit(main())
