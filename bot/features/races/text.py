"""A race in plain sentences, which chat and the web share."""

from bot.common.marks import N_
from bot.engine.challenge import CHALLENGE_MOVES
from bot.engine.rules import Rules
from bot.features.races.errors import RaceReason
from bot.features.races.models import MINUTES, Phase, Race, Racer, RaceState
from bot.game.mode_text import ModeText
from bot.game.state import Control, GameState
from bot.game.text import aim, outcome
from bot.i18n.markup import from_now, plain
from bot.i18n.text import listed, say, stopwatch

# Translators: the name of a race in which each empty cell scores a point.
CLEAR_BOARD = N_("Keep the board clear")


def title_of(rules: Rules) -> str:
    return say("Race to {tile}", tile=str(rules.goal)) if rules.goal else say(CLEAR_BOARD)


def game_night(rules: Rules) -> str:
    # Translators: a race at a time that a manager has set. {race} is such as "Race to 512".
    return say("Game night: {race}", race=title_of(rules))


def terms_of(rules: Rules) -> str:
    if rules.goal:
        return say(
            "Same tiles for all. It ends a minute after the first finish, or after {minutes} min.",
            minutes=MINUTES[rules],
        )
    terms = say(
        "Same tiles for all: {moves} moves in {minutes} min. Boards are secret until the end.",
        moves=CHALLENGE_MOVES,
        minutes=MINUTES[rules],
    )
    return f"{terms}\n{aim(rules)}"


def status_of(race: Race, now: float) -> str:
    """What happens next, or how it ended."""
    match race.phase(now):
        case Phase.LOBBY if race.is_planned:
            return say("Starts {when}.", when=from_now(race.opens_at))
        case Phase.LOBBY if race.state is RaceState.ALONE:
            # Translators: {when} is such as "in 2 minutes".
            return say(
                "Start alone for a time trial. With no start and no rival, this lapses {when}.",
                when=from_now(race.countdown_at),
            )
        case Phase.LOBBY:
            return say("Starts {when} at the latest.", when=from_now(race.opens_at))
        case Phase.COUNTDOWN:
            return say("**Starts {when}!**", when=from_now(race.opens_at))
        case Phase.RUNNING:
            return say("Ends {when} at the latest.", when=from_now(race.ends_at))
        case Phase.FINISHED:
            return verdict(race) if race.is_settled else say("The race is over.")
        case Phase.LAPSED if race.is_planned:
            return say("Nobody joined this race.")
        case Phase.LAPSED:
            return say("Nobody started this race.")
        case Phase.CANCELLED:
            return say("This race was cancelled.")


def verdict(race: Race) -> str:
    names = [plain(racer.name) for racer in race.winners]
    if len(names) > 1:
        return say("🏆 A tie for first place: {names}.", names=listed(names))
    return say("🏆 {name} wins the race.", name=names[0]) if names else say("The race is over.")


def progress_of(race: Race, racer: Racer) -> str:
    """A racer's points, their time, or how far they have come."""
    if race.rules.has_points:
        return outcome(race.rules, racer.tally, racer.moves)
    if racer.tenths is not None:
        return f"**{stopwatch(racer.tenths)}**"
    if not racer.moves:
        return "–"
    return say("**{score}** · tile {tile}", score=racer.tally, tile=str(racer.tile))


class RaceText(ModeText):
    # Translators: a mode's name.
    name = N_("Race")
    title = N_("{name}'s race")
    # Translators: a button that starts a stuck board again, in a race.
    restart = N_("Again")
    gone = RaceReason.GONE

    def heading(self, state: GameState) -> str:
        if Control.RESTART in state.allowed:
            return say("No move is left.")
        is_complete = state.moves == state.move_limit or state.rules.is_reached(state.board)
        return say("Finished!") if is_complete else say("Time is up.")

    def result(self, state: GameState) -> list[str]:
        if Control.RESTART in state.allowed:
            return [say("**Again** gives you the same start. The clock keeps running.")]
        race = state.result
        if not (isinstance(race, Race) and (racer := race.racer(state.slot.player_id))):
            return []
        lines = []
        if race.rules.goal and racer.tenths is not None:
            lines.append(say("Your time: **{time}**", time=stopwatch(racer.tenths)))
        if len(race.racers) > 1:
            place = N_("Place {place} of {racers}.")
            so_far = N_("Place {place} of {racers} so far.")
            sentence = place if race.is_settled else so_far
            lines.append(say(sentence, place=racer.place, racers=len(race.racers)))
        return lines
