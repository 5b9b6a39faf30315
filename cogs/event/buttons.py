"""An event's buttons."""

from cogs._kit.custom_ids import ClickKind, CustomId


class ShowEvent(CustomId, verb="event"):
    event_id: int


class PlayEvent(CustomId, verb="play-event"):
    event_id: int


class NewEvent(CustomId, verb="new-event", kind=ClickKind.OPENING):
    pass


class StartEvent(CustomId, verb="start-event", is_modal=True):
    pass


class AskEndEvent(CustomId, verb="ask-end-event"):
    event_id: int


class EndEvent(CustomId, verb="end-event"):
    event_id: int
