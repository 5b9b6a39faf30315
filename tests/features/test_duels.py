import asyncio

from bot.common.clock import DAY
from bot.db.database import Statement
from bot.engine.board import Direction
from bot.features.duels.models import DUEL_RESULT, Duelist, DuelState
from bot.game.ladders import Ladder
from bot.jobs.outbox import Announcement
from tests.rig.arrange import NOON, actor, game_at, move, put_game, reset
from tests.rig.coaching import reviewable


async def one_move_from_the_end(services, database, scores):
    duel, _ = await services.duels.challenge(actor(1), Duelist(2, "Ben"))
    duel = await services.duels.answer(actor(2), duel.id, accept=True)
    slots = [await services.duels.enter(actor(player), duel) for player in (1, 2)]
    for slot, score in zip(slots, scores, strict=True):
        ending = game_at("0 2 0 0" + "/0 0 0 0" * 3, score=score, move_limit=1)
        await put_game(database, slot, ending)
    return duel, slots


async def wins(services, time=NOON):
    page = await services.leaderboard.page(actor(time=time), 10, Ladder.DUELS, 0)
    return {standing.player_id: standing.score for standing in page.standings}


async def test_simultaneous_finishes_settle_and_post_once(services, twin, database):
    async def finish(through, slot):
        duel = (await move(through, slot, [Direction.LEFT])).result
        if duel.state is not DuelState.SETTLED:
            return False
        async with through.outbox.delivering(Announcement(DUEL_RESULT, duel.id), NOON) as is_first:
            return is_first

    for played in range(1, 11):
        _, slots = await one_move_from_the_end(services, database, (8, 4))
        posts = await asyncio.gather(finish(services, slots[0]), finish(twin, slots[1]))
        assert sum(posts) == 1
        assert await wins(services) == {1: played}


async def test_simultaneous_challenges_make_one_duel(services, twin):
    challenges = await asyncio.gather(
        services.duels.challenge(actor(1), Duelist(2, "Ben")),
        twin.duels.challenge(actor(2), Duelist(1, "Ada")),
    )
    assert sorted(challenge.is_new for challenge in challenges) == [False, True]
    assert challenges[0].duel == challenges[1].duel


async def test_a_forfeit_comes_exactly_at_the_deadline(services, database):
    _, slots = await one_move_from_the_end(services, database, (0, 4000))
    await move(services, slots[0], [Direction.LEFT])
    assert await wins(services, NOON + DAY - 1) == {}
    late = await move(services, slots[1], [Direction.LEFT], time=NOON + DAY)
    assert late.moves == 0
    assert await wins(services, NOON + DAY) == {1: 1}


async def test_a_game_opens_for_review_when_the_duel_is_settled(services, database):
    _, slots = await one_move_from_the_end(services, database, (8, 4))
    await move(services, slots[0], [Direction.LEFT])
    assert await reviewable(services.coach, actor(1)) == []
    await move(services, slots[1], [Direction.LEFT])
    assert len(await reviewable(services.coach, actor(1))) == 1


async def test_a_reset_also_clears_a_win_that_nobody_had_looked_at(services, database):
    _, slots = await one_move_from_the_end(services, database, (8, 4))
    await move(services, slots[0], [Direction.LEFT])
    await reset(services, actor(time=NOON + DAY))
    assert await wins(services, NOON + DAY) == {}


async def test_one_damaged_game_leaves_the_other_player_their_duel(services, database):
    duel, slots = await one_move_from_the_end(services, database, (8, 4000))
    await database.commit(Statement("UPDATE games SET state = ?1 WHERE player_id = 2", [b"junk"]))
    turn = await move(services, slots[0], [Direction.LEFT])
    assert turn.result.state is DuelState.PLAYING
    settled = await services.duels.look(actor(1, time=NOON + DAY), duel.id)
    assert [side.score for side in settled.sides] == [8, None]
    mine, theirs = await services.duels.final_boards(settled)
    assert (mine.board, theirs) == (turn.board, None)
