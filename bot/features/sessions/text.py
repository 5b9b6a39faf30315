"""A signed-in browser in plain words, which chat and the web share."""

from bot.features.sessions.models import Browser
from bot.i18n.text import date_at, say


def described(browser: Browser) -> str:
    # Translators: {browser} is such as "Chrome · Android".
    return say(
        "{browser}, last used {date}",
        # Translators: a web browser of an unknown kind.
        browser=browser.label or say("Browser"),
        date=date_at(browser.used_at),
    )
