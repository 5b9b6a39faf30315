"""What the coach says of a game: its accuracy, its reasons, its puzzles and its comparisons."""

import random
import sys
from functools import cache
from io import BytesIO
from itertools import accumulate, groupby, permutations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import Image

from bot.coach.comparison import Swing, compare
from bot.coach.grade import grade_all
from bot.coach.reasons import Fault, Proof, prove
from bot.coach.review import Reviewer, review
from bot.coach.risk import risk, risk_percent
from bot.coach.search import weigh_moves
from bot.engine.board import Board, Direction
from bot.engine.game import Game
from bot.features.coaching import tasks
from bot.features.coaching.puzzle_rules import Puzzle, accepts
from bot.render import advice, charts, lettering, replay, tiles
from bot.render.themes import THEMES
from tests.rig import strategies
from tests.rig.arrange import LAST_MOVE, SEED, board, wander
from tests.rig.coaching import recorded, reviewed

LEFT, UP, DOWN, RIGHT = Direction


@cache
def well_played():
    return strategies.play_out(Game.new(SEED), strategies.coach, None, moves=300)


@pytest.mark.slow
def test_the_coachs_own_play_is_above_97_with_nothing_to_blame():
    review = reviewed(well_played())
    assert review.accuracy > 97 and not review.is_too_short
    assert review.stretch is None and review.mistakes == []
    assert not any(grade.is_mistake for grade in review.grades)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_thrown_game_is_under_85_and_lost_where_it_was_thrown(seed):
    thrown = wander(well_played(), 10_000, seed)
    review = reviewed(thrown)
    assert review.accuracy < 85
    assert 300 <= review.stretch.first <= review.stretch.last < thrown.moves
    assert review.stretch.lost_the_game == (review.fatal is None)
    lost_in = (
        [review.fatal.index]
        if review.fatal
        else range(review.stretch.first, review.stretch.last + 1)
    )
    assert any(mistake.index in lost_in for mistake in review.mistakes)
    assert all(mistake.is_close for mistake in review.mistakes)


@pytest.mark.slow
def test_the_move_that_threw_away_a_safe_position_is_shown_beside_far_costlier_ones():
    earlier = list(recorded(wander(well_played(), 40)).positions())
    safe = board("4 128 16 4/16 256 64 256/2 8 16 4/0 4 8 1024")
    lost = safe.slide(DOWN).board.with_tile(0, 1)
    assert lost.is_stuck
    boards = [*(game.board for game in earlier[:-1]), safe, lost]
    verdict = review(boards, wander(well_played(), 40).recent + DOWN)
    assert verdict.fatal in verdict.mistakes and len(verdict.mistakes) == 3
    assert (verdict.fatal.board, verdict.fatal.proof) == (safe, Proof(Fault.DANGER, 0, 90, 0))


@pytest.mark.slow
def test_grading_goes_in_short_batches_with_rising_progress():
    game = wander(well_played(), 10_000)
    reviewer = Reviewer([each.board for each in recorded(game).positions()], game.recent)
    shares = []
    while batch := reviewer.next_batch():
        assert len(batch) <= (10 if batch[0].closely else 100) and reviewer.result is None
        shares.append(reviewer.progress)
        reviewer.add(grade_all(batch))
    assert shares == sorted(shares) and shares[0] == 0 and 0.3 < shares[-1] < 1
    assert [grade.index for grade in reviewer.result.grades] == list(range(game.moves))


@pytest.mark.slow
def test_a_bad_stretch_that_was_survived_did_not_lose_the_game():
    game = strategies.play_out(wander(well_played(), 10, seed=1), strategies.coach, None, moves=360)
    stretch = reviewed(game).stretch
    assert 300 <= stretch.first <= stretch.last < 310 and not stretch.lost_the_game


@pytest.mark.slow
def test_an_opening_is_too_little_to_judge_and_a_whole_short_game_is_not():
    assert reviewed(wander(Game.new(SEED), 40)).is_too_short
    lost = wander(Game.new(SEED), 10_000, seed=4)
    assert lost.moves < 100 and not reviewed(lost).is_too_short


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
        (LAST_MOVE, LEFT, UP, (Fault.DANGER, 0, 100, 0)),
        (LAST_MOVE, UP, LEFT, None),
        ("256 8 0 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, (Fault.LEFT_CORNER, 256)),
        # Both moves take it out; it slides to another; it has a twin in one.
        ("256 8 0 0/0 4 0 0/2 0 0 0/0 0 0 2", RIGHT, DOWN, None),
        ("256 0 0 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, None),
        ("256 8 0 0/0 4 0 0/0 0 0 0/0 0 2 256", RIGHT, UP, None),
        ("0 256 8 0/0 4 0 0/0 0 0 0/0 0 0 2", RIGHT, LEFT, (Fault.MISSED_CORNER, 256)),
        ("256 64 16 0/0 0 0 4/0 0 0 0/0 0 0 0", LEFT, UP, (Fault.LOOSE_ROW, 256)),
        ("256 0 0 0/64 0 0 0/16 0 0 0/0 4 0 0", UP, LEFT, (Fault.LOOSE_COLUMN, 256)),
        ("256 64 2 4/0 32 0 0/2 32 0 0/0 0 0 0", LEFT, UP, (Fault.MISSED_MERGE, 32)),
        # The pair can still be merged after Left.
        ("256 64 2 4/32 0 0 0/32 0 0 0/0 0 0 2", LEFT, UP, None),
        ("256 2 64 8/16 0 32 0/0 0 0 0/0 0 0 0", LEFT, UP, (Fault.BURIED, 2)),
        ("256 64 8 4/32 2 0 0/0 0 32 0/0 0 0 0", RIGHT, LEFT, (Fault.MISSED_PAIR, 32)),
        ("256 8 4 2/0 0 128 0/0 0 0 0/0 0 0 0", UP, LEFT, (Fault.PARTED,)),
        ("256 128 64 32/4 8 16 64/2 2 8 32/0 0 4 16", DOWN, LEFT, (Fault.LEFT_CORNER, 256)),
        ("256 128 64 32/16 32 16 8/8 4 8 4/0 2 2 0", UP, LEFT, (Fault.CRAMPED, 0, 2, 3)),
    ],
)
def test_a_reason_is_given_only_where_the_boards_prove_it(rows, worse, better, proof):
    assert prove(board(rows), worse, better) == (proof and Proof(*proof))


def neighbours(ranks, cell):
    row, column = divmod(cell, 4)
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [ranks[4 * r + c] for r, c in around if 0 <= r < 4 and 0 <= c < 4]


def holds(proof, start, move):
    """Whether the board after a move has the virtue that a reason speaks of."""
    slid, rank = start.slide(move).board, proof.tile.bit_length() - 1
    ranks, corners = slid.ranks, [n for n in (0, 3, 12, 15) if slid.ranks[n] == rank]

    def merges(before, way):
        return before.slide(way).board.ranks.count(rank + 1) > 0 and any(
            path.merges and before.ranks[path.start] == rank for path in before.paths(way)
        )

    match proof.fault:
        case Fault.LEFT_CORNER | Fault.MISSED_CORNER:
            return rank == max(ranks) and bool(corners)
        case Fault.LOOSE_ROW:
            return all(all(slid.rows[cell // 4]) for cell in corners)
        case Fault.LOOSE_COLUMN:
            return all(all(ranks[cell % 4 :: 4]) for cell in corners)
        case Fault.MISSED_MERGE:
            return merges(start, move) or any(merges(slid, way) for way in Direction)
        case Fault.MISSED_PAIR:
            return any(merges(slid, way) for way in Direction)
        case Fault.BURIED:
            return all(min(neighbours(ranks, n)) < rank + 2 for n in range(16) if ranks[n] == rank)
        case Fault.PARTED:
            second, first = sorted(ranks)[-2:]
            return any(second in neighbours(ranks, n) for n in range(16) if ranks[n] == first)
        case Fault.CRAMPED:
            return len(slid.empty_cells) == proof.better
        case Fault.DANGER:
            return risk_percent(start, move) == proof.better


def test_every_kind_of_reason_is_true_of_the_better_board_and_not_of_the_worse():
    rng, seen = random.Random(0), set()
    game = strategies.play_out(Game.new(SEED), strategies.look_ahead, rng)
    for start in (each.board for each in recorded(game).positions()):
        for worse, better in permutations(start.legal_moves(), 2):
            # With two largest tiles, a sentence could be about either.
            if (proof := prove(start, worse, better)) and start.ranks.count(max(start.ranks)) == 1:
                seen.add(proof.fault)
                assert holds(proof, start, better) and not holds(proof, start, worse), (
                    start,
                    proof,
                )
    assert seen == set(Fault)


def assert_fair(puzzle):
    assert len(list(puzzle.board.legal_moves())) >= 3 and not accepts(puzzle, puzzle.played)
    assert prove(puzzle.board, puzzle.played, puzzle.best)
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
    mine, theirs = mine[: len(theirs)], theirs[: len(mine)]
    assert comparison.shared == len(mine)
    if sum(mine) == sum(theirs):
        assert comparison.swing is comparison.decided_at is None
    assume(comparison.swing)
    sign = 1 if sum(mine) > sum(theirs) else -1
    swing, decided = comparison.swing, comparison.decided_at
    assert swing.last <= len(mine)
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
