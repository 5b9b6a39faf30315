"""Today's daily, and sharing it."""

from functools import partial

from bot.common.errors import Refusal
from bot.features.daily.errors import DailyReason
from bot.features.daily.models import DAILY_SHARE, DailyResult
from bot.features.daily.text import next_daily, par_lines
from bot.game.ladders import Ladder
from bot.game.state import GameState
from bot.game.text import tallied
from bot.i18n.markup import plain
from bot.i18n.text import date_of, say
from bot.render.share import share_emoji
from bot.web.protocol import Json
from bot.web.screens import game, rankings
from bot.web.screens.screen import (
    Actions,
    Done,
    Screen,
    button,
    buttons,
    deadline,
    link,
    number_in,
    text,
)
from bot.web.viewer import Viewer


async def _sharing(viewer: Viewer, day: int) -> list[Json]:
    share = await viewer.services.daily.share(viewer.actor(), day)
    result = tallied(share.rules, share.result.score)
    if not share.is_finished:
        result += f" · {say('unfinished')}"
    headline = f"2048 · {date_of(day)} · {result}"
    copied = "\n".join([headline, *par_lines(share.result), share_emoji(share.empty_cells)])
    ways: list[Json] = [{"label": say("Share"), "copy": copied, "strong": True}]
    if (guild := viewer.guild) and await viewer.can_be_posted_for():
        # Translators: a button. {channel} is a channel's name.
        named = say("Post in #{channel}", channel=plain(guild.channel_name))
        label = named if guild.channel_name else say("Post in the channel")
        ways.append(button(label, "share", day))
    return ways


async def _onwards(viewer: Viewer, state: GameState) -> list[Json]:
    can_share = state.moves and isinstance(state.result, DailyResult)
    sharing = await _sharing(viewer, state.slot.scope) if can_share else []
    if state.is_closed:
        return [text(next_daily(state)), buttons(link(say("Play"), "daily", strong=True), *sharing)]
    own_game = link(say("Own game"), "game")
    top = await rankings.top_five(viewer, Ladder.DAILY)
    return [text(next_daily(state)), buttons(*sharing, own_game), *top]


async def screen(viewer: Viewer, _: str) -> Screen:
    actor, services = viewer.actor(), viewer.services
    state = await services.games.look(actor, await services.daily.enter(actor))
    about = [f"{date_of(state.slot.scope)} · {deadline(state.closes_at or 0)}"]
    if state.slot.mode.terms.ladders:
        about.append(game.scores_go(viewer))
    return Screen(
        "daily", game.title_of(viewer, state), [], state, about, partial(_onwards, viewer)
    )


async def _post(viewer: Viewer, value: str) -> Done:
    actor, day, services = viewer.actor(), number_in(value), viewer.services
    await services.daily.share(actor, day)
    viewer.require_guild()
    if await services.daily.has_shared(actor, day):
        raise Refusal(DailyReason.SHARED)
    await viewer.access.check_post(actor)
    await services.post_requests.add(actor, DAILY_SHARE, day)
    return Done(say("It will be posted in a moment."))


ACTIONS: Actions = {"share": _post}
