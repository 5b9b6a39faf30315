"""The player's own game."""

from bot.game.ladders import Ladder
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.web.screens import rankings
from bot.web.screens.screen import Json, Screen, buttons, link
from bot.web.viewer import Viewer


def title_of(viewer: Viewer, state: GameState) -> str:
    return say(state.text.title, name=plain(viewer.actor().name))


def scores_go(viewer: Viewer) -> str:
    if viewer.guild is None:
        return say("Scores go to no server")
    return say("Scores go to: {server}", server=plain(viewer.name_of(viewer.guild)))


def new_game() -> Json:
    return {"label": say("New game"), "command": "again", "strong": True}


async def screen(viewer: Viewer, _: str) -> Screen:
    async def onwards(state: GameState) -> list[Json]:
        top = await rankings.top_five(viewer, Ladder.of_size(state.board.size))
        return [buttons(new_game(), link(say("Daily"), "daily")), *top]

    state = await viewer.services.games.open(viewer.actor(), GameSlot(Mode.SOLO, viewer.player_id))
    return Screen("game", title_of(viewer, state), [], state, [scores_go(viewer)], onwards)
