"""In every language, mode and size, no line of a board wraps at 360 px so as to move the arrows."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import product

from babel.dates import format_timedelta

from bot.engine.board import CLASSIC_SIZE, SIZES, Board, Direction
from bot.engine.challenge import CHALLENGE_RULES, new_challenge
from bot.engine.game import Game
from bot.engine.rules import Rules
from bot.game.models import BoardStyle, GameSlot, Mover, Preferences, SavedGame
from bot.game.modes import Mode
from bot.game.requests import Outcome
from bot.game.state import GameState, LastMove, PlayResult, Typed
from bot.i18n.language import current_language, languages, use_language
from tests.cogs.phone import phone_of
from tests.rig.arrange import NOON, SEED, actor
from tests.rig.screen import Screen


def starts():
    """Each kind of game, as it begins."""
    for mode in Mode:
        is_challenge = mode in (Mode.DAILY, Mode.DUEL)
        games = [Game.new(SEED, size) for size in (SIZES if mode.terms.sizes else [CLASSIC_SIZE])]
        if is_challenge:
            games = [new_challenge(SEED, rules) for rules in (Rules.CLASSIC, CHALLENGE_RULES)]
        if mode is Mode.RACE:
            games = [replace(games[0], rules=Rules.TO_2048), new_challenge(SEED, CHALLENGE_RULES)]
        for game in games:
            closes_at = NOON + 3600 if is_challenge or mode in (Mode.EVENT, Mode.RACE) else None
            yield SavedGame(1, GameSlot(mode, 1, 1), game, closes_at=closes_at)


def moments(start, style, text):
    """Views of a game in play, with the least and the most to say. True marks a new win."""
    terms, size, is_short = start.slot.mode.terms, start.game.board.size, start.game.move_limit

    def view(saved, outcome=Outcome.SHOWN):
        last = LastMove.of(saved.game) if outcome is Outcome.MOVED else None
        result = PlayResult(saved, Preferences(style=style), outcome, last=last)
        return GameState.of(result, text, NOON)

    def after(direction, ranks, **fields):
        board = Board(bytes([*ranks, *[0] * size**2][: size**2]))
        score, moves, points = (8_888, 87, 888) if is_short else (888_888, 8_887, 0)
        game = replace(start.game, board=board, score=score, moves=moves, points=points)
        mover = Mover(1, "Alexandra Harrison-Lee", 1) if terms.shared else None
        game = game.move(direction)
        assert game.moves > moves
        return start._replace(game=game, peak=game.score, mover=mover, **fields)

    yield view(start), False
    top = 10 if is_short or start.game.rules.goal else min(size * size, 16)
    alone = [0] * (size + 1) + [top]
    for way in Direction:
        yield view(after(way, alone), Outcome.MOVED), False
        for merges, rank in ((1, top - 1), (2, 9), (3, 4), (size, min(top - 1, 11))):
            # Pairs, side by side for left and right, and one above the other for up and down.
            lines = [
                [rank, rank, *[0] * (size - 2)] if n < merges else [0] * size for n in range(size)
            ]
            rows = lines if way in "LR" else zip(*lines, strict=True)
            yield view(after(way, [cell for row in rows for cell in row]), Outcome.MOVED), False
        if terms.hint and size == CLASSIC_SIZE:
            yield view(after(way, alone, hint=way, hints=1)), False
    played = after(Direction.LEFT, alone)
    full = [max(top - cell % top, 1) for cell in range(size * size - 2)]
    yield view(after(Direction.RIGHT, full), Outcome.MOVED), False
    yield view(played, Outcome.OUTDATED), False
    if terms.ladders:
        yield replace(view(played), is_barred=not is_short), False
    if terms.undo:
        yield view(played._replace(undos=1), Outcome.UNDONE), False
    if terms.typing:
        for typed in (Typed(0, 1, 0), Typed(21, 1, 0), Typed(28, 22, 0)):
            yield replace(view(played, Outcome.MOVED), typed=typed), False
    if not (is_short or start.game.rules.goal) and size >= CLASSIC_SIZE:
        won = view(after(Direction.LEFT, [10, 10]), Outcome.MOVED)
        yield won, True
        yield replace(won, outcome=Outcome.OUTDATED), True
        for typed in [Typed(28, 22, 0), Typed(28, 11, 11)] * terms.typing:
            yield replace(won, typed=typed), True
        for undos, hints in product([0, 1], [0, 1, 2, 3, 4, 888] * won.is_coached):
            yield replace(won, undos=undos, hints=hints), False


async def lines_of(boards, view, is_new_win):
    card = boards.card(actor(), view, is_celebrating=is_new_win)
    layout, _ = await card.render(uploads=False)
    # The title never changes, and a grid of tiles is measured in test_phone_boards.py.
    text = re.sub(r"```.*```\n", "", Screen(layout.to_components()).text, flags=re.S)
    when = format_timedelta(
        timedelta(hours=20), add_direction=True, locale=current_language().locale
    )
    return re.sub(r"<t:\d+:R>", when, text).replace("\\", "").splitlines()[1:]


async def test_a_board_keeps_its_height(world, async_browser):
    games, hooks = [], world.env.bot.services.hooks
    for language in languages().values():
        with use_language(language):
            games += [
                [
                    await lines_of(world.env.bot.boards, *moment)
                    for moment in moments(start, style, hooks[start.slot.mode].text)
                ]
                for start in starts()
                for style in (BoardStyle.GRID, BoardStyle.WORDS)
            ]
    lines = sorted({line for game in games for board in game for line in board})
    chat = await world.command(world.ada, "help")
    async with phone_of(world, async_browser, world.ada) as phone:
        assert await phone.heights(chat, ["short", "long " * 9]) == [1, 2]
        rows = dict(zip(lines, await phone.heights(chat, lines), strict=True))

    # A line that wraps in every state moves nothing.
    faults = set()
    for game in games:
        heights = [sum(rows[line] for line in board) for board in game]
        if len(set(heights)) > 1:
            wrapped = [{line for line in board if rows[line] > 1} for board in game]
            faults |= (set.union(*wrapped) - set.intersection(*wrapped)) or {"\n".join(game[0])}
    assert not faults, "\n".join(sorted(faults))
