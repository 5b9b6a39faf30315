"""Links, keys and how long they last, on both databases."""

import asyncio
import time
from unittest.mock import ANY

import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.service import LINK_MINUTES, Site
from bot.features.sessions.store import MOST_KEPT
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.requests import Action, PlayRequest
from bot.services import Services
from tests.rig.arrange import NOON, actor, solo
from tests.rig.tables import exported


def started(database, now):
    services = Services(database)
    services.clock.learn(now, time.monotonic())
    services.sessions.site = Site("https://2048.invalid/", has_activity=False)
    return services


@pytest.fixture
async def services(database):
    services = started(database, NOON)
    await services.games.open(actor(), solo(1))
    return services


async def token_for(services, guild_id=10, player_id=1):
    who = actor(player_id, guild_id=guild_id)
    return (await services.sessions.link(who, solo(player_id), "de")).partition("#")[2]


def enter(services, token="", key="", claimant="one"):
    return services.sessions.enter(key, token, claimant, "Chrome")


async def refusal(*given, **named):
    with pytest.raises(Refusal) as refused:
        await enter(*given, **named)
    return refused.value.reason


@pytest.mark.parametrize("guild_id", [10, None])
async def test_a_link_lasts_a_quarter_of_an_hour(database, services, guild_id):
    token, life = await token_for(services, guild_id), LINK_MINUTES * 60
    assert await refusal(started(database, NOON + life + 60), token) is WebReason.EXPIRED
    browser, _, link = await enter(started(database, NOON + life - 60), token)
    assert (browser.guild_id, browser.locale, link.slot) == (guild_id, "de", solo(1))


async def test_of_browsers_that_race_for_a_link_one_gets_in(services):
    token = await token_for(services)
    tries = (enter(services, token, claimant=name) for name in "abcd")
    ends = await asyncio.gather(*tries, return_exceptions=True)
    assert [getattr(end, "reason", None) for end in ends].count(WebReason.USED) == 3
    assert len(await services.sessions.browsers(1)) == 1


async def test_the_same_browser_may_open_it_again_with_or_without_its_key(database, services):
    token = await token_for(services)
    first = await enter(services, token)
    again = await enter(services, token)
    assert (again.browser, again.key, again.link.slot) == (first.browser, first.key, solo(1))
    later = started(database, NOON + 2 * DAY)
    await later.scheduler.tick(NOON + 2 * DAY)
    assert (await enter(later, token, first.key)).browser.id == first.browser.id


async def test_a_browser_stays_in_for_30_days_from_its_last_use(database, services):
    key = (await enter(services, await token_for(services))).key
    for days in (29, 58):
        assert await started(database, NOON + days * DAY).sessions.use(key)
    late = started(database, NOON + 88 * DAY + 60)
    assert await refusal(late, key=key) is WebReason.SIGNED_OUT
    await late.scheduler.tick(NOON + 88 * DAY + 60)
    assert not await database.fetch("SELECT id FROM browsers UNION SELECT id FROM sittings")


async def test_over_plain_http_it_is_one_day_however_it_is_used(database, services):
    services.sessions.site = Site("http://2048.invalid/", is_plain=True)
    key = (await enter(services, await token_for(services))).key
    assert await started(database, NOON + DAY - 60).sessions.use(key)
    late = started(database, NOON + DAY + 60)
    assert await refusal(late, key=key) is WebReason.SIGNED_OUT
    assert await late.sessions.browsers(1) == []


async def test_a_new_link_moves_a_browser_and_another_players_replaces_it(services):
    first = await enter(services, await token_for(services))
    second = await enter(services, await token_for(services, 11), first.key)
    assert (second.browser.id, second.browser.guild_id) == (first.browser.id, 11)
    await services.games.open(actor(2), solo(2))
    used, fresh = [await token_for(services, player_id=2) for _ in range(2)]
    await enter(services, used, claimant="theirs")
    assert await refusal(services, used, first.key) is WebReason.USED
    assert (await enter(services, fresh, first.key)).browser.player_id == 2
    assert await services.sessions.browsers(1) == []


async def test_no_character_can_be_changed_and_a_link_is_no_key(services):
    token = await token_for(services)
    for place, character in enumerate(token):
        changed = token[:place] + ("2" if character == "1" else "1") + token[place + 1 :]
        assert await refusal(services, changed) is WebReason.BAD_LINK
    key = (await enter(services, token + ").")).key
    assert await refusal(services, key=token) is WebReason.SIGNED_OUT
    assert await refusal(services, key) is WebReason.EXPIRED


async def test_another_installs_token_is_not_valid(database, services):
    token = await token_for(services)
    await database.fetch("DELETE FROM meta")
    assert await refusal(started(database, NOON), token) is WebReason.BAD_LINK


@pytest.mark.parametrize("mode", Mode)
async def test_a_link_is_for_ones_own_game_in_a_mode_that_allows_it(services, mode):
    for slot in [GameSlot(mode, 2), *([] if mode.terms.web else [GameSlot(mode, 1)])]:
        with pytest.raises(Refusal):
            await services.sessions.link(actor(), slot, "en")


async def test_only_a_players_newest_links_and_browsers_are_kept(services):
    tokens = [await token_for(services) for _ in range(MOST_KEPT + 1)]
    assert await refusal(services, tokens[0]) is WebReason.EXPIRED
    for token in tokens[1:]:
        await enter(services, token)
    launched = await services.sessions.launch(actor(), "en", "i-1", "Discord")
    browsers = await services.sessions.browsers(1)
    assert len(browsers) == MOST_KEPT and launched.browser in browsers


async def test_nobody_signs_out_anothers_browser(services):
    one, two = [(await enter(services, await token_for(services))).browser for _ in range(2)]
    await services.sessions.sign_out(2, one.id)
    await services.sessions.sign_out(1, two.id)
    assert list(await services.sessions.choices([one.id, two.id])) == [one.id]


async def test_a_press_is_noted_only_with_its_move(services):
    browser, key, link = await enter(services, await token_for(services))
    slot = link.slot
    state = await services.games.look(actor(), slot)
    for number in (1, 2):
        move = PlayRequest(
            actor(), slot, Action.MOVE, state.stamp, [next(state.board.legal_moves())]
        )
        move.receipt = services.sessions.receipt(browser, 7, number)
        moved = await services.games.play(move)
    assert (await services.sessions.use(key)).press == (7, 1, moved.stamp)
    assert (await services.sessions.versions([moved.id]))[moved.id].revision == 1


async def test_a_server_keeps_the_channel_where_the_player_began(services):
    note = services.used_guilds.note
    await note(actor(2), "Club", "chat")
    assert await services.used_guilds.of(2) == {} and services.used_guilds.is_due(actor(2))
    for channel, begins, kept in ((5, False, 5), (6, False, 5), (7, True, 7)):
        await note(actor()._replace(channel_id=channel), "Club", "chat", begins=begins)
        assert [each.channel_id for each in (await services.used_guilds.of(1)).values()] == [kept]
    assert not services.used_guilds.is_due(actor())


async def test_all_of_it_is_exported_and_erased(database, services):
    key = (await enter(services, await token_for(services))).key
    await services.used_guilds.note(actor(), "Club", "chat")
    for asking in (first := actor(), actor()):
        await services.post_requests.add(asking, "kind", 5)
    assert await services.post_requests.find(first.id) == (first._replace(time=ANY), 5)
    data, tables = (
        await exported(services, actor()),
        ("sittings", "browsers", "used_servers", "post_requests"),
    )
    assert [len(data[table]) for table in tables] == [1] * 4 and key not in str(data)
    await services.privacy.erase(actor(1))
    assert await refusal(services, key=key) is WebReason.SIGNED_OUT
    assert not any([await database.fetch(f"SELECT * FROM {table}") for table in tables])
