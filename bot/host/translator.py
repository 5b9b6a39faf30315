"""The commands' descriptions and choices, in each of Discord's locales that has a catalogue."""

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n.language import language_for

# Never a command's or an option's name, so that /daily means the same to everyone.
_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = language_for(locale.value).translations.gettext(string.message)
        return None if translated == string.message else translated
