"""The daily's wording on a board, and the card that shares it."""

from functools import partial

from discord import ButtonStyle

from bot.features.daily.models import DailyResult, Share
from bot.features.daily.text import next_daily, standing_lines
from bot.game.models import BoardStyle
from bot.game.state import GameState
from bot.game.text import tallied
from bot.i18n.markup import plain
from bot.i18n.text import date_of, say, say_count
from bot.render.share import draw_share, share_emoji
from cogs._board.modes import ModeBoard
from cogs._kit.cards import GOLD, Card, Upload
from cogs._kit.components import Component, button, row
from cogs.daily.buttons import PlayDaily, ShareDaily


def _play_button() -> Component:
    return button(say("Play"), PlayDaily(), ButtonStyle.primary)


def share_card(name: str, share: Share, style: BoardStyle) -> Card:
    result, cells = share.result, share.empty_cells
    alt = say_count(
        "A square for the {count} move, which left from {fewest} to {most} cells empty.",
        "A square for each of {count} moves, which left from {fewest} to {most} cells empty.",
        len(cells),
        fewest=min(cells, default=0),
        most=max(cells, default=0),
    )
    # The picture has no words to say "so far" or "unfinished" with.
    place = result.place if result.is_final and share.is_finished else None
    draw = partial(draw_share, cells, result.score, place, result.streak)
    picture = Upload("daily.png", draw, partial(share_emoji, cells), alt)
    # Translators: {result} is such as "712 points".
    headline = say(
        "**{name}** scored **{result}**",
        name=plain(name),
        result=tallied(share.rules, result.score),
    )
    if not share.is_finished:
        headline += f" · {say('unfinished')}"
    return Card(
        say("### 📅 Daily 2048 · {date}", date=date_of(result.day)),
        "\n".join([headline, *standing_lines(result)]),
        picture.instead() if style is BoardStyle.GRID else picture,
        say("-# A square for each move: the greener, the clearer the board."),
        row(_play_button()),
        accent=GOLD,
    )


class DailyBoard(ModeBoard):
    def title(self, state: GameState, name: str) -> str:
        return f"{super().title(state, name)} · {date_of(state.slot.scope)}"

    def ending(self, state: GameState) -> str:
        return "\n".join([*state.text.result(state), next_daily(state)])

    def leading_buttons(self, state: GameState) -> list[Component]:
        """Below the board, a second tap on any Play could share this daily, or move in today's."""
        share = button(say("Share"), ShareDaily(state.slot.scope), ButtonStyle.success)
        can_share = state.moves and isinstance(state.result, DailyResult)
        return [*[share] * bool(can_share), *[_play_button()] * state.is_closed]
