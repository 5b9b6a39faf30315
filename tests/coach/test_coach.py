import lzma
import random
from importlib.resources import files

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.coach.network import LEVELS, WEIGHTS_FILE, index_shares, load_network
from bot.coach.position import pack
from bot.coach.review import review
from bot.coach.risk import risk
from bot.coach.search import best_move, weigh_moves
from bot.engine.board import Board, Direction
from bot.engine.game import Game, Recording
from tests.rig import strategies
from tests.rig.arrange import SEED, board
from tests.rig.coaching import reviewed


def boards(top_rank):
    cells = st.lists(st.integers(0, top_rank), min_size=16, max_size=16)
    return cells.map(lambda ranks: Board(bytes(ranks)))


def unseating_moves(start):
    """Blunders found without the network: they drag the largest tile away on a crowded board."""
    largest = max(start.ranks)
    return [
        move
        for move in start.legal_moves()
        if len(start.empty_cells) <= 3
        and start.slide(move).board.ranks.find(largest) not in (-1, start.ranks.find(largest))
    ]


def test_the_weights_are_at_most_10_mb():
    assert len((files("bot.coach") / WEIGHTS_FILE).read_bytes()) <= 10_000_000


@given(boards(6))
@pytest.mark.slow
def test_the_packed_search_agrees_with_a_plain_one_on_the_engine(start):
    worth = load_network()

    def best(board):
        slides = map(board.slide, board.legal_moves())
        return max([0, *(points + worth(pack(slid)) for slid, points in slides)])

    def expected(move):
        slid, points = start.slide(move)
        tiles = [(cell, *tile) for cell in slid.empty_cells for tile in ((1, 0.9), (2, 0.1))]
        total = sum(odds * best(slid.with_tile(cell, rank)) for cell, rank, odds in tiles)
        return points + total / len(slid.empty_cells)

    assert weigh_moves(start, 2) == pytest.approx({m: expected(m) for m in start.legal_moves()})


@given(boards(17))
def test_a_hint_is_legal_whatever_the_tiles(start):
    assume(any(start.legal_moves()))
    assert best_move(start) in start.legal_moves()


def test_tiles_too_large_to_pack_stay_distinct():
    packed = pack(board("131072 65536 32768 32768/2 4 0 0/0 0 0 0/0 0 0 0"))
    assert f"{packed:x}" == "21ddef"


@pytest.mark.slow
def test_accuracy_orders_players_by_skill():
    rng = random.Random(0)

    def accuracy(strategy, games):
        starts = [Game.new(rng.randbytes(16)) for _ in range(games)]
        played = [strategies.play_out(start, strategy, rng, moves=200) for start in starts]
        return sum(reviewed(game).accuracy for game in played) / games

    assert (
        accuracy(strategies.at_random, 6)
        < accuracy(strategies.greedy, 6)
        < accuracy(strategies.look_ahead, 6)
        < accuracy(strategies.coach, 1)
    )


@pytest.mark.slow
def test_a_planted_blunder_comes_first():
    game = strategies.play_out(Game.new(SEED), strategies.coach, None, moves=250)
    while not (blunders := unseating_moves(game.board)):
        game = game.move(best_move(game.board))
    planted = game.moves
    game = strategies.play_out(game.move(blunders[0]), strategies.coach, None, moves=planted + 60)
    worst = reviewed(game).mistakes[0]
    assert (worst.index, worst.played) == (planted, blunders[0])
    assert worst.better != worst.played


def test_a_move_in_a_hopeless_position_is_not_blamed():
    # Every line of play ends within three moves.
    doomed = board("8 8 64 256/128 512 1024 32/32 64 256 128/128 512 32 64")
    for move in doomed.legal_moves():
        verdict = review([doomed, doomed], move)
        assert verdict.mistakes == [] and verdict.accuracy is None


def test_a_move_that_loses_at_once_is_named_as_such():
    tight = board("0 8 16 32/16 32 64 128/8 16 32 64/16 32 64 128")
    (mistake,) = review([tight, tight], Direction.LEFT).mistakes
    assert (risk(mistake.board, mistake.played, moves=1), mistake.better) == (1, Direction.UP)


def test_the_network_in_memory_is_the_network_in_the_file():
    levels = lzma.decompress((files("bot.coach") / WEIGHTS_FILE).read_bytes())
    shares, worth = index_shares(), load_network()
    game = strategies.play_out(Game.new(SEED), strategies.greedy, random.Random(0))
    for position in Recording(game.seed, game.start, game.recent).positions():
        packed = pack(position.board)
        parts = [shares[byte][value] for byte, value in enumerate(packed.to_bytes(8, "little"))]
        weights = [LEVELS[levels[sum(feature)]] for feature in zip(*parts, strict=True)]
        assert worth(packed) == sum(weights)
