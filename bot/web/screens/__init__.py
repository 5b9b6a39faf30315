"""What the page shows at each address, and what its buttons do. A route is the part after `#`."""

from collections.abc import Awaitable, Callable

from bot.common.errors import DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Link
from bot.game.errors import explain
from bot.web.screens import daily, duels, event, game, race, rankings, review, settings
from bot.web.screens.screen import Done, Screen, text
from bot.web.viewer import Viewer

# By a route's first part. Each is given the rest.
_SCREENS: dict[str, Callable[[Viewer, str], Awaitable[Screen]]] = {
    "game": game.screen,
    "daily": daily.screen,
    "duels": duels.screen,
    "event": event.screen,
    "race": race.screen,
    "rankings": rankings.screen,
    "review": review.screen,
    "settings": settings.screen,
}
_ACTIONS = game.ACTIONS | race.ACTIONS | daily.ACTIONS | duels.ACTIONS | settings.ACTIONS
_ROUTES = {
    "daily": "daily",
    "practice": "daily",
    "duel": "duels/{}",
    "event": "event",
    "race": "race/{}",
}


def route_of(link: Link | None) -> str:
    if link and link.game_id:
        return f"review/{link.game_id}"
    return _ROUTES.get(link.slot.mode, "game").format(link.slot.scope) if link else "game"


async def open_screen(viewer: Viewer, route: str) -> Screen:
    name, _, rest = route.partition("/")
    try:
        return await _SCREENS.get(name, game.screen)(viewer, rest)
    except DatabaseFault:
        raise
    except Exception as error:
        return Screen(route, "2048", [text(explain(error)), *await settings.guild_menu(viewer)])


async def act(viewer: Viewer, action: str, value: str) -> Done:
    try:
        if action not in _ACTIONS:
            raise Refusal(WebReason.NOT_UNDERSTOOD)
        return await _ACTIONS[action](viewer, value)
    except Exception as error:
        return Done(explain(error))
