"""Secrecy and erasing, for every row of the mode table. A new mode needs no change here."""

import json
import pickle

import pytest

from bot.common.errors import Refusal
from bot.engine.game import Game
from bot.engine.rules import Rules
from bot.features.duels import store as duel_store
from bot.features.duels.models import Duel, Duelist, DuelState
from bot.features.leaderboard.inspection import Withheld
from bot.game import scores
from bot.game import store as games
from bot.game.models import GameSlot, Mover, SavedGame
from bot.game.modes import Mode, Reveal
from bot.game.removals import RankStatus
from bot.game.requests import Action, PlayRequest
from bot.game.scoring import scoring
from tests.rig.arrange import LAST_MOVE, NOON, SEED, actor, game_at, wander
from tests.rig.tables import dump, exported

PLAYER, NAME, GAME_ID = 987_654_321, "Unmistakable", 123_456_789
OPEN = NOON + 1
pytestmark = pytest.mark.parametrize("mode", Mode)


def here():
    return actor(PLAYER, name=NAME)


async def played(database, mode, game=None, closes_at=None):
    """A game that the player has just moved in, ranked wherever its row says."""
    click, is_shared = here(), mode.terms.shared
    slot = GameSlot(mode, scope=click.channel_id) if is_shared else GameSlot(mode, PLAYER)
    if mode.terms.ladders:
        slot = slot._replace(scope=scores.Score(mode.terms.ladders[0].on(click.day), 0, 0).scope)
    game = game or wander(Game.new(SEED), 20)
    mover = Mover(PLAYER, NAME, click.guild_id) if is_shared else None
    saved = SavedGame(GAME_ID, slot, game, closes_at=closes_at, click_id=click.id, mover=mover)
    await database.commit(
        games.insert(saved, NOON), *games.update(saved), *scoring(click, saved, RankStatus())
    )
    return saved._replace(revision=1)


async def exports_seed(services):
    return SEED.hex() in json.dumps(await exported(services, here()))


@pytest.mark.parametrize("closes_at", [None, OPEN])
@pytest.mark.parametrize("game", [None, game_at(LAST_MOVE).play("L")], ids=["going", "lost"])
async def test_the_seed_of_a_game_at_its_slot_is_secret(services, database, mode, game, closes_at):
    await played(database, mode, game, closes_at)
    assert not await exports_seed(services)


async def test_a_seed_is_exported_only_when_the_row_says(services, database, mode):
    saved = await played(database, mode, closes_at=OPEN)
    await database.commit(games.retire(saved, NOON))
    is_own = not mode.terms.shared
    assert await exports_seed(services) == (is_own and mode.terms.seed is Reveal.WHEN_REPLACED)
    later = json.dumps(await exported(services, actor(PLAYER, time=OPEN)))
    assert (SEED.hex() in later) == (is_own and mode.terms.seed is not Reveal.NEVER)


@pytest.mark.parametrize("state", ["going", "ending", "closed"])
async def test_no_state_of_a_game_shows_a_front_end_its_seed(services, database, mode, state):
    duel = Duel(
        0, 10, Duelist(PLAYER, NAME), Duelist(None, ""), OPEN, Rules.CLASSIC, DuelState.PLAYING
    )
    await database.commit(duel_store.insert(duel, SEED))
    game = game_at(LAST_MOVE) if state == "ending" else None
    saved = await played(database, mode, game, closes_at=OPEN)
    now = actor(PLAYER, time=OPEN) if state == "closed" else here()
    before = await services.games.look(now, saved.slot)
    way = next(before.board.legal_moves())
    after = await services.games.play(
        PlayRequest(now, saved.slot, Action.MOVE, before.stamp, [way])
    )
    assert after.has_ended == (state != "going") and after.moves > before.moves - (
        state == "closed"
    )
    listed = await services.coach.past_games.listed(now)
    if listed and listed[0].may_review:
        listed.append(await services.coach.reviews.open(now, saved.id))
    shown = pickle.dumps((before, after, listed, await services.duels.watch(now, duel.id)))
    assert SEED in pickle.dumps(saved) and SEED not in shown and SEED.hex().encode() not in shown


async def test_a_game_that_may_be_secret_is_shown_to_nobody_while_open(services, database, mode):
    await played(database, mode, closes_at=OPEN)
    held = await services.leaderboard.held(here(), 10, PLAYER)
    assert len(held) == len(mode.terms.ladders)
    is_secret = mode.terms.replay is not Reveal.ANY_TIME
    for score in held:
        found = await services.inspector.inspect(actor(), 10, PLAYER, score, 0)
        assert (found == Withheld(OPEN)) == is_secret
    if is_secret:
        for show in (services.coach.replays.keep, services.coach.reviews.open):
            with pytest.raises(Refusal):
                await show(here(), GAME_ID)


async def test_erasing_leaves_nothing_of_the_player(services, database, mode):
    await played(database, mode, wander(Game.new(SEED, 6), 220))
    before = await dump(database)
    assert before["moves"] and str(PLAYER) in str(before)
    await services.privacy.erase(actor(PLAYER))
    after = str(await dump(database))
    assert str(PLAYER) not in after and NAME not in after
    assert (str(GAME_ID) in after) == mode.terms.shared
