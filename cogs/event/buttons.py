"""An event's buttons."""

from cogs._kit.custom_ids import Action, Kind


class ShowEvent(Action, verb="event"):
    event_id: int


class PlayEvent(Action, verb="play-event"):
    event_id: int


class NewEvent(Action, verb="new-event", kind=Kind.OPENING):
    pass


class StartEvent(Action, verb="start-event", is_box=True):
    pass


class AskEndEvent(Action, verb="ask-end-event"):
    event_id: int


class EndEvent(Action, verb="end-event"):
    event_id: int
