"""The browser's server, the player's theme and language, and their signed-in browsers."""

from bot.common.errors import Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.text import described
from bot.game.text import AS_DISCORD, THEME_LABELS, language_labels
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.web.protocol import Json
from bot.web.screens.screen import (
    Actions,
    Done,
    Screen,
    button,
    buttons,
    item,
    menu,
    number_in,
    text,
)
from bot.web.viewer import FRESH, Viewer

_ALL = "all"


def _menu(label: str, action: str, labels: dict[str, str], chosen: str) -> Json:
    return menu(
        label, {value: button(name, action, value) for value, name in labels.items()}, chosen
    )


async def guild_menu(viewer: Viewer) -> list[Json]:
    """Membership is checked when one is picked, or a long list would be a request for each."""
    used = (await viewer.services.used_guilds.of(viewer.player_id)).values()
    names = {
        str(guild.id): plain(viewer.name_of(guild))
        for guild in used
        if guild.channel_id or viewer.access.name_of(guild)
    }
    chosen = str(viewer.guild.id) if viewer.guild else ""
    return [_menu(say("Choose a server"), "server", names, chosen)] if names else []


async def screen(viewer: Viewer, _: str) -> Screen:
    preferences, guilds = viewer.preferences, await guild_menu(viewer)
    themes = {str(name): say(label) for name, label in THEME_LABELS.items()}
    blocks = [
        _menu(say("Theme"), "theme", themes, preferences.theme),
        _menu(say("Language"), "language", language_labels(), preferences.language or AS_DISCORD),
        # Translators: a heading over a menu of servers.
        *([text(say("Where scores go"), "heading"), *guilds] if guilds else []),
        text(say("Signed-in browsers"), "heading"),
    ]
    for browser in await viewer.services.sessions.browsers(viewer.player_id):
        # Translators: marks the browser that the player is using, in a list of theirs.
        mark = say("This browser") if browser.id == viewer.browser.id else ""
        blocks.append(
            item(described(browser), mark, button(say("Sign out"), "sign-out", browser.id))
        )
    blocks.append(buttons(button(say("Sign out all"), "sign-out", _ALL)))
    return Screen("settings", say("Settings"), blocks)


async def _choose_guild(viewer: Viewer, value: str) -> Done:
    guild = await viewer.allowed_guild(number_in(value), FRESH)
    if guild is None:
        raise Refusal(WebReason.NOT_THERE)
    await viewer.services.sessions.choose_guild(viewer.browser, guild.id)
    return Done()


async def _choose_theme(viewer: Viewer, value: str) -> Done:
    if value not in THEME_LABELS:
        raise Refusal(WebReason.NOT_UNDERSTOOD)
    await viewer.services.preferences.choose(viewer.player_id, "theme", value)
    return Done()


async def _choose_language(viewer: Viewer, value: str) -> Done:
    if value not in language_labels():
        raise Refusal(WebReason.NOT_UNDERSTOOD)
    code = None if value == AS_DISCORD else value
    await viewer.services.preferences.choose(viewer.player_id, "language", code)
    return Done()


async def _sign_out(viewer: Viewer, value: str) -> Done:
    browser_id = None if value == _ALL else number_in(value)
    await viewer.services.sessions.sign_out(viewer.player_id, browser_id)
    return Done(say("Signed out."))


ACTIONS: Actions = {
    "server": _choose_guild,
    "theme": _choose_theme,
    "language": _choose_language,
    "sign-out": _sign_out,
}
