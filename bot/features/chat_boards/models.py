"""The message that last showed a game."""

from dataclasses import dataclass, field

from bot.game.models import GameSlot


@dataclass(frozen=True, slots=True)
class ChatBoard:
    slot: GameSlot
    name: str
    locale: str
    guild_id: int | None
    channel_id: int
    message_id: int
    is_private: bool
    # Whether the bot can edit it as itself, once the token has expired.
    is_reachable: bool
    # The interaction that showed it: when, whether it was a click on it, and its token.
    shown_at: int
    was_clicked: bool
    token: str | None = field(repr=False)
