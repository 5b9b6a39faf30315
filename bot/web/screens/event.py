"""The server's event: a game while one is running, or else who won the last, and what is coming."""

from bot.features.calendar.models import Plan
from bot.features.calendar.text import coming_up, details_of, title_of
from bot.features.events.text import who_won
from bot.game.ladders import Ladder
from bot.game.state import GameState
from bot.i18n.markup import from_now, plain
from bot.i18n.text import date_at, say
from bot.web.protocol import Json
from bot.web.screens import game, rankings, settings
from bot.web.screens.screen import Screen, buttons, deadline, item, link, text
from bot.web.viewer import Viewer


def _coming(plans: list[Plan]) -> list[Json]:
    entries = [
        item(f"**{title_of(plan)}** · {from_now(plan.starts_at)}", details_of(plan))
        for plan in plans
    ]
    return [text(coming_up(), "heading"), *entries] if plans else []


async def _past(viewer: Viewer, guild_id: int, plans: list[Plan]) -> Screen:
    blocks = [
        item(f"**{plain(event.name)}** · {date_at(event.ends_at)}", who_won(ranking))
        for event, ranking in await viewer.services.events.past_winners(guild_id)
    ]
    how = text(say("Anyone with Manage Server can start one with `/event`."), "small")
    return Screen(
        "event",
        say("No event is running"),
        [*await settings.guild_menu(viewer), *blocks, *_coming(plans), how],
    )


async def screen(viewer: Viewer, _: str) -> Screen:
    actor, guild, events = viewer.actor(), viewer.require_guild(), viewer.services.events
    event = await events.latest(guild.id)
    plans = await viewer.services.calendar.coming(guild.id)
    if event is None or not event.is_running(actor.time):
        return await _past(viewer, guild.id, plans)

    async def onwards(state: GameState) -> list[Json]:
        found = await events.standings(viewer.actor(), event)
        top = rankings.standings(Ladder.EVENT, found.ranking.top[: rankings.TOP], found.own)
        own_game = link(say("Own game"), "game")
        return [
            buttons(None if state.is_closed else game.again(state), own_game),
            top,
            *_coming(plans),
        ]

    state = await viewer.services.games.open(actor, await events.enter(actor, event.id))
    about = [deadline(event.ends_at), game.scores_go(viewer)]
    # Only the next, as these lines take their room from the board.
    about += [f"{title_of(plan)} · {from_now(plan.starts_at)}" for plan in plans[:1]]
    return Screen("event", plain(event.name), [], state, about, onwards)
