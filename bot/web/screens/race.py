"""A race: its offer, its lobby, the racer's board, and then the others' boards."""

from bot.common.errors import Refusal
from bot.features.races.errors import RaceReason
from bot.features.races.models import MOST_RACERS, OpenRace, Phase, Race
from bot.features.races.text import terms_of, title_of
from bot.game.state import Control, GameState
from bot.i18n.text import say, stopwatch
from bot.web.live import Reading
from bot.web.protocol import Json
from bot.web.screens import game
from bot.web.screens.screen import (
    Actions,
    Done,
    RaceShown,
    Screen,
    button,
    buttons,
    link,
    number_in,
    text,
)
from bot.web.viewer import Viewer


class Offers:
    """For each page, the race that its player is in, or else one to join in its server."""

    def __init__(self, races: list[OpenRace], now: float) -> None:
        self._by_player: dict[int, OpenRace] = {}
        self._by_guild: dict[int, OpenRace] = {}
        for race in races:
            # With fewer players, so that a join is no news to the others.
            for player_id in race.player_ids:
                self._by_player.setdefault(player_id, race._replace(player_ids=[player_id]))
            if now < race.opens_at and len(race.player_ids) < MOST_RACERS:
                self._by_guild.setdefault(race.guild_id, race._replace(player_ids=[]))

    def best_for(self, viewer: Viewer) -> OpenRace | None:
        here = self._by_guild.get(viewer.guild.id) if viewer.guild else None
        return self._by_player.get(viewer.player_id, here)


async def _check_channel(viewer: Viewer, race: Race | OpenRace) -> None:
    """Its card is in a channel, which not every member of the server can see."""
    guild = viewer.guild
    if guild and guild.id == race.guild_id and await viewer.services.installs.is_in(guild.id):
        actor = viewer.actor()._replace(channel_id=race.channel_id)
        await viewer.access.check_post(actor, by_bot=False)
    elif not guild or (guild.id, guild.channel_id) != (race.guild_id, race.channel_id):
        raise Refusal(RaceReason.JOIN_IN_CHAT)


async def offer(viewer: Viewer, race: OpenRace) -> Json | None:
    title = f"🏁 {title_of(race.rules)}"
    if viewer.player_id in race.player_ids:
        return link(f"{title} · {say('My board')}", f"race/{race.id}")
    try:
        # They have seen the channel where they began, and Join checks it again.
        if not viewer.guild or viewer.guild.channel_id != race.channel_id:
            await _check_channel(viewer, race)
    except Refusal:
        return None
    return button(f"{title} · {say('Join')}", "join", race.id)


def _stage(race: Race, phase: Phase | None, player_id: int) -> object:
    racer = race.racer(player_id)
    return phase, race.is_settled, racer is None, racer and racer.tenths


async def _onwards(state: GameState) -> list[Json]:
    return [buttons(game.again(state))] if Control.RESTART in state.allowed else []


async def screen(viewer: Viewer, rest: str) -> Screen:
    actor, races = viewer.actor(), viewer.services.races
    race = await races.settle_if_due(number_in(rest), actor.time)
    phase, racer = race.phase(actor.time), race.racer(actor.player_id)
    if racer is None:
        missed = RaceReason.OVER if phase.has_ended else RaceReason.STARTED
        raise Refusal(RaceReason.JOIN_IN_CHAT if phase.is_before_start else missed)
    stage = _stage(race, phase, actor.player_id)

    def is_outdated(reading: Reading) -> bool:
        shown = reading.shown
        return not isinstance(shown, Race) or _stage(shown, reading.phase, actor.player_id) != stage

    shown = RaceShown(race.id, str(racer.joined), is_outdated)
    screen = Screen(f"race/{race.id}", title_of(race.rules), race=shown)
    if phase is Phase.RUNNING and racer.tenths is None:
        screen.state = await viewer.services.games.look(actor, await races.enter(actor, race.id))
        screen.onwards = _onwards
    elif phase.is_before_start:
        screen.blocks = [text(terms_of(race.rules), "small")]
        if racer.is_host and phase is Phase.LOBBY:
            start = button(say("Start"), "start", race.id, strong=True)
            screen.blocks.append(buttons(start, button(say("Cancel"), "cancel", race.id)))
    else:
        if race.rules.goal and racer.tenths is not None:
            screen.blocks.append(text(say("Your time: **{time}**", time=stopwatch(racer.tenths))))
        if phase.has_ended:
            again = say("Press **Race again** on the card in Discord, and this page will offer it.")
            screen.blocks.append(text(again, "small"))
        if race.is_settled and racer.moves:
            screen.blocks.append(buttons(link(say("Review"), f"review/race/{race.id}")))
    return screen


async def _join(viewer: Viewer, value: str) -> Done:
    actor, races = viewer.actor(), viewer.services.races
    race = await races.scoreboard(number_in(value), actor.time)
    await _check_channel(viewer, race)
    # Discord may have taken a while, and the race may have begun.
    await races.join(viewer.actor(), race.id)
    return Done(route=f"race/{race.id}")


async def _start(viewer: Viewer, value: str) -> Done:
    await viewer.services.races.start(viewer.actor(), number_in(value))
    return Done()


async def _cancel(viewer: Viewer, value: str) -> Done:
    await viewer.services.races.cancel(viewer.actor(), number_in(value))
    return Done()


ACTIONS: Actions = {"join": _join, "start": _start, "cancel": _cancel}
