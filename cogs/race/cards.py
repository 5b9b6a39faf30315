"""A race's card, a racer's board before it opens, and a race's wording on a board."""

from discord import ButtonStyle

from bot.engine.board import CLASSIC_SIZE, Board
from bot.features.races.models import MOST_RACERS, Phase, Race, Racer
from bot.features.races.text import RaceText, game_night, progress_of, status_of, terms_of, title_of
from bot.game.models import Actor, BoardStyle, GameSlot, Preferences
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.game.text import aim
from bot.i18n.language import current_language
from bot.i18n.markup import plain
from bot.i18n.text import listed, number, say
from cogs._board.buttons import NewGame, WatchRace, watch_button, web_button
from cogs._board.modes import ModeBoard
from cogs._board.pad import pad
from cogs._board.position import position
from cogs._kit.cards import GOLD, GREEN, GREY, Card, Part, Upload
from cogs._kit.components import GAP, Component, button, row, section
from cogs._kit.pings import mention, ping_buttons
from cogs._kit.text import MEDALS
from cogs.race.buttons import CancelRace, JoinRace, RaceAgain, StartRace


def _line(race: Race, racer: Racer) -> str:
    is_final = race.is_settled or (race.rules.goal and racer.tenths is not None)
    has_medal = is_final and race.has_result(racer) and len(race.racers) > 1
    place = (has_medal and MEDALS.get(racer.place)) or f"**{number(racer.place)}.** "
    return f"{place}{plain(racer.name)} · {progress_of(race, racer)}"


def _entrants(race: Race) -> str:
    count = say("**Racers: {racers} of {most}**", racers=len(race.racers), most=MOST_RACERS)
    return f"{count}\n{', '.join(plain(racer.name) for racer in race.racers)}".rstrip()


def _replay(leaders: list[Racer], gif: bytes) -> list[Part]:
    # Translators: {names} are the racers whose boards a replay shows side by side.
    def caption(names: list[str]) -> str:
        return say("Replay, from the left: {names}", names=listed(names))

    names = [racer.name for racer in leaders]
    refused = say("-# The replay cannot be shown here.")
    return [
        Upload("race.gif", gif, lambda: refused, caption(names)),
        f"-# {caption([plain(name) for name in names])}",
    ]


def race_card(
    race: Race,
    now: float,
    has_web: bool,
    replay: tuple[list[Racer], bytes] | None = None,
    ping_role: int | None = None,
) -> Card:
    """While it can be joined, the buttons are above the names, so that no join moves them."""
    title = f"### 🏁 {game_night(race.rules) if race.is_planned else title_of(race.rules)}"
    status, phase = status_of(race, now), race.phase(now)
    watch = [watch_button(WatchRace(race.id))] * has_web
    if phase.is_before_start:
        # Translators: buttons, to join a race and to start it.
        join = button(say("Join"), JoinRace(race.id), ButtonStyle.success)
        cancel, terms = button(say("Cancel"), CancelRace(race.id)), terms_of(race.rules)
        if race.is_planned:
            buttons = row(join, *watch, *ping_buttons(ping_role), cancel)
        else:
            is_lobby = phase is Phase.LOBBY
            start = button(say("Start"), StartRace(race.id), ButtonStyle.primary, enabled=is_lobby)
            buttons = row(join, start, cancel, *watch)
        return Card(title, mention(ping_role), terms, buttons, status, _entrants(race), accent=GOLD)
    standings = "\n".join(_line(race, racer) for racer in race.racers) or None
    if phase is Phase.RUNNING:
        own = button(say("My board"), JoinRace(race.id), ButtonStyle.primary)
        return Card(title, status, standings, row(own, *watch), accent=GREEN)
    again = button(
        say("Race again"), RaceAgain(race.id), ButtonStyle.primary, enabled=race.is_settled
    )
    if phase is not Phase.FINISHED:
        # A race that nobody is in is not kept.
        return Card(title, status, row(again) if race.racers else None, accent=GREY)
    shown = _replay(*replay) if replay else []
    return Card(title, f"**{status}**", standings, row(again), *shown, accent=GOLD)


def closed_board(
    actor: Actor, race: Race, now: float, preferences: Preferences, has_web: bool
) -> Card:
    """It is laid out as the board that takes its place, so that a thumb can wait on the arrows."""
    slot = GameSlot(Mode.RACE, actor.player_id, race.id)
    title = f"**{say(RaceText.title, name=plain(actor.name))}**"
    is_spoken = preferences.style is BoardStyle.WORDS
    notice = say("This board opens by itself.")
    return Card(
        section(title, button(say(RaceText.restart), NewGame(slot), enabled=False)),
        f"{aim(race.rules)}\n### {say('You are in')}\n{notice}",
        None if is_spoken else position(Board.empty(CLASSIC_SIZE), preferences, notice),
        f"{status_of(race, now)}\n-# {say('Or press **My board** then.')}",
        *pad(slot, None, False, current_language() if is_spoken else None),
        *[GAP, row(web_button(slot))] * has_web,
        accent=GREY,
        slot=slot,
    )


class RaceBoard(ModeBoard):
    def scoreline(self, state: GameState) -> str:
        scoreline = super().scoreline(state)
        return f"{aim(state.rules)}\n{scoreline}" if state.rules.goal else scoreline

    def ending_buttons(self, state: GameState) -> list[Component]:
        race = state.result
        is_settled = isinstance(race, Race) and race.is_settled
        return [button(say("Result"), JoinRace(state.slot.scope))] if is_settled else []
