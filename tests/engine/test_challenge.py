"""The rules that dailies and duels are played by."""

import random
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.board import Direction
from bot.engine.challenge import new_challenge
from bot.engine.game import Recording
from bot.engine.rules import Rules
from bot.game import codec
from tests.rig.arrange import SEED, board, game_at, wander

CLEAR = Rules.CLEAR_BOARD
VERSION_2 = bytes.fromhex(
    "0204000102030405060708090a0b0c0d0e0f000000640000000000000040000000030000000000000040080000"
    "0301000000170000001705070600000506000000060007000000000000000000060101060706000706014c4452"
    "2ed842c0"
)

challenges = st.builds(
    lambda seed, rules, moves: wander(new_challenge(seed, rules), moves),
    st.binary(min_size=16, max_size=16),
    st.sampled_from([rules for rules in Rules if not rules.goal]),
    st.integers(0, 100),
)


def test_a_seeds_start_never_changes():
    assert new_challenge(SEED, Rules.CLASSIC).board == board(
        "32 128 128 0/0 16 64 0/16 0 128 0/128 0 0 0"
    )
    assert new_challenge(SEED, CLEAR).board == board("32 128 64 0/0 32 64 0/0 0 64 0/128 0 0 0")


def test_a_start_is_7_to_9_tiles_that_add_up_to_one():
    rng = random.Random(1)
    starts = [new_challenge(rng.randbytes(16), CLEAR).board for _ in range(500)]
    kinds = {(16 - len(start.empty_cells), sum(map(sum, start.rows))) for start in starts}
    assert kinds == {(tiles, whole) for tiles in (7, 8, 9) for whole in (256, 512, 1024, 2048)}
    assert len(set(starts)) == len(starts)


@pytest.mark.parametrize(("rules", "points", "tally"), [(CLEAR, 13, 13), (Rules.CLASSIC, 0, 64)])
def test_each_cell_that_is_empty_after_the_new_tile_scores(rules, points, tally):
    game = game_at("32 32 8 0/0 0 0 0/0 0 0 0/0 0 0 0", rules=rules)
    assert game.move(Direction.UP) is game
    game = game.move(Direction.LEFT)
    assert (game.score, game.points, game.tally, game.earned) == (64, points, tally, tally)


@given(challenges)
def test_points_replay_undo_and_add_up(game):
    positions = list(Recording(game.seed, game.start, game.recent, game.rules).positions())
    assert positions[-1].tally == game.tally == sum(position.earned for position in positions)
    assert game.undo().tally == positions[-2:][0].tally
    at_once = new_challenge(game.seed, game.rules).play(map(Direction, game.recent[:3]))
    assert at_once.earned == at_once.tally == positions[at_once.moves].tally


@given(challenges)
def test_a_challenge_round_trips(game):
    assert codec.decode(codec.encode(game)) == game


def test_a_saved_challenge_keeps_its_meaning():
    game = codec.decode(VERSION_2)
    assert game == new_challenge(SEED, CLEAR).play(map(Direction, "LDR")).without_undo()
    assert (game.score, game.points) == (64, 23)


def test_a_challenge_saved_as_version_1_keeps_the_classic_rules():
    game = wander(new_challenge(SEED, Rules.CLASSIC), 10)
    state = codec.encode(game)
    body = b"\1" + state[1 : codec.HEADER.size] + state[codec.HEADER.size + 9 : -4]
    old = codec.decode(body + zlib.crc32(body).to_bytes(4))
    assert old == game
    assert replace(old, score=7).tally == 7


@pytest.mark.parametrize(("at", "byte"), [(0, 3), (codec.HEADER.size, len(Rules))])
def test_an_unknown_version_or_rule_is_refused(at, byte):
    body = bytearray(VERSION_2[:-4])
    body[at] = byte
    with pytest.raises(codec.Undecodable):
        codec.decode(bytes(body) + zlib.crc32(body).to_bytes(4))
