"""What is said of two games of one challenge, however each of them ended."""

import pytest

from bot.engine.board import Direction
from bot.engine.rules import Rules
from bot.features.coaching.analysis import Analysis, Ending, Playthrough, RivalGame
from bot.features.coaching.past_games import PastGame
from bot.features.coaching.text import how_it_went
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.i18n.language import languages, use_language
from bot.i18n.moves import direction_words
from bot.i18n.text import say

COMPLETE, STUCK, UNFINISHED = Ending


def played(moves, each, ending):
    return Playthrough("L" * moves, [], [each * n for n in range(moves + 1)], [], ending)


@pytest.mark.parametrize(
    ("mode", "mine", "theirs", "said"),
    [
        (
            Mode.DUEL,
            (30, 5, STUCK),
            (100, 5, COMPLETE),
            "You were stuck after **move 30**. After move 30 you had 150, and Ben had 150.",
        ),
        (
            Mode.DUEL,
            (100, 1, COMPLETE),
            (4, 50, UNFINISHED),
            "Ben did not finish, so you won by forfeit. After move 4 you had 4, and Ben had 200. "
            "The gap opened most in **moves 1 to 4**: +4 for you, and +200 for Ben.",
        ),
        (
            Mode.DUEL,
            (9, 1, STUCK),
            (0, 0, UNFINISHED),
            "Ben did not finish, so you won by forfeit.",
        ),
        (Mode.DUEL, (9, 1, UNFINISHED), (0, 0, UNFINISHED), "Nobody finished in time."),
        (
            Mode.DAILY,
            (3, 5, UNFINISHED),
            (8, 5, STUCK),
            "You stopped after **move 3**. Ben was stuck after **move 8**. "
            "After move 3 you had 15, and Ben had 15.",
        ),
        (
            Mode.DAILY,
            (100, 5, COMPLETE),
            (100, 6, COMPLETE),
            "Ben was ahead from move 1 to the end. "
            "The gap opened most in **moves 1 to 10**: +50 for you, and +60 for Ben.",
        ),
    ],
)
def test_it_says_how_each_game_ended_and_blames_no_move_that_was_not_made(mode, mine, theirs, said):
    past = PastGame(1, GameSlot(mode), 4, Rules.CLEAR_BOARD, 0, 0, 0, 0, 0, True, False, False)
    rival = RivalGame(2, "Ben", None, played(*theirs))
    assert how_it_went(Analysis(past, played(*mine), False, rival)) == said


@pytest.mark.parametrize("code", languages())
def test_a_correct_answer_is_not_headed_by_a_direction(code):
    with use_language(languages()[code]):
        verdict = say("### ✅ Correct\n**{best}** is the best move.", best="")
        word = verdict.splitlines()[0].removeprefix("### ✅ ").lower()
        assert word not in map(str.lower, [*direction_words(), *(way.word for way in Direction)])
