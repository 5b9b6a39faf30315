"""The words that the page keeps for itself: its buttons, and what it says when it is cut off."""

from bot.engine.board import Direction
from bot.game.text import hint_warning
from bot.i18n.language import current_language
from bot.i18n.moves import direction_name
from bot.i18n.text import say


def wording() -> dict[str, object]:
    words = {
        # Translators: above a number, in a box that is 11 letters wide.
        "score": say("Score"),
        # Translators: above the player's best score. Room for two lines of 11 letters.
        "best": say("Best"),
        # Translators: above the number of moves made, in a box that is 11 letters wide.
        "moves": say("Moves"),
        # Translators: above the number of moves that remain in a challenge.
        "left": say("Moves left"),
        # Translators: above a challenge's points, which are not its score.
        "points": say("Points"),
        # Translators: above the player's place on the server's leaderboard, such as "#3".
        # Room for two lines of 11 letters.
        "place": say("Server rank"),
        "undo": say("Undo"),
        "hint": say("Hint"),
        # Translators: a game ranks with up to three hints, and the player has asked for a fourth.
        "no-hints": say("No ranked hints are left."),
        "hint-warning": hint_warning(),
        # Translators: a button that takes the hint all the same.
        "hint-anyway": say("Hint anyway"),
        "restart": say("New game"),
        "question": say("End this game and start over?"),
        "size": say("Board size"),
        # Translators: a button that starts the new game.
        "start": say("Start"),
        "cancel": say("Cancel"),
        **{f"go-{direction.word}": direction_name(direction) for direction in Direction},
        # Translators: a large heading on the board.
        "win": say("You win!"),
        "continue": say("Keep playing"),
        "lost": say("Connection lost. Reconnecting…"),
        "connecting": say("Connecting…"),
        "resume": say("Try again"),
        "declined": say("To open your game, the board needs Discord to tell it who you are."),
    }
    return {"language": current_language().code, "words": words}
