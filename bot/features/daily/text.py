"""A daily in plain sentences, which chat and the web share."""

from bot.i18n.text import say, say_count


def practice_mark() -> str:
    # Translators: under a second attempt at a daily. Keep this short.
    return say("Practice: this does not rank.")


def standing_lines(place: int | None, streak: int, is_final: bool) -> list[str]:
    """The lines for where a daily leaves its player."""
    lines = []
    if place and is_final:
        lines.append(say("Place {place} in this server", place=place))
    elif place:
        lines.append(say("Place {place} in this server so far", place=place))
    return [*lines, say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", streak)]
