"""The words that the page keeps for itself: its buttons, and what it says when it is cut off."""

from bot.engine.board import Direction
from bot.game.text import hint_warning
from bot.i18n.language import current_language
from bot.i18n.moves import direction_name
from bot.i18n.text import say, say_as


def _analysis() -> dict[str, str]:
    blanks = {name: f"{{{name}}}" for name in ("move", "moves", "played", "better", "share")}
    return {
        "tab-review": say("Past games"),
        "move-of": say("Move {move} of {moves}", **blanks),
        "last-position": say("The last position"),
        # Translators: {played} and {better} are moves, such as "Left".
        "played": say("You played **{played}**.", **blanks),
        "played-best": say("You played **{played}**, the best move.", **blanks),
        "played-well": say("You played **{played}**, about as good as {better}.", **blanks),
        "played-worse": say("You played {played}, and **{better}** was better.", **blanks),
        # Translators: the risk of losing within three moves. Room for 11 letters.
        "risk": say("Risk {share}", **blanks),
        "worths": say(
            "Each arrow has its points to come, and its risk of losing within three moves."
        ),
        "grading": say("The coach is grading this game: {share}", **blanks),
        "own-total": say("Your running total, move by move."),
        "lead": say("The gap between you, move by move. Above the line, you led."),
        "step-back": say("Previous move"),
        "step-on": say("Next move"),
        # Translators: a button that steps through a past game by itself, as a video plays.
        "autoplay": say("Play or pause"),
        "speed": say("Speed"),
        # Translators: these three are buttons, two to a row on a phone.
        "next-mistake": say("Next mistake"),
        "practise": say("Play from here"),
        "stop-practice": say("Back to the review"),
        "practice": say("Practice from move {move}, with fresh tiles. It is not saved.", **blanks),
        "practice-over": say("This practice has ended."),
    }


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
        # Translators: above a race's clock, and above a racer's place. Room for 11 letters.
        "clock": say("Time"),
        "race-place": say("Place"),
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
        # Translators: a large heading.
        "win": say("You win!"),
        "continue": say("Keep playing"),
        "lost": say("Connection lost. Reconnecting…"),
        "connecting": say("Connecting…"),
        "resume": say("Try again"),
        # Translators: a tab, beside four others on a phone. Keep it short.
        "tab-game": say("Game"),
        # Translators: a tab, beside four others on a phone. Keep it short.
        "tab-daily": say_as("tab", "Daily"),
        # Translators: a tab and a heading. Keep it short.
        "tab-duels": say("Duels"),
        "tab-event": say("Event"),
        # Translators: a tab and a heading. Keep it short.
        "tab-rankings": say("Rankings"),
        "tab-settings": say("Settings"),
        # The page fills in these two counts.
        "waiting": say("Moves waiting to be sent: {count}", count="{count}"),
        "uncounted": say("Moves that did not count: {count}", count="{count}"),
        "behind": say("The connection is slow. No more keys count until the board catches up."),
        "copied": say("Copied. Paste it anywhere."),
        "uncopied": say("This browser did not allow copying."),
        "paste": say("Or paste a new link here"),
        **_analysis(),
    }
    return {"language": current_language().code, "words": words}
