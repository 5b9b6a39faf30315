"""A server's events, results and faults, on both databases."""

import asyncio

import pytest

from bot.common.clock import DAY, HOUR
from bot.common.errors import Refusal
from bot.features.events.errors import EventReason
from bot.features.events.models import EVENT_END, EVENT_START
from bot.game import guild_store
from bot.game import store as games
from bot.game.guild_models import CHAMPION, RECORD, Fault
from bot.game.ladders import Ladder
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig.arrange import LAST_MOVE, NOON, actor, game_at, move, put_game, reset, saved_at, solo
from tests.rig.servers import ranked

SERVER = actor().guild_id
TODAY = NOON // DAY


async def test_of_two_events_started_at_once_one_is_refused(services):
    starts = [services.events.start(actor(), name, HOUR) for name in "AB"]
    outcomes = await asyncio.gather(*starts, return_exceptions=True)
    refusals = [outcome.reason for outcome in outcomes if isinstance(outcome, Refusal)]
    assert refusals == [EventReason.RUNNING]
    assert len(await services.outbox.due(EVENT_START, NOON, 10)) == 1


@pytest.mark.parametrize(
    ("name", "seconds"), [("x" * 51, HOUR), ("Cup", HOUR - 1), ("Cup", 30 * DAY + 1)]
)
async def test_an_event_past_a_limit_is_refused(services, name, seconds):
    with pytest.raises(Refusal):
        await services.events.start(actor(), name, seconds)


async def test_an_event_is_out_of_another_servers_reach(services):
    event = await services.events.start(actor(), "Cup", HOUR)
    stranger = actor(guild_id=SERVER + 1)
    with pytest.raises(Refusal):
        await services.games.open(stranger, GameSlot(Mode.EVENT, 1, event.id))
    with pytest.raises(Refusal):
        await services.events.end(stranger, event.id)


async def test_a_game_dealt_during_an_early_end_is_closed_before_the_result(services, database):
    event = await services.events.start(actor(), "Cup", HOUR)
    slot, late_seat = (GameSlot(Mode.EVENT, player_id, event.id) for player_id in (1, 2))
    await services.games.open(actor(), slot)
    late = (await saved_at(database, slot))._replace(id=5, slot=late_seat)
    await services.events.end(actor(time=NOON + 5), event.id)
    await database.commit(games.insert(late, NOON + 5))
    assert len(await services.outbox.due(EVENT_END, NOON + 5, 10)) == 1
    await services.events.conclude(await services.events.find(event.id))
    assert [(await saved_at(database, each)).closes_at for each in (slot, late_seat)] == [
        NOON + 5
    ] * 2


async def test_the_streak_runs_back_to_the_first_day_that_nobody_played_here(services, database):
    await services.guilds.choose_channel(actor(time=NOON - DAY), "en-US", 5)
    for days_ago in (0, 1, 2, 3, 5):
        await database.commit(*ranked(SERVER, Ladder.DAILY.on(TODAY - days_ago), days_ago + 1, 9))
    await database.commit(*ranked(SERVER + 1, Ladder.DAILY.on(TODAY - 4), 1, 9))
    daily = (await services.mornings.news(await services.guilds.settings(SERVER), TODAY)).daily
    assert (daily.day, daily.streak, daily.ranking.players) == (TODAY - 1, 3, 1)


async def test_only_refusals_in_a_row_of_the_chosen_channel_count(services):
    async def after(*faults):
        for fault in faults:
            await services.guilds.note_post(await services.guilds.settings(SERVER), fault)
        return (await services.guilds.settings(SERVER)).posts_to

    await services.guilds.choose_channel(actor(), "en-US", 5)
    before = await services.guilds.settings(SERVER)
    assert await after(Fault.REFUSED, Fault.FORBIDDEN, None, Fault.REFUSED, Fault.REFUSED) == 5
    assert await after(Fault.REFUSED) is None
    await services.guilds.choose_channel(actor(), "en-US", 6)
    await services.guilds.note_post(before, Fault.GONE)
    assert await after() == 6


async def test_a_champion_whose_role_cannot_be_taken_is_kept_until_erased(services, database):
    await services.games.open(actor(7), GameSlot(Mode.SOLO, 7))
    await services.guilds.choose_role(actor(), "en-US", 5)
    await database.commit(*ranked(SERVER, Ladder.WEEK.on(TODAY - 7), 7, 2048))
    server = await services.guilds.settings(SERVER)
    await services.champions.note_given(server, await services.champions.rightful(server, NOON))
    await reset(services, actor(guild_id=SERVER))
    await services.champions.note_fault(server, Fault.FORBIDDEN)
    assert (await guild_store.load(database, SERVER)).given.player_id == 7
    await services.privacy.erase(actor(7))
    await services.champions.note_fault(server, Fault.FORBIDDEN)
    assert (await guild_store.load(database, SERVER)).given is None


async def test_a_change_made_while_the_role_is_being_moved_is_not_lost(services):
    await services.guilds.choose_role(actor(), "en-US", 5)
    (moving,) = await services.outbox.due(CHAMPION, NOON, 10)
    async with services.outbox.delivering(moving, NOON):
        await services.guilds.choose_role(actor(), "en-US", 6)
    assert await services.outbox.due(CHAMPION, NOON, 10) == [moving]
    async with services.outbox.delivering(moving, NOON) as is_ours:
        assert is_ours
    assert await services.outbox.due(CHAMPION, NOON + DAY, 10) == []


async def test_what_a_database_cannot_hold_is_left_out_of_an_events_name(services):
    await services.events.start(actor(), "Winter\0Cup 🏆\ud83c", HOUR)
    assert (await services.events.latest(SERVER)).name == "Winter Cup 🏆"


async def test_a_record_is_news_only_after_its_game_and_until_it_is_posted(services, database):
    await services.guilds.choose_records(actor(), "en", are_posted=True)
    await put_game(database, solo(1), game_at(LAST_MOVE, score=700))
    await move(services, solo(1), "L")
    assert await services.records.unposted(10, NOON) is None
    await services.records.queue(NOON + 60)
    assert len(await services.outbox.due(RECORD, NOON + 60, 5)) == 1
    await services.records.note_posted(await services.records.unposted(10, NOON + 60))
    assert await services.records.unposted(10, NOON + 60) is None
