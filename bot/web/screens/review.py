"""A player's past games, and the analysis board for one of them."""

from bot.features.coaching.past_games import PastGame
from bot.features.coaching.text import title
from bot.game.modes import Mode
from bot.game.text import outcome
from bot.i18n.markup import from_now
from bot.i18n.text import say
from bot.web.protocol import Json
from bot.web.screens.screen import Screen, item, link, number_in, text
from bot.web.viewer import Viewer


def _item(viewer: Viewer, past: PastGame) -> Json:
    name, result = title(viewer.services.hooks, past), outcome(past.rules, past.tally, past.moves)
    if past.may_review:
        return item(f"**{name}**", result, link(say("Review"), f"review/{past.id}"))
    # Translators: {when} is such as "in 3 hours".
    wait = say(
        "Others can still play it. It closes {when} at the latest.",
        when=from_now(past.closes_at or 0),
    )
    return item(f"**{name}**", f"{result}\n{wait}")


async def _list(viewer: Viewer) -> Screen:
    games = await viewer.services.coach.past_games.listed(viewer.actor())
    blocks = [_item(viewer, past) for past in games if past.has_ended]
    return Screen("review", say("Past games"), blocks or [text(say("No game has ended yet."))])


async def screen(viewer: Viewer, rest: str) -> Screen:
    """The rest of the route is a game's id and then a move, or a challenge's mode and scope."""
    if not rest:
        return await _list(viewer)
    actor, coach = viewer.actor(), viewer.services.coach
    which, _, number = rest.partition("/")
    if which in list(Mode):
        game_id, number = (
            await coach.past_games.in_challenge(actor, Mode(which), number_in(number)),
            "",
        )
    else:
        game_id = number_in(which)
    analysis = await coach.reviews.open(actor, game_id)
    past = analysis.game
    route = f"review/{past.id}/{number_in(number)}" if number else f"review/{past.id}"
    return Screen(route, title(viewer.services.hooks, past), analysis=analysis)
