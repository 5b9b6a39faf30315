"""The server's event: a game while one is running, and otherwise who won the last."""

from bot.features.events.text import who_won
from bot.game.ladders import Ladder
from bot.game.state import GameState
from bot.i18n.markup import plain
from bot.i18n.text import date_at, say
from bot.web.protocol import Json
from bot.web.screens import game, rankings, settings
from bot.web.screens.screen import Screen, buttons, deadline, item, link, text
from bot.web.viewer import Viewer


async def _past(viewer: Viewer, guild_id: int) -> Screen:
    blocks = [
        item(f"**{plain(event.name)}** · {date_at(event.ends_at)}", who_won(ranking))
        for event, ranking in await viewer.services.events.past_winners(guild_id)
    ]
    how = text(say("Anyone with Manage Server can start one with `/event`."), "small")
    return Screen(
        "event", say("No event is running"), [*await settings.guild_menu(viewer), *blocks, how]
    )


async def screen(viewer: Viewer, _: str) -> Screen:
    actor, guild, events = viewer.actor(), viewer.require_guild(), viewer.services.events
    event = await events.latest(guild.id)
    if event is None or not event.is_running(actor.time):
        return await _past(viewer, guild.id)

    async def onwards(state: GameState) -> list[Json]:
        found = await events.standings(viewer.actor(), event)
        top = rankings.standings(Ladder.EVENT, found.ranking.top[: rankings.TOP], found.own)
        own_game = link(say("Own game"), "game")
        return [buttons(None if state.is_closed else game.again(state), own_game), top]

    state = await viewer.services.games.open(actor, await events.enter(actor, event.id))
    about = [deadline(event.ends_at), game.scores_go(viewer)]
    return Screen("event", plain(event.name), [], state, about, onwards)
