"""Creating a role of the bot's own."""

from contextlib import suppress

import discord

from bot.common.errors import Refusal
from bot.common.marks import N_
from bot.i18n.text import say

NEEDS_TWO_FACTOR = N_(
    "This server requires two-factor authentication for changing roles. Ask the bot's host "
    "to turn it on for their Discord account."
)
# By Discord's code.
_FAULTS = {
    30005: N_("This server has as many roles as Discord allows. Delete one first."),
    60003: NEEDS_TWO_FACTOR,
}
_REFUSED = N_("Discord refused to create the role.")
_GATEWAY_WAIT = 5


async def create_role(
    client: discord.Client, guild: discord.Guild, name: str, reason: str, colour: int = 0
) -> discord.Role:
    """It allows nothing, and members cannot mention it."""
    try:
        role = await guild.create_role(
            name=name, permissions=discord.Permissions.none(), colour=colour, reason=reason
        )
    except discord.HTTPException as error:
        if error.status not in (400, 403):
            raise
        raise Refusal(say(_FAULTS.get(error.code, _REFUSED))) from None
    # Cards read the cache, which gets the role from the gateway.
    if guild.get_role(role.id) is None:
        with suppress(TimeoutError):
            await client.wait_for(
                "guild_role_create", check=lambda made: made == role, timeout=_GATEWAY_WAIT
            )
    return role
