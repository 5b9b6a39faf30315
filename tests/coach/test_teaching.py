"""What the coach says of a game: its accuracy, its reasons, its puzzles and its comparisons."""

import sys
from functools import cache
from io import BytesIO
from itertools import accumulate, groupby

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image

from bot.coach.comparison import Swing, compare
from bot.coach.reasons import Danger, LeftCorner, prove, risk
from bot.coach.search import weigh_moves
from bot.engine.board import Board, Direction
from bot.engine.game import Game, Recording
from bot.features.coaching import tasks
from bot.features.coaching.puzzle_rules import Puzzle, accepts
from bot.render import advice, charts, lettering, replay, tiles
from bot.render.themes import THEMES
from tests.rig import strategies
from tests.rig.arrange import SEED, board, wander

LEFT, UP, DOWN, RIGHT = Direction


def recorded(game):
    return Recording(game.seed, game.start, game.recent)


@cache
def well_played():
    return strategies.play_out(Game.new(SEED), strategies.coach, None, moves=300)


@pytest.mark.slow
def test_the_coachs_own_play_is_above_97_with_nothing_to_blame():
    review = tasks.review_game(recorded(well_played()))
    assert review.accuracy > 97 and not review.is_too_short
    assert review.stretch is None and review.mistakes == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_thrown_game_is_under_85_and_lost_where_it_was_thrown(seed):
    thrown = wander(well_played(), 10_000, seed)
    review = tasks.review_game(recorded(thrown))
    assert review.accuracy < 85
    assert review.stretch.lost_the_game
    assert 300 <= review.stretch.first <= review.stretch.last < thrown.moves


@pytest.mark.slow
def test_a_bad_stretch_that_was_survived_did_not_lose_the_game():
    game = strategies.play_out(wander(well_played(), 10, seed=1), strategies.coach, None, moves=360)
    stretch = tasks.review_game(recorded(game)).stretch
    assert 300 <= stretch.first <= stretch.last < 310 and not stretch.lost_the_game


@pytest.mark.slow
def test_an_opening_is_too_little_to_judge_and_a_whole_short_game_is_not():
    assert tasks.review_game(recorded(wander(Game.new(SEED), 40))).is_too_short
    lost = wander(Game.new(SEED), 10_000, seed=4)
    assert lost.moves < 100 and not tasks.review_game(recorded(lost)).is_too_short


def plain_risk(start, move, moves):
    slid = start.slide(move).board
    total = 0
    for cell in slid.empty_cells:
        for rank, odds in ((1, 0.9), (2, 0.1)):
            after = slid.with_tile(cell, rank)
            later = (
                plain_risk(after, m, moves - 1) if moves > 1 else 0 for m in after.legal_moves()
            )
            total += odds * min(later, default=1)
    return total / len(slid.empty_cells)


@pytest.mark.slow
def test_the_risk_of_losing_agrees_with_trying_every_line():
    risks = []
    for seed in range(6):
        for game in list(recorded(wander(Game.new(SEED), 10_000, seed)).positions())[-4:]:
            for move in game.board.legal_moves():
                risks.append(risk(game.board, move))
                assert risks[-1] == pytest.approx(plain_risk(game.board, move, 3))
    assert 0 in risks and any(0 < chance < 1 for chance in risks)


@pytest.mark.parametrize(
    ("rows", "worse", "better", "proof"),
    [
        ("0 8 16 32/16 32 64 128/8 16 32 64/16 32 64 128", LEFT, UP, Danger(1, 0)),
        ("0 8 16 32/16 32 64 128/8 16 32 64/16 32 64 128", UP, LEFT, None),
        ("256 8 0 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, LeftCorner(256)),
        # Both moves take it out; it was in no corner; it slides to another; it has a twin in one.
        ("256 8 0 0/0 4 0 0/2 0 0 0/0 0 0 2", RIGHT, DOWN, None),
        ("0 256 8 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, None),
        ("256 0 0 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, None),
        ("256 8 0 0/0 4 0 0/0 0 0 0/0 0 2 256", RIGHT, UP, None),
    ],
)
def test_a_reason_is_given_only_where_the_boards_prove_it(rows, worse, better, proof):
    assert prove(board(rows), worse, better) == proof


def assert_fair(puzzle):
    assert len(list(puzzle.board.legal_moves())) >= 3 and not accepts(puzzle, puzzle.played)
    for depth in (2, 3):
        worths = weigh_moves(puzzle.board, depth)
        assert worths.pop(puzzle.best) >= 1.05 * max(worths.values())


@pytest.mark.slow
def test_puzzles_are_fair_positions_of_the_game_that_they_come_from():
    recording = recorded(wander(Game.new(SEED), 10_000))
    positions = list(recording.positions())
    puzzles = tasks.find_puzzles(recording, 0, len(recording.moves))
    assert len(puzzles) > 1
    for puzzle in puzzles:
        assert_fair(puzzle)
        game = positions[puzzle.moves]
        assert (puzzle.board, puzzle.score) == (game.board, game.score)
        assert puzzle.played == recording.moves[puzzle.moves]
    assert tasks.find_puzzles(recording, puzzles[0].moves + 1, len(recording.moves)) == puzzles[1:]


def test_the_bots_own_games_give_fair_puzzles():
    puzzles = [tasks.invent_puzzle(bytes([seed])) for seed in range(4)]
    assert len({puzzle.board for puzzle in puzzles}) == 4
    for puzzle in puzzles:
        assert_fair(puzzle)


def test_a_move_as_good_as_the_best_counts():
    worths = {LEFT: 10_000, UP: 9950, DOWN: 9800}
    puzzle = Puzzle(Board.empty(4), 0, 0, DOWN, worths, is_fair=False)
    assert [move for move in worths if accepts(puzzle, move)] == [LEFT, UP]


def running(earned):
    return [0, *accumulate(earned)]


def test_the_gap_opened_where_the_winner_gained_a_lead_that_lasted():
    # Their lead of 20 from moves 1 and 2 is given back; the 9 from moves 21 to 23 is kept.
    theirs = running([10, 10, *[0] * 18, 5, 5, 5, *[2] * 7])
    mine = running([0, 0, 10, 10, *[0] * 16, *[2] * 10])
    comparison = compare(mine, theirs)
    assert (comparison.swing, comparison.decided_at) == (Swing(21, 23, 6, 15), 21)


@given(*[st.lists(st.integers(0, 12), max_size=40)] * 2)
def test_all_that_a_comparison_says_is_true(mine, theirs):
    comparison = compare(running(mine), running(theirs))
    if sum(mine) == sum(theirs):
        assert comparison.swing is comparison.decided_at is None
    assume(comparison.swing)
    sign = 1 if sum(mine) > sum(theirs) else -1
    swing, decided = comparison.swing, comparison.decided_at
    moves = slice(swing.first - 1, swing.last)
    assert (swing.mine, swing.theirs) == (sum(mine[moves]), sum(theirs[moves]))
    assert sign * (swing.mine - swing.theirs) > 0
    ahead = [sign * (sum(mine[:move]) - sum(theirs[:move])) > 0 for move in range(41)]
    assert all(ahead[decided:]) and not ahead[decided - 1]


@pytest.mark.parametrize("marked", [(0, 1, 2), (500, 501, 502), (997, 998, 999), (3, 990, 999)])
def test_marks_on_neighbouring_moves_do_not_overlap(marked):
    picture = Image.open(BytesIO(charts.draw_outlook([1.0] * 1001, marked)))
    # Through the discs, above their digits.
    line = [picture.getpixel((x, 22)) == charts.MARK for x in range(picture.width)]
    widths = [len(list(run)) for is_mark, run in groupby(line) if is_mark]
    assert len(widths) == 3 and max(widths) - min(widths) <= 2


def test_the_coachs_pictures_have_no_words():
    theme, game = THEMES["classic"], wander(Game.new(SEED), 30)
    tiles.tile.cache_clear()
    written = set()

    def watch(frame, event, _):
        if event == "call" and frame.f_code is lettering.lettering.__code__:
            written.update(frame.f_locals["text"])

    sys.setprofile(watch)
    try:
        charts.draw_outlook([1, 0.5, 0], [1], (0, 2))
        charts.draw_comparison([0, 5, 9], [0, 4, 12], (1, 2))
        charts.draw_comparison([0, 0])
        advice.draw_choice(game.board, theme, LEFT, UP)
        replay.draw_replay(recorded(game), theme, 10**7)
    finally:
        sys.setprofile(None)
    assert written and not any(character.isalpha() for character in written)
