"""A server's rankings: whole on a screen of their own, and the top five under an ending."""

from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.features.daily.text import par_line
from bot.features.leaderboard.service import Page
from bot.features.leaderboard.text import LEAGUE_TERMS, TITLES, result_of, title
from bot.game.ladders import Ladder
from bot.game.models import Standing
from bot.i18n.markup import plain
from bot.i18n.text import number, say, say_as
from bot.web.protocol import Json
from bot.web.screens import settings
from bot.web.screens.screen import Screen, buttons, link, menu, number_in, table, text
from bot.web.viewer import Viewer

TOP = 5
_SIZED = [Ladder.of_size(size) for size in SIZES if size != CLASSIC_SIZE]


def standings(
    ladder: Ladder, listed: list[Standing], own: Standing | None, has_points: bool = False
) -> Json:
    """The player's own line is added if it is not among them."""
    if not listed:
        return text(say("Nobody is here yet."), "small")
    players = [each.player_id for each in listed]
    if own and own.player_id not in players:
        listed = sorted([*listed, own])
    rows = [(number(s.place), plain(s.name), result_of(ladder, s, has_points)) for s in listed]
    is_own = [bool(own and each.player_id == own.player_id) for each in listed]
    return table(rows, is_own.index(True) if own else None)


def _table(page: Page, most: int | None = None) -> Json:
    return standings(page.ladder, page.standings[:most], page.own, page.has_points)


def _notes(page: Page) -> list[Json]:
    notes = {Ladder.DAILY: say("So far"), Ladder.LEAGUE: say(LEAGUE_TERMS)}
    note = par_line(page.par) if page.par else notes.get(page.ladder)
    return [text(note, "small")] if note else []


async def top_five(viewer: Viewer, ladder: Ladder) -> list[Json]:
    if viewer.guild is None:
        return []
    page = await viewer.services.leaderboard.page(viewer.actor(), viewer.guild.id, ladder, 0)
    return [text(title(ladder), "small"), _table(page, TOP)]


async def screen(viewer: Viewer, rest: str) -> Screen:
    """The rest of the route is a ladder, and then a page's number."""
    actor, guild, leaderboard = viewer.actor(), viewer.require_guild(), viewer.services.leaderboard
    name, _, page_number = rest.partition("/")
    occupied = await leaderboard.occupied(actor, guild.id, [*TITLES, *_SIZED])
    ladder = Ladder(name) if name in (*TITLES, *_SIZED) else next(iter(occupied), Ladder.BEST)
    page = await leaderboard.page(actor, guild.id, ladder, number_in(page_number or "0"))
    offered = {each: link(title(each), f"rankings/{each}") for each in (*TITLES, *occupied, ladder)}
    here, heading = f"rankings/{ladder}", say("Rankings")
    blocks = [
        *await settings.guild_menu(viewer),
        menu(heading, {str(each): option for each, option in offered.items()}, ladder),
        *_notes(page),
        _table(page),
        buttons(
            link(say("Previous"), f"{here}/{page.number - 1}") if page.number else None,
            link(say_as("page", "Next"), f"{here}/{page.number + 1}") if page.has_more else None,
        ),
    ]
    return Screen(f"{here}/{page.number}" if page.number else here, heading, blocks)
