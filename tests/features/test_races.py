import asyncio
import pickle
from io import BytesIO

import pytest
from PIL import Image

from bot.common.clock import TOKEN_SECONDS
from bot.common.errors import Refusal
from bot.db.database import Statement
from bot.engine.rules import Rules
from bot.features.races import store
from bot.features.races.models import (
    COUNTDOWN_SECONDS,
    LOBBY_SECONDS,
    MINUTES,
    MOST_RACERS,
    Phase,
    RaceCard,
)
from bot.game.ladders import Ladder
from bot.game.requests import Action, PlayRequest
from bot.game.state import Control
from tests.rig.arrange import LAST_MOVE, NOON, actor, move, press
from tests.rig.races import near_the_finish, race_slot, set_board
from tests.rig.tables import dump, exported

OPEN = NOON + COUNTDOWN_SECONDS


async def lobby(services, players=2, rules=Rules.TO_512):
    race, _ = await services.races.begin(actor(1), rules)
    for player in range(2, players + 1):
        await services.races.join(actor(player), race.id)
    return race.id


async def running(services, players=2, rules=Rules.TO_512):
    race_id = await lobby(services, players, rules)
    await services.races.start(actor(1), race_id)
    enter = services.races.enter
    return race_id, [await enter(actor(n, OPEN), race_id) for n in range(1, players + 1)]


async def finish(services, database, slot, seconds, points=0):
    await near_the_finish(database, slot, points)
    return await move(services, slot, "L", time=OPEN + seconds)


async def wins(services, time=OPEN + 3600):
    page = await services.leaderboard.page(actor(time=time), 10, Ladder.RACES, 0)
    return {standing.player_id: standing.score for standing in page.standings}


def test_every_race_ends_while_its_card_can_be_edited():
    assert LOBBY_SECONDS + COUNTDOWN_SECONDS + 60 * max(MINUTES.values()) + 30 < TOKEN_SECONDS


async def test_there_is_no_tile_and_no_move_before_the_start(services, database):
    races, race_id = services.races, await lobby(services)
    await races.start(actor(1), race_id)
    with pytest.raises(Refusal, match="not started"):
        await races.enter(actor(1, OPEN - 1), race_id)
    with pytest.raises(Refusal, match="not started"):
        await services.games.open(actor(1, OPEN - 1), race_slot(1, race_id))
    with pytest.raises(Refusal):
        await move(services, race_slot(1, race_id), "L", time=OPEN - 1)
    assert (await dump(database))["games"] == []
    for late in (races.enter, races.join):
        with pytest.raises(Refusal, match="without you"):
            await late(actor(3, OPEN), race_id)


async def test_racers_get_the_same_tiles_and_no_help(services):
    race_id, slots = await running(services)
    for way in "LDRULDRU":
        one, other = [await move(services, slot, way, time=OPEN) for slot in slots]
        assert one.board == other.board
    assert one.allowed == {Control.MOVE}
    assert (await press(services, slots[0], Action.UNDO, time=OPEN)).moves == one.moves
    for action, ways in ((Action.HINT, ""), (Action.MOVE, "LD"), (Action.START_OVER, "")):
        with pytest.raises(Refusal):
            await press(services, slots[0], action, ways, time=OPEN)
    race = await services.races.scoreboard(race_id, OPEN)
    assert [(racer.place, racer.board) for racer in race.racers] == [(1, one.board)] * 2


async def test_a_channel_has_one_race_of_at_most_25_across_processes(services, twin):
    both = (services.races, twin.races)
    begun = await asyncio.gather(*(races.begin(actor(1), Rules.TO_256) for races in both))
    assert sorted(is_new for _, is_new in begun) == [False, True]
    race_id = begun[0][0].id
    joins = (both[n % 2].join(actor(n // 2), race_id) for n in range(4, 64))
    answers = await asyncio.gather(*joins, return_exceptions=True)
    assert {str(each) for each in answers if isinstance(each, Exception)} == {"This race is full."}
    assert len((await services.races.scoreboard(race_id, NOON)).racers) == MOST_RACERS


@pytest.mark.parametrize(("players", "phase"), [(1, Phase.LAPSED), (2, Phase.RUNNING)])
async def test_a_lobby_that_is_left_alone_starts_or_lapses(services, players, phase):
    race_id, later = await lobby(services, players), OPEN + LOBBY_SECONDS
    assert (await services.races.start(actor(1, later), race_id)).phase(later) is phase
    _, is_new = await services.races.begin(actor(3, later), Rules.TO_256)
    assert is_new == (phase is Phase.LAPSED)


async def test_only_the_host_starts_or_cancels_and_not_in_mid_race(services):
    races, race_id = services.races, await lobby(services)
    for act in (races.start, races.cancel):
        with pytest.raises(Refusal, match="Only the player"):
            await act(actor(2), race_id)
    await races.start(actor(1), race_id)
    assert (await races.start(actor(1, NOON + 1), race_id)).opens_at == OPEN
    with pytest.raises(Refusal, match="under way"):
        await races.cancel(actor(1, OPEN), race_id)
    assert (await races.cancel(actor(1, OPEN - 1), race_id)).phase(OPEN) is Phase.CANCELLED


async def test_a_race_is_joined_only_in_its_server(services):
    races, race_id = services.races, await lobby(services)
    assert [race.id for race in await races.open_races()] == [race_id]
    for guild_id in (11, None):
        with pytest.raises(Refusal):
            await races.join(actor(3, guild_id=guild_id), race_id)


async def test_the_first_finish_leaves_the_others_a_minute(services, database):
    race_id, slots = await running(services, 3)
    state = await finish(services, database, slots[1], 30)
    assert state.has_ended and not state.allowed
    assert (await move(services, slots[1], "R", time=OPEN + 31)).moves == state.moves
    await finish(services, database, slots[0], 89)
    assert (await finish(services, database, slots[2], 90)).moves == 0
    assert await wins(services) == {2: 1}
    race = await services.races.scoreboard(race_id, OPEN + 3600)
    times = [(racer.player_id, racer.tenths and racer.tenths // 10) for racer in race.racers]
    assert times == [(2, 30), (1, 89), (3, None)]
    (record,) = (await services.stats.record(actor(), 2)).races
    assert (record.played, record.won, record.best_tenths) == (1, 1, race.racers[0].tenths)
    leaders, gif = await services.races.replay(race)
    assert leaders == list(race.racers[:2]) and Image.open(BytesIO(gif)).n_frames > 1


async def test_finishes_in_two_processes_count_one_win(services, twin, database):
    _, slots = await running(services)
    for slot in slots:
        await near_the_finish(database, slot, 0)
    await asyncio.gather(
        move(services, slots[0], "L", time=OPEN + 21), move(twin, slots[1], "L", time=OPEN + 20)
    )
    assert await asyncio.gather(wins(services), wins(twin)) == [{2: 1}] * 2


async def test_a_race_opens_beside_a_rivals_game_only_once_it_has_ended(services):
    race_id, slots = await running(services)
    for slot in slots:
        for way in "LDRU":
            await move(services, slot, way, time=OPEN)
    game_id = await services.coach.past_games.in_challenge(actor(1), slots[0].mode, race_id)
    with pytest.raises(Refusal, match="still open"):
        await services.coach.reviews.open(actor(1, OPEN), game_id)
    analysis = await services.coach.reviews.open(actor(1, OPEN + 3600), game_id)
    assert analysis.is_graded and analysis.rival.name == "player2"
    assert analysis.rival.played.boards == analysis.played.boards


async def test_nobody_wins_a_time_trial_or_a_race_that_nobody_finishes(services, database):
    _, (slot,) = await running(services, 1)
    assert (await finish(services, database, slot, 20)).result.is_settled
    _, slots = await running(services)
    await move(services, slots[0], "L", time=OPEN)
    assert await wins(services) == {}


async def test_a_stuck_board_goes_again_from_the_same_start(services, database):
    race_id, (slot, _) = await running(services)
    start = (await services.games.look(actor(1, OPEN), slot)).board
    await set_board(database, slot, LAST_MOVE)
    assert (await move(services, slot, "L", time=OPEN + 5)).allowed == {Control.RESTART}
    assert (await press(services, slot, Action.ASK_RESTART, time=OPEN + 6)).board == start
    state = await finish(services, database, slot, 40)
    assert state.result.racer(1).tenths // 10 == 40
    with pytest.raises(Refusal, match="only if it gets stuck"):
        await services.games.play(
            PlayRequest(actor(1, OPEN + 41), slot, Action.START_OVER, state.stamp)
        )
    seed = await store.seed(database, race_id)
    assert seed.hex() not in str(await exported(services, actor(1, OPEN + 99)))
    assert seed not in pickle.dumps(state)


async def test_a_race_for_points_is_secret_and_gives_speed_nothing(services, database):
    race_id, slots = await running(services, 3, Rules.CLEAR_BOARD)
    state = await finish(services, database, slots[0], 10, points=700)
    assert [racer.board for racer in state.result.racers] == [None] * 3
    await finish(services, database, slots[1], 179, points=700)
    race = await services.races.scoreboard(race_id, OPEN + 180)
    assert [racer.place for racer in race.racers] == [1, 1, 3]
    assert all(racer.board for racer in race.racers)
    assert await wins(services) == {1: 1, 2: 1}


async def test_a_ban_takes_a_racer_out_and_a_removal_takes_their_win(services, database):
    race_id, slots = await running(services, 3)
    await services.leaderboard.ban(actor(9, OPEN), 10, 1)
    with pytest.raises(Refusal, match="banned"):
        await move(services, slots[0], "L", time=OPEN)
    await near_the_finish(database, slots[0])
    await move(services, slots[0], "L", time=OPEN + 1, guild_id=11)
    await finish(services, database, slots[1], 5)
    await services.leaderboard.remove(actor(9, OPEN + 6), 10, 2, asked_at=1)
    assert await wins(services) == {}
    race = await services.races.scoreboard(race_id, OPEN + 3600)
    assert [racer.player_id for racer in race.racers] == [2, 3]
    next_race, _ = await services.races.begin(actor(2), Rules.TO_256)
    with pytest.raises(Refusal, match="banned"):
        await services.races.join(actor(1), next_race.id)


async def test_a_race_outlives_an_erase_and_a_damaged_board(services, database):
    race_id, slots = await running(services, 3)
    await services.privacy.erase(actor(1, OPEN))
    await database.commit(Statement("UPDATE games SET state = ?1 WHERE player_id = 3", (b"x",)))
    await finish(services, database, slots[1], 5)
    await services.scheduler.tick(OPEN + 70)
    race = await services.races.scoreboard(race_id, OPEN + 70)
    assert race.is_settled and [racer.player_id for racer in race.racers] == [2, 3]
    assert "player1" not in str(await dump(database))


async def test_a_cards_token_is_never_exported_and_goes_when_it_expires(services, database):
    card = RaceCard(await lobby(services), 10, 77, "en", "a-secret-token")
    await services.races.note_card(card)
    data = await exported(services, actor(1))
    assert data["races"][0]["message_id"] == 77 and card.token not in f"{data} {card}"
    assert await services.races.cards() == [card]
    await services.scheduler.tick(card.expires_at)
    assert card.token not in str(await dump(database))


async def test_a_race_that_is_left_with_nobody_is_erased_too(database, services):
    await lobby(services)
    for player_id, left in ((1, 1), (2, 0)):
        await services.privacy.erase(actor(player_id))
        assert len(await database.fetch("SELECT * FROM races")) == left
