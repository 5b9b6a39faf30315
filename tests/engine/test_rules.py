import hashlib
import itertools
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.board import SIZES, Board, Direction
from bot.engine.challenge import new_challenge
from bot.engine.game import Game, Recording
from bot.engine.rules import Rules
from tests.rig.arrange import LAST_MOVE, SEED, board, game_at, wander

LEFT, UP, DOWN, RIGHT = Direction
PADDING = "/0 0 0 0" * 3

seeds = st.binary(min_size=16, max_size=16)
directions = st.sampled_from(Direction)
boards = (
    st.sampled_from(SIZES)
    .flatmap(lambda size: st.lists(st.integers(0, 5), min_size=size**2, max_size=size**2))
    .map(lambda ranks: Board(bytes(ranks)))
)


def total(board):
    return sum(map(sum, board.rows))


@pytest.mark.parametrize(
    ("row", "direction", "result", "points"),
    [
        ("2 2 2 0", LEFT, "4 2 0 0", 4),
        ("2 2 2 0", RIGHT, "0 0 2 4", 4),
        ("2 2 4 0", RIGHT, "0 0 4 4", 4),
        ("2 2 4 0", LEFT, "4 4 0 0", 4),
        ("2 2 2 2", RIGHT, "0 0 4 4", 8),
        ("2 4 8 0", RIGHT, "0 2 4 8", 0),
        ("2 0 0 2", LEFT, "4 0 0 0", 4),
        ("2 4 2 0", LEFT, "2 4 2 0", 0),
        ("8 8 0 0", LEFT, "16 0 0 0", 16),
        ("4 4 8 8", LEFT, "8 16 0 0", 24),
        ("64 64 0 0", LEFT, "128 0 0 0", 128),
        ("65536 65536 0 0", LEFT, "131072 0 0 0", 131072),
    ],
)
def test_slides(row, direction, result, points):
    assert board(row + PADDING).slide(direction) == (board(result + PADDING), points)


def test_every_row_matches_the_original_game():
    digest = hashlib.sha256()
    changed = scored = 0
    for row in itertools.product([0] + [2**rank for rank in range(1, 18)], repeat=4):
        slid, points = Board.from_rows([row, [0] * 12]).slide(LEFT)
        changed += slid.rows[0] != list(row)
        scored += points
        digest.update(f"{' '.join(map(str, slid.rows[0]))} {points}\n".encode())
    assert (changed, scored) == (30_702, 509_604_048)
    assert digest.hexdigest() == "62efa78ac211884281cb7c6fa78214e016c1d413761292addc5569bd5f47af6b"


@given(boards)
def test_every_direction_is_left_on_a_turned_board(start):
    def turned(board):
        return Board.from_rows(zip(*board.rows[::-1], strict=True))

    for direction, following in ((RIGHT, DOWN), (DOWN, LEFT), (LEFT, UP), (UP, RIGHT)):
        slid, points = start.slide(direction)
        assert turned(start).slide(following) == (turned(slid), points)


@given(boards, directions)
def test_a_slide_keeps_the_sum_and_scores_only_by_merging(start, direction):
    slid, points = start.slide(direction)
    assert total(slid) == total(start)
    assert (points > 0) == (len(slid.empty_cells) > len(start.empty_cells))


@given(seeds, boards, directions)
def test_a_move_adds_one_small_tile_or_changes_nothing(seed, start, direction):
    game = Game(seed, start, start)
    slid, points = start.slide(direction)
    moved = game.move(direction)
    if slid == start:
        assert moved is game
    else:
        assert moved.new_tile in slid.empty_cells
        assert moved.board in [slid.with_tile(moved.new_tile, rank) for rank in (1, 2)]
        assert (moved.score, moved.moves) == (points, 1)


def test_a_full_board_with_a_legal_move_is_not_over():
    game = game_at("2 4 8 16/2 8 16 32/4 16 32 64/8 32 64 128")
    assert game.move(LEFT) is game
    assert not game.is_over and UP in game.board.legal_moves()


def test_game_over_comes_whichever_tile_appears():
    ends = [replace(game_at(LAST_MOVE), seed=bytes([n]) * 16).move(LEFT) for n in range(100)]
    assert {game.board.rows[0][3] for game in ends} == {2, 4}
    assert all(game.is_over for game in ends)


def test_new_games_have_two_tiles_with_the_right_odds():
    starts = [Game.new(number.to_bytes(16)).board for number in range(5000)]
    assert {len(start.empty_cells) for start in starts} == {14}
    ranks = Counter(rank for start in starts for rank in start.ranks if rank)
    assert set(ranks) == {1, 2} and ranks[2] == pytest.approx(1000, abs=100)
    for cell in range(16):
        assert sum(bool(start.ranks[cell]) for start in starts) == pytest.approx(625, abs=80)


def test_new_tiles_land_evenly_with_the_right_odds():
    start = game_at("0 8 16 32/0 16 32 64/0 8 16 32/0 16 32 64")
    games = [replace(start, moves=number).move(LEFT) for number in range(8000)]
    cells = Counter(game.new_tile for game in games)
    assert cells == pytest.approx(dict.fromkeys((3, 7, 11, 15), 2000), abs=130)
    assert sum(game.board.ranks[game.new_tile] == 2 for game in games) == pytest.approx(800, abs=90)


def test_a_seeds_tiles_never_change():
    """Saved games replay from their seeds, so this is a stored format."""
    game = Game.new(SEED).play(map(Direction, "LDRU" * 10))
    assert (game.board, game.score) == (board("4 2 8 4/2 8 16 4/0 4 32 8/0 0 0 0"), 224)


@given(seeds, st.sampled_from(SIZES), st.lists(st.none() | directions, max_size=80))
def test_undo_restores_exactly_and_the_move_list_replays(seed, size, steps):
    game = Game.new(seed, size)
    earlier = []
    for direction in steps:
        if direction is None and earlier:
            undone, game = game, game.undo()
            assert (game.board, game.score, game.moves) == earlier.pop()
            assert game.move(Direction(undone.recent[-1])).board == undone.board
        elif direction is None:
            assert game.undo() is game
        elif (moved := game.move(direction)) is not game:
            earlier.append((game.board, game.score, game.moves))
            game = moved
    *_, replayed = Recording(seed, game.start, game.recent).positions()
    assert (replayed.board, replayed.score) == (game.board, game.score)


def test_undo_goes_back_exactly_100_moves():
    game = wander(Game.new(SEED, 6), 150)
    for _ in range(120):
        game = game.undo()
    expected = wander(Game.new(SEED, 6), 50)
    assert (game.board, game.score, game.moves) == (expected.board, expected.score, 50)


def test_a_challenge_ends_on_its_hundredth_move():
    game = replace(new_challenge(SEED, Rules.CLASSIC), moves=99).play(Direction)
    assert game.moves == 100 and game.is_over
    assert all(game.move(direction) is game for direction in Direction)


def test_a_seed_is_never_printed():
    game = Game.new(b"very secret seed")
    assert "secret" not in f"{game} {Recording(game.seed, game.start, '')}"


@given(boards, directions)
def test_the_tiles_paths_lead_to_the_slides_result(start, direction):
    ranks = [0] * len(start.ranks)
    for path in start.paths(direction):
        ranks[path.end] = start.ranks[path.start] + bool(ranks[path.end])
    assert bytes(ranks) == start.slide(direction)[0].ranks
