"""Using the calendar, as a manager."""

from bot.common.clock import HOUR
from bot.features.calendar.models import When
from tests.cogs.challenges import now
from tests.cogs.conftest import Chat
from tests.cogs.guilds import catch_up, posts

MONDAY, FRIDAY, SATURDAY = 0, 4, 5


async def _plan(world, manager, label, when, fields):
    """The message that answers."""
    modal = await (await world.command(manager, "event")).press(label)
    weekday, hour, is_weekly = when
    times = {"weekday": [str(weekday)], "hour": [str(hour)], "weekly": [str(int(is_weekly))]}
    return Chat(manager, (await manager.submit_modal(modal, fields | times)).response)


async def plan_event(world, manager, name="Cup", seconds=3 * HOUR, at=(FRIDAY, 20), weekly=False):
    fields = {"name": name, "seconds": [str(seconds)]}
    return await _plan(world, manager, "Plan an event", (*at, weekly), fields)


async def plan_game_night(world, manager, at=(FRIDAY, 20), weekly=False):
    return await _plan(world, manager, "Plan a game night", (*at, weekly), {"goal": ["to-256"]})


async def next_time(world, weekday=FRIDAY, hour=20):
    return When(weekday, hour, False).next_after(await now(world))


async def go_to(world, time):
    await catch_up(world, time - await now(world))


async def from_monday(world):
    """Returns the Friday evening that follows."""
    await go_to(world, await next_time(world, MONDAY, 9))
    return await next_time(world)


def posted(world, channel, words):
    return [post for post in posts(world, channel) if words in post.text]
