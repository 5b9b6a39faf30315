import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.board import Direction
from bot.engine.notation import MixedKeys, NotAMove, UncertainKey, read_moves

# W, A, S and D, in that order.
FOUR_KEYS = [
    *("wasd", "цфыв", "цфів", "цйыб", "уьяа", "васд", "шасд", "њасд", "ςασδ", "წასდ"),
    *("'שדג", "׳שדג", "صشسي", "صشسی", "ैोे्", "ไฟหก"),
    *("ㅈㅁㄴㅇ", "ㅉㅁㄴㅇ", "てちとし", "テチトシ", "ﾃﾁﾄｼ", "ㄊㄇㄋㄎ", "田日尸木", "ｗａｓｄ"),
]


def words(up_left_down_right):
    return dict(zip(up_left_down_right.split("|"), map(Direction, "ULDR"), strict=True))


def read(typed, **options):
    return "".join(read_moves(typed, **options))


@pytest.mark.parametrize("keys", FOUR_KEYS)
def test_the_same_four_keys_work_in_any_script(keys):
    assert read(keys) == read(" ".join(keys)) == "ULDR"
    assert read(keys[::-1] * 3) == "RDLU" * 3


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("w, a, s, d", "ULDR"),
        ("W,A,S,D.", "ULDR"),
        ("w-a/s;d", "ULDR"),
        ("ｗ，ａ、ｓ。", "ULD"),
        ("a,a, a", "LLL"),
        ("left up right", "LUR"),
        ("Left, UP,\ndown", "LUD"),
        ("leftleftdown", "LLD"),
        ("ｌｅｆｔ", "L"),
        ("up wasd ⬅️left", "UULDRLL"),
        ("u d l r", "UDLR"),
        ("LDLD", "LDLD"),
        ("dd", "RR"),
        ("l", "L"),
        ("rr", "RR"),
        ("ЦФЫВ", "ULDR"),
        ("wasd цфыв", "ULDRULDR"),
        ("ㅁㄵㅇ", "LDUR"),
        ("わｓｄ", "ULDR"),
        ("あっっさだすぁっｗ", "LDDDLRLDULUU"),
        ("\u200fש, ד", "LD"),
        (" , , ", ""),
    ],
)
def test_what_is_certain_is_played(typed, moves):
    assert read(typed) == moves


@pytest.mark.parametrize(
    ("typed", "cause", "character"),
    [
        ("wasx", NotAMove, "x"),
        ("left 3", NotAMove, "3"),
        ("lefty", NotAMove, "y"),
        ("ㅁ자", NotAMove, "자"),
        ("sっ", NotAMove, "っ"),
        ("wasdq", NotAMove, "q"),
        ("zqsd", NotAMove, "z"),
        ("v", NotAMove, "v"),
        ("had", NotAMove, "h"),
        ("asr", MixedKeys, "r"),
        ("wasd udlr", MixedKeys, "u"),
        ("цфыд", MixedKeys, "д"),
        ("r", UncertainKey, "r"),  # Right, or a slip for D.
        ("цйы", UncertainKey, "й"),  # Mongolian, or a slip for Russian Ф.
        ("ввв", UncertainKey, "в"),  # Russian right, or Bulgarian up.
        ("Σασ", UncertainKey, "Σ"),
        ("left d", UncertainKey, "d"),
        ("downs", UncertainKey, "s"),
        ("sup", UncertainKey, "s"),
        ("ddr", UncertainKey, "r"),
        ("dddddr", UncertainKey, "r"),
        ("'wasd'", UncertainKey, "'"),
    ],
)
def test_what_is_not_is_refused_with_its_cause(typed, cause, character):
    with pytest.raises(NotAMove) as refusal:
        read_moves(typed)
    assert (type(refusal.value), refusal.value.character) == (cause, character)


@pytest.mark.parametrize(
    ("language", "typed", "moves"),
    [
        ("oben|links|unten|rechts", "Links, oben down wasd", "LUDULDR"),
        ("oben|links|unten|rechts", "o l u r", "ULDR"),
        ("para cima|esquerda|para baixo|direita", "para baixo para cima", "DU"),
        ("arriba|izquierda|abajo|derecha", "asd", "LDR"),
        ("yukarı|sol|aşağı|sağ", "YUKARI SAĞ", "UR"),
        ("вверх|влево|вниз|вправо", "Вниз влево цфыв", "DLULDR"),
        ("上|左|下|右", "上上下下左右", "UUDDLR"),
        ("위|왼쪽|아래|오른쪽", "왼쪽위아래 ㅇ", "LUDR"),
        ("위|왼쪽|아래|오른쪽", unicodedata.normalize("NFD", "오른쪽위"), "RU"),
        ("うえ|ひだり|した|みぎ", "ひだりした", "LD"),
        ("ขึ้น|ซ้าย|ลง|ขวา", "ซ้ายลงขึ้น", "LDU"),
    ],
)
def test_another_languages_words_are_read(language, typed, moves):
    assert read(typed, words=words(language)) == moves


def test_an_initial_that_two_languages_share_is_refused():
    assert read("lu") == "LU"
    with pytest.raises(UncertainKey):
        read("lu", words=words("oben|links|unten|rechts"))


@given(st.text("wasdWASD←↑↓→ "))
def test_wasd_and_arrows_always_mean_the_same(typed):
    assert read(typed) == typed.lower().translate(str.maketrans("wasd↑←↓→", "ULDRULDR", " "))


@given(st.text() | st.text("".join(FOUR_KEYS) + "っあ, leftup", max_size=6))
def test_any_text_is_read_or_refused_by_one_character(typed):
    try:
        assert set(read_moves(typed)) <= set(Direction)
    except NotAMove as refusal:
        assert len(refusal.character) == 1
