"""Links, keys and how long they last, on both databases."""

import time

import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.service import LINK_MINUTES, Site
from bot.features.sessions.store import MOST_KEPT
from bot.game.models import Seat
from bot.game.modes import Mode
from bot.services import Services
from tests.rig.arrange import NOON, solo, visit
from tests.rig.tables import exported


def started(database, now):
    services = Services(database)
    services.clock.learn(now, time.monotonic())
    services.sittings.site = Site("https://2048.invalid/", has_activity=False)
    return services


@pytest.fixture
async def services(database):
    services = started(database, NOON)
    await services.core.open(visit(), solo(1))
    return services


async def token_for(services, server_id=10):
    sitting = await services.sittings.begin(visit(server_id=server_id), solo(1), "de")
    return sitting, (await services.sittings.link(sitting)).partition("#")[2]


async def refusal(services, *tokens):
    with pytest.raises(Refusal) as refused:
        await services.sittings.enter(tokens)
    return refused.value.reason


@pytest.mark.parametrize("server_id", [10, None])
async def test_a_link_lasts_a_quarter_of_an_hour_and_its_key_a_day(database, services, server_id):
    sitting, token = await token_for(services, server_id)
    key = await services.sittings.key(sitting)
    for secret, life in ((token, LINK_MINUTES * 60), (key, DAY)):
        assert await started(database, NOON + life - 60).sittings.enter([secret]) == sitting
        assert await refusal(started(database, NOON + life + 60), secret) is WebReason.EXPIRED
    assert await started(database, NOON + DAY // 2).sittings.enter([token, key]) == sitting


async def test_no_character_of_a_token_can_be_changed(services):
    sitting, token = await token_for(services)
    for place, character in enumerate(token):
        changed = token[:place] + ("2" if character == "1" else "1") + token[place + 1 :]
        assert await refusal(services, changed) is WebReason.BAD_LINK
    assert await refusal(services, token[:-1], "") is WebReason.BAD_LINK
    assert await services.sittings.enter([token + ")."]) == sitting


async def test_another_installs_token_is_not_valid(database, services):
    _, token = await token_for(services)
    await database.fetch("DELETE FROM meta")
    assert await refusal(started(database, NOON), token) is WebReason.BAD_LINK


@pytest.mark.parametrize("mode", Mode)
async def test_a_sitting_is_for_ones_own_game_in_a_mode_that_allows_it(services, mode):
    for seat in [Seat(mode, 2), *([] if mode.terms.web else [Seat(mode, 1)])]:
        with pytest.raises(Refusal):
            await services.sittings.begin(visit(), seat, "en")


async def test_only_a_players_newest_links_are_kept(services):
    tokens = [(await token_for(services))[1] for _ in range(MOST_KEPT + 1)]
    assert await refusal(services, tokens[0]) is WebReason.ENDED
    assert await services.sittings.enter([tokens[1]])


async def test_a_sitting_ends_and_is_deleted_after_a_day(database, services):
    sitting, _ = await token_for(services)
    assert sitting.id in await services.sittings.pulses([sitting.id, sitting.id])
    assert await started(database, NOON + DAY + 60).sittings.pulses([sitting.id]) == {}
    for now, left in ((NOON + DAY - 3600, 1), (NOON + DAY + 3600, 0)):
        await services.scheduler.tick(now)
        assert len(await database.fetch("SELECT * FROM sittings")) == left


async def test_a_sitting_is_exported_and_erased(database, services):
    _, token = await token_for(services)
    (row,) = (await exported(services, visit()))["sittings"]
    assert (row["name"], row["locale"]) == ("player1", "de")
    await services.privacy.erase(visit(1))
    assert await refusal(services, token) is WebReason.ENDED
    # As when a click on the button races the erasure.
    await token_for(services)
    assert not await database.fetch("SELECT * FROM sittings")
