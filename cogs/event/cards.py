"""An event's cards, and its wording on a board."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.events.models import Event, Standings
from bot.features.events.text import results_removed, who_won
from bot.game.models import Ranking, Standing
from bot.game.state import GameState
from bot.i18n.markup import from_now, plain
from bot.i18n.text import number, say
from cogs._board.modes import ModeBoard
from cogs._kit.cards import GOLD, GREEN, GREY, Card, Part
from cogs._kit.components import LINE, Component, button, row
from cogs._kit.pings import mention, ping_buttons
from cogs._kit.text import placed, players
from cogs.event.buttons import AskEndEvent, NewEvent, PlayEvent, ShowEvent


def _title(event: Event) -> str:
    return f"### 🎪 {plain(event.name)}"


def _terms(event: Event) -> str:
    # Translators: {when} is such as "in 3 hours".
    return say(
        "Play as often as you like, with no undo or hint. Your best score counts.\n"
        "Deadline: {when}.",
        when=from_now(event.ends_at),
    )


def _line(standing: Standing) -> str:
    return placed(standing, number(standing.score))


def _table(ranking: Ranking, own: Standing | None) -> str:
    below = [_line(own)] if own and own.place > len(ranking.top) else []
    return "\n".join([*map(_line, ranking.top), f"-# {players(ranking.players)}", *below])


def _play(event: Event) -> Component:
    return button(say("Play"), PlayEvent(event.id), ButtonStyle.primary)


def _standings_button(event_id: int) -> Component:
    # Translators: a button that shows who leads an event, or who won.
    return button(say("Standings"), ShowEvent(event_id))


def standings_card(standings: Standings, is_manager: bool, calendar: Sequence[Part]) -> Card:
    event, ranking = standings.event, standings.ranking
    end = [button(say("End early"), AskEndEvent(event.id))] if is_manager else []
    empty = results_removed() if ranking.was_emptied else say("Nobody has scored yet.")
    return Card(
        _title(event),
        _terms(event),
        LINE,
        _table(ranking, standings.own) if ranking.top else empty,
        *calendar,
        # Last, so that a second tap on End early lands on Cancel.
        row(_play(event), *end),
        accent=GREEN,
    )


def _past(event: Event, ranking: Ranking) -> str:
    return f"**{plain(event.name)}** · <t:{event.ends_at}:d>\n{who_won(ranking)}"


def winners_card(
    past: list[tuple[Event, Ranking]], is_manager: bool, calendar: Sequence[Part]
) -> Card:
    about = say("In an event, the whole server plays for the best score until a deadline.")
    start = row(button(say("Start an event"), NewEvent(), ButtonStyle.primary))
    return Card(
        f"### 🎪 {say('No event is running')}",
        *([_past(event, ranking) for event, ranking in past] or [about]),
        *calendar,
        start
        if is_manager
        else f"-# {say('Anyone with Manage Server can start one with `/event`.')}",
        accent=GREY,
    )


def start_post(event: Event, ping_role: int | None) -> Card:
    return Card(
        _title(event),
        mention(ping_role),
        f"{say('**An event has begun!**')}\n{_terms(event)}",
        row(_play(event), _standings_button(event.id), *ping_buttons(ping_role)),
        accent=GREEN,
    )


def _ended() -> str:
    return say("**The event has ended.**")


def lapsed_post(event: Event) -> Card:
    """What its start post becomes."""
    return Card(_title(event), _ended(), row(_standings_button(event.id)), accent=GREY)


def result_card(event: Event, ranking: Ranking, own: Standing | None = None) -> Card:
    ended = f"{_ended()}\n{who_won(ranking)}"
    if not ranking.top:
        return Card(_title(event), ended, accent=GREY)
    return Card(_title(event), ended, LINE, _table(ranking, own), accent=GOLD)


class EventBoard(ModeBoard):
    def ending(self, state: GameState) -> str:
        lines = state.text.result(state)
        if not state.is_closed:
            lines.append(say("Press **New game** to try again."))
        return "\n".join(lines)

    def ending_buttons(self, state: GameState) -> list[Component]:
        return [_standings_button(state.slot.scope)]
