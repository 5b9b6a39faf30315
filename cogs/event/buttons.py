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


class NewEventPlan(CustomId, verb="new-event-plan", kind=ClickKind.OPENING):
    pass


class PlanEvent(CustomId, verb="plan-event", is_modal=True):
    pass


class NewGameNight(CustomId, verb="new-game-night", kind=ClickKind.OPENING):
    pass


class PlanGameNight(CustomId, verb="plan-game-night", is_modal=True):
    pass


class AskRemovePlan(CustomId, verb="ask-remove-plan"):
    pass


class RemovePlan(CustomId, verb="remove-plan"):
    plan_id: int


class PickPings(CustomId, verb="ping-role"):
    pass


class RetryEventPosts(CustomId, verb="retry-event-posts"):
    pass
