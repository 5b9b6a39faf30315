"""The modal for typing moves, and reading what comes back in it."""

from discord import ui

from bot.common.errors import Refusal
from bot.engine.board import Direction
from bot.engine.keyboards import AZERTY, QWERTY, RUSSIAN
from bot.engine.notation import MOST_TYPED, MixedKeys, NotAMove, UncertainKey, read_moves
from bot.game.models import GameSlot
from bot.i18n.language import current_language
from bot.i18n.markup import plain
from bot.i18n.moves import direction_words
from bot.i18n.text import say, say_count
from cogs._board.buttons import TypedMoves

# Room for every move to be a long word with a comma and a space.
MODAL_LENGTH = 12 * MOST_TYPED
# The keys that the modal names in these languages, beside WASD.
_NAMED_KEYS = {"fr": AZERTY, "ru": RUSSIAN}


def modal(slot: GameSlot) -> ui.Modal:
    modal = ui.Modal(title=say("Type moves"), custom_id=str(TypedMoves(slot)))
    field = ui.Label[ui.Modal](
        text=say_count("Up to {count} move", "Up to {count} moves", MOST_TYPED),
        description=say("W is up, A left, S down and D right. Arrows and words work too."),
        component=ui.TextInput(custom_id="moves", placeholder="asasd", max_length=MODAL_LENGTH),
    )
    return modal.add_item(field)


def handed_back(why: str, typed: str) -> Refusal:
    """The modal has closed, so a refusal gives the text back to be copied."""
    echo = say("Nothing moved. You typed:")
    return Refusal(f"{why} {echo}\n{plain(typed[:MODAL_LENGTH])}")


def _why_not(error: NotAMove) -> str:
    character = error.character
    key = plain(character) if character.isprintable() else f"U+{ord(character):04X}"
    if isinstance(error, UncertainKey):
        return say("“{key}” could mean more than one thing here: use arrows or words.", key=key)
    if isinstance(error, MixedKeys):
        return say("“{key}” does not go with the keys before it: use arrows or words.", key=key)
    return say("“{key}” is not a move: use W, A, S, D, arrows or words.", key=key)


def typed_moves(typed: str) -> list[Direction]:
    keyboard = _NAMED_KEYS.get(current_language().code, QWERTY)
    try:
        moves = read_moves(typed, words=direction_words(), keyboard=keyboard)
    except NotAMove as error:
        raise handed_back(_why_not(error), typed) from None
    if len(moves) > MOST_TYPED:
        why = say_count(
            "That is {count} move, and the limit is {limit}.",
            "That is {count} moves, and the limit is {limit}.",
            len(moves),
            limit=MOST_TYPED,
        )
        raise handed_back(why, typed)
    if not moves:
        raise Refusal(say("There were no moves in that: use W, A, S, D, arrows or words."))
    return moves
