import asyncio
import json

import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.db.database import Statement
from bot.engine.board import Direction
from bot.engine.game import Game
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.ladders import Ladder
from bot.game.models import GameSlot, Preferences
from bot.game.modes import Mode
from bot.game.requests import Action, Outcome, PlayRequest
from tests.rig.arrange import (
    NOON,
    SEED,
    actor,
    fill_scores,
    game_at,
    move,
    opened,
    press,
    put_game,
    saved_at,
    solo,
)
from tests.rig.coaching import reviewable
from tests.rig.tables import exported

ADA = solo(1)
LEFT = [Direction.LEFT]
PAIR = "64 64 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


async def test_a_long_game_keeps_its_moves_and_its_undo(services, database):
    expected = Game.new(SEED, 6)
    await put_game(database, ADA, expected)
    for _ in range(3):
        for _ in range(4):
            moves = list(map(Direction, "LDRU" * 12))
            expected = expected.play(moves)
            await move(services, ADA, moves)
        for _ in range(105):
            expected = expected.undo()
            await press(services, ADA, Action.UNDO)
    saved = await saved_at(database, ADA)
    assert (saved.game.board, saved.game.score, saved.undos) == (
        expected.board,
        expected.score,
        300,
    )
    assert (await games.recording(database, saved)).moves == expected.recent
    assert len(saved.game.recent) < 200 < expected.moves


async def test_two_processes_lose_no_move_and_fork_nothing(services, twin, database):
    await put_game(database, ADA, Game.new(SEED, 8))

    async def clicking(through):
        return [await move(through, ADA, [way]) for way in list(Direction) * 15]

    first, second = await asyncio.gather(clicking(services), clicking(twin))
    seen = [view for view in first + second if view.outcome is Outcome.MOVED]
    _, *history = (await games.recording(database, await saved_at(database, ADA))).positions()
    assert sorted((game.moves, game.board.ranks) for game in seen) == [
        (game.moves, game.board.ranks) for game in history
    ]


async def test_two_first_commands_at_once_make_one_game(services, twin):
    turns = await asyncio.gather(*(each.games.open(actor(), ADA) for each in (services, twin) * 3))
    assert len({turn.id for turn in turns}) == 1


async def test_what_no_button_offers_is_refused_all_the_same(services, database):
    daily = await services.daily.enter(actor())
    coop = GameSlot(Mode.COOP, scope=100)
    await services.games.open(actor(), coop)
    await services.games.open(actor(), ADA, size=5)
    for slot in (daily, coop, ADA):
        for way in Direction:
            await move(services, slot, [way], player_id=1)
    before = await database.fetch("SELECT revision FROM games ORDER BY id")
    for slot in (daily, coop):
        assert (await press(services, slot, Action.UNDO, player_id=1)).outcome is Outcome.IGNORED
    for forged in (
        move(services, ADA, LEFT, player_id=2),
        move(services, coop, LEFT, player_id=1, channel_id=101),
        move(services, coop, LEFT * 2, player_id=1),
        press(services, coop, Action.START_OVER, size=4, player_id=1),
        press(services, daily, Action.START_OVER, size=4),
        press(services, ADA, Action.START_OVER, size=9),
        services.games.play(PlayRequest(actor(), daily, Action.REPLACE)),
        press(services, daily, Action.HINT),
        press(services, ADA, Action.HINT),
        services.daily.sharing(actor(), daily.scope).__aenter__(),
        services.coach.replays.keep(actor(), (await saved_at(database, daily)).id),
        services.coach.reviews.open(actor(), (await saved_at(database, daily)).id),
    ):
        with pytest.raises(Refusal):
            await forged
    await services.games.play(PlayRequest(actor(), ADA, Action.REPLACE))
    assert await database.fetch("SELECT revision FROM games ORDER BY id") == before


async def test_an_unreadable_game_is_set_aside_and_still_exported(services, database):
    await put_game(database, ADA, game_at(PAIR, score=40, moves=5))
    await database.commit(Statement("UPDATE games SET state = ?1", [b"rubbish"]))
    with pytest.raises(UnreadableGame):
        await services.games.open(actor(), ADA)
    assert (await services.games.play(PlayRequest(actor(), ADA, Action.REPLACE))).best == 40
    assert await reviewable(services.coach, actor()) == []
    played = (await exported(services, actor()))["games"]
    assert sorted(game["damaged"] for game in played) == [0, 1]


async def test_places_agree_with_pages_through_ties(services, database):
    await fill_scores(database, 10, [(player, 100 * (player % 3)) for player in range(1, 26)])
    pages = [await services.leaderboard.page(actor(), 10, Ladder.BEST, n) for n in range(3)]
    listed = [standing for page in pages for standing in page.standings]
    assert [s.player_id for s in listed] == sorted(range(1, 26), key=lambda p: -(p % 3))
    for standing in listed:
        page = await services.leaderboard.page(actor(standing.player_id), 10, Ladder.BEST, 2**62)
        assert (page.own, page.number) == (standing, 0)


async def test_a_rename_shows_without_a_new_best(services, database):
    await put_game(database, ADA, game_at(PAIR))
    await move(services, ADA, LEFT)
    await press(services, ADA, Action.UNDO)
    await move(services, ADA, LEFT, name="Ada ?1 $2 🎲")
    page = await services.leaderboard.page(actor(), 10, Ladder.BEST, 0)
    assert page.own == (1, 1, "Ada ?1 $2 🎲", 128, 128, False)


async def test_the_daily_is_shared_by_processes_and_differs_by_install(
    services, twin, database, tmp_path
):
    async def seed(through, player_id, time=NOON, saves=database):
        slot = await through.daily.enter(actor(player_id, time))
        return (await saved_at(saves, slot)).game.seed

    ours, twins = await asyncio.gather(seed(services, 1), seed(twin, 2))
    assert ours == twins != await seed(services, 1, NOON + DAY)
    async with opened(tmp_path / "another.db") as another:
        assert await seed(type(services)(another), 1, saves=another) != ours


async def test_a_profile_through_to_its_erasure(services, database):
    await put_game(database, ADA, game_at(PAIR))
    await move(services, ADA, LEFT)
    await services.preferences.choose(1, "private", True)
    chosen = await services.preferences.choose(1, "theme", "dark")
    assert chosen == Preferences(theme="dark", private=True)
    assert len(await services.coach.past_games.listed(actor())) == 1
    assert await reviewable(services.coach, actor()) == []
    await press(services, ADA, Action.START_OVER, size=4)
    assert [past.tally for past in await reviewable(services.coach, actor())] == [128]
    stats = await services.stats.stats(actor(), 1)
    assert (stats.best_by_size, stats.games, stats.recent) == ({4: 128}, 1, [(128, 128)])
    assert SEED.hex() in json.dumps(await exported(services, actor()))
    await services.privacy.erase(actor(1))
    assert [key for key, rows in (await exported(services, actor())).items() if rows] == [
        "player_id",
        "earlier_erases",
    ]


async def test_moderation(services, database):
    for guild_id in (10, 11):
        await fill_scores(database, guild_id, [(1, 8), (2, 4)])

    async def ranked(guild_id):
        page = await services.leaderboard.page(actor(), guild_id, Ladder.BEST, 0)
        return [standing.player_id for standing in page.standings]

    await services.leaderboard.remove(actor(), 10, 1, asked_at=actor().id)
    assert await ranked(10) == [2]
    await services.leaderboard.begin_reset(actor(), 10, actor().id)
    await services.leaderboard.complete_reset(10)
    assert (await ranked(10), await ranked(11)) == ([], [1, 2])


@pytest.mark.parametrize(
    ("message_id", "seconds_later", "was_queued", "outcome"),
    [
        (1, 1, False, Outcome.MOVED),
        (1, 9, True, Outcome.MOVED),
        (1, 3, False, Outcome.OUTDATED),
        (2, 0, True, Outcome.OUTDATED),
    ],
)
async def test_a_click_on_an_old_picture_counts_only_in_a_quick_run(
    services, database, message_id, seconds_later, was_queued, outcome
):
    await put_game(database, ADA, game_at(PAIR))
    await move(services, ADA, LEFT)
    for way in (Direction.RIGHT, Direction.DOWN):
        later = actor(time=NOON + seconds_later)
        tap = PlayRequest(
            later, ADA, Action.MOVE, 0, [way], message_id=message_id, is_behind=was_queued
        )
        assert (await services.games.play(tap)).outcome is outcome


async def test_a_daily_finished_elsewhere_has_its_place_here_too(services, database):
    slot = await services.daily.enter(actor())
    await put_game(database, slot, game_at("64 64 64 64" + "/0 0 0 0" * 3, move_limit=2))
    await move(services, slot, LEFT)
    await move(services, slot, LEFT, guild_id=11)
    places = [(await services.games.look(actor(guild_id=n), slot)).result.place for n in (10, 11)]
    assert places == [1, 1]
