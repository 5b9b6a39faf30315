"""The player's own game."""

from functools import partial

from bot.common.errors import Refusal
from bot.features.watching.errors import WatchReason
from bot.features.watching.models import WIN
from bot.game.ladders import Ladder
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.web.protocol import Json
from bot.web.screens import rankings
from bot.web.screens.screen import Actions, Done, Screen, button, buttons, link, number_in
from bot.web.viewer import Viewer


def title_of(viewer: Viewer, state: GameState) -> str:
    return say(state.text.title, name=plain(viewer.actor().name))


def scores_go(viewer: Viewer) -> str:
    if viewer.guild is None:
        return say("Scores go to no server")
    return say("Scores go to: {server}", server=plain(viewer.name_of(viewer.guild)))


def again(state: GameState) -> Json:
    return {"label": say(state.text.restart), "command": "again", "strong": True}


async def _offer_to_show(viewer: Viewer, state: GameState) -> list[Json]:
    is_shown = await viewer.services.post_requests.exists(viewer.player_id, WIN, state.id)
    if is_shown or not (state.has_won and await viewer.can_be_posted_for()):
        return []
    # Translators: a button that posts a winning board in Discord.
    return [buttons(button(say("Show the channel"), "show", state.id))]


async def _onwards(viewer: Viewer, state: GameState) -> list[Json]:
    top = await rankings.top_five(viewer, Ladder.of_size(state.board.size))
    ways = buttons(again(state), link(say("Daily"), "daily"))
    return [ways, *await _offer_to_show(viewer, state), *top]


async def screen(viewer: Viewer, _: str) -> Screen:
    state = await viewer.services.games.open(viewer.actor(), GameSlot(Mode.SOLO, viewer.player_id))
    onwards, on_win = partial(_onwards, viewer), partial(_offer_to_show, viewer)
    return Screen("game", title_of(viewer, state), [], state, [scores_go(viewer)], onwards, on_win)


async def _show(viewer: Viewer, value: str) -> Done:
    actor, requests = viewer.actor(), viewer.services.post_requests
    state = await viewer.services.games.look(actor, GameSlot(Mode.SOLO, viewer.player_id))
    if state.id != number_in(value) or not state.has_won:
        return Done(say("The board had changed elsewhere, so that did not count."))
    if await requests.exists(actor.player_id, WIN, state.id):
        raise Refusal(WatchReason.SHOWN)
    viewer.require_guild()
    await viewer.access.check_post(actor)
    await requests.add(actor, WIN, state.id)
    return Done(say("It will be posted in a moment."))


ACTIONS: Actions = {"show": _show}
