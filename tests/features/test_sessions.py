"""Links, keys and how long they last, on both databases."""

import time

import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.service import LINK_MINUTES, Site
from bot.features.sessions.store import MOST_KEPT
from bot.game.models import GameSlot
from bot.game.modes import Mode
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


async def token_for(services, guild_id=10):
    session = await services.sessions.begin(actor(guild_id=guild_id), solo(1), "de")
    return session, (await services.sessions.link(session)).partition("#")[2]


async def refusal(services, *tokens):
    with pytest.raises(Refusal) as refused:
        await services.sessions.enter(tokens)
    return refused.value.reason


@pytest.mark.parametrize("guild_id", [10, None])
async def test_a_link_lasts_a_quarter_of_an_hour_and_its_key_a_day(database, services, guild_id):
    session, token = await token_for(services, guild_id)
    key = await services.sessions.key(session)
    for secret, life in ((token, LINK_MINUTES * 60), (key, DAY)):
        assert await started(database, NOON + life - 60).sessions.enter([secret]) == session
        assert await refusal(started(database, NOON + life + 60), secret) is WebReason.EXPIRED
    assert await started(database, NOON + DAY // 2).sessions.enter([token, key]) == session


async def test_no_character_of_a_token_can_be_changed(services):
    session, token = await token_for(services)
    for place, character in enumerate(token):
        changed = token[:place] + ("2" if character == "1" else "1") + token[place + 1 :]
        assert await refusal(services, changed) is WebReason.BAD_LINK
    assert await refusal(services, token[:-1], "") is WebReason.BAD_LINK
    assert await services.sessions.enter([token + ")."]) == session


async def test_another_installs_token_is_not_valid(database, services):
    _, token = await token_for(services)
    await database.fetch("DELETE FROM meta")
    assert await refusal(started(database, NOON), token) is WebReason.BAD_LINK


@pytest.mark.parametrize("mode", Mode)
async def test_a_session_is_for_ones_own_game_in_a_mode_that_allows_it(services, mode):
    for slot in [GameSlot(mode, 2), *([] if mode.terms.web else [GameSlot(mode, 1)])]:
        with pytest.raises(Refusal):
            await services.sessions.begin(actor(), slot, "en")


async def test_only_a_players_newest_links_are_kept(services):
    tokens = [(await token_for(services))[1] for _ in range(MOST_KEPT + 1)]
    assert await refusal(services, tokens[0]) is WebReason.ENDED
    assert await services.sessions.enter([tokens[1]])


async def test_a_session_ends_and_is_deleted_after_a_day(database, services):
    session, _ = await token_for(services)
    assert session.id in await services.sessions.versions([session.id, session.id])
    assert await started(database, NOON + DAY + 60).sessions.versions([session.id]) == {}
    for now, left in ((NOON + DAY - 3600, 1), (NOON + DAY + 3600, 0)):
        await services.scheduler.tick(now)
        assert len(await database.fetch("SELECT * FROM sittings")) == left


async def test_a_session_is_exported_and_erased(database, services):
    _, token = await token_for(services)
    (row,) = (await exported(services, actor()))["sittings"]
    assert (row["name"], row["locale"]) == ("player1", "de")
    await services.privacy.erase(actor(1))
    assert await refusal(services, token) is WebReason.ENDED
    # As when a click on the button races the erasure.
    await token_for(services)
    assert not await database.fetch("SELECT * FROM sittings")
