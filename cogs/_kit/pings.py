"""A server's ping role, on the posts of its events and game nights."""

from bot.i18n.text import say
from cogs._kit.components import Component, button
from cogs._kit.custom_ids import CustomId


class TogglePings(CustomId, verb="pings"):
    pass


def mention(role_id: int | None) -> str | None:
    return f"<@&{role_id}>" if role_id else None


def ping_buttons(role_id: int | None) -> list[Component]:
    # Translators: a button that gives, or takes back, the role that is notified of events.
    return [button(say("Pings on/off"), TogglePings())] if role_id else []
