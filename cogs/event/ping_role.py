"""The role that starts ping. A manager turns it on, and members take it and drop it."""

from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.common.errors import DatabaseFault, Refusal
from bot.common.keyed_lock import KeyedLock
from bot.features.calendar.models import PingRole
from bot.i18n.language import use_language
from bot.i18n.text import say
from cogs._client import BaseCog
from cogs._kit import incoming
from cogs._kit.cards import Card
from cogs._kit.obstacles import assigning_obstacle, creation_obstacle
from cogs._kit.permissions import managed_guild
from cogs._kit.pings import TogglePings
from cogs._kit.reply import Reply
from cogs._kit.roles import create_role
from cogs.event.buttons import PickPings
from cogs.event.calendar_cards import ON
from cogs.event.overview import overview
from cogs.event.ping_obstacles import giving_obstacle

# For the server's audit log.
_REASON = "2048: pings for events and game nights"
_DOUBLE_TAP = timedelta(seconds=3)


def _member(reply: Reply) -> discord.Member:
    assert isinstance(reply.interaction.user, discord.Member)
    return reply.interaction.user


class PingRoleCog(BaseCog):
    async def cog_load(self) -> None:
        self._pings = self.services.pings
        # So that a second tap creates no second role, and a crowd makes one request at a time.
        self._turns = KeyedLock()
        self._pressed_at: dict[tuple[int | None, int], datetime] = {}
        self.client.route(PickPings, self._choose)
        self.client.route(TogglePings, self._toggle)

    @BaseCog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.on_guild_available(role.guild)

    @BaseCog.listener()
    @BaseCog.listener("on_guild_join")
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Deleting the role turns pings off. The process that posts may not have this server."""
        with suppress(DatabaseFault):
            saved = await self._pings.role(guild.id)
            if saved and guild.get_role(saved.id) is None:
                await self._pings.forget(guild.id, saved.id)

    async def _choose(self, reply: Reply, _: PickPings) -> None:
        guild_id = managed_guild(reply)
        async with self._turns.at(guild_id):
            saved = await self._pings.role(guild_id)
            if incoming.choice(reply.interaction) == ON:
                guild = self._guild(reply)
                if obstacle := creation_obstacle(guild, _member(reply)):
                    raise Refusal(obstacle)
                role = (saved and guild.get_role(saved.id)) or await self._create(reply, guild)
                await self._pings.choose(guild_id, PingRole(role.id, is_on=True))
            elif saved:
                await self._pings.choose(guild_id, saved._replace(is_on=False))
        await reply.update(await overview(self.client, reply))

    async def _create(self, reply: Reply, guild: discord.Guild) -> discord.Role:
        with use_language(await self.client.locales.for_everyone(reply)):
            # Translators: the name of the role that is notified when an event or a race starts.
            name = say("2048 Events")
        return await create_role(self.client, guild, name, _REASON)

    async def _toggle(self, reply: Reply, _: TogglePings) -> None:
        if self._is_second_tap(reply):
            await reply.acknowledge()
            return
        guild, member = self._guild(reply), _member(reply)
        async with self._turns.at(guild.id):
            saved = await self._pings.role(guild.id)
            role = saved and guild.get_role(saved.id)
            has_it = bool(role and member.get_role(role.id))
            if not (saved and role and (saved.is_on or has_it)):
                raise Refusal(say("This server has turned pings off."))
            unchanged = Refusal(
                say("The bot cannot change that role now. A manager can see why in `/event`.")
            )
            if assigning_obstacle(role) if has_it else giving_obstacle(role):
                raise unchanged
            try:
                await (member.remove_roles if has_it else member.add_roles)(role, reason=_REASON)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise
                raise Refusal(say("Discord refused to give the role or take it back.")) from None
        if has_it:
            told = say("🔕 You will not be pinged any more.")
        else:
            told = say("🔔 You will be pinged when an event or a game night starts here.")
        await reply.send(Card(told, "-# " + say("Press again to change that.")), private=True)

    def _is_second_tap(self, reply: Reply) -> bool:
        """It would undo the first."""
        now, who = reply.interaction.created_at, (reply.actor.guild_id, reply.actor.player_id)
        recent = {key: time for key, time in self._pressed_at.items() if now - time < _DOUBLE_TAP}
        self._pressed_at = {who: now} | recent
        return who in recent

    def _guild(self, reply: Reply) -> discord.Guild:
        guild = self.client.get_guild(reply.actor.guild_id or 0)
        if guild is None:
            raise Refusal(say("The bot is not in this server. A manager can add it in `/setup`."))
        if guild.unavailable:
            raise Refusal(say("The bot is still connecting to this server. Try again in a moment."))
        return guild
