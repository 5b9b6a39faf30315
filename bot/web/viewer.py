"""Who is at a page, and which server they are playing for."""

from bot.access import Access
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import SignIn, UsedGuild
from bot.game.models import Actor, Preferences
from bot.i18n.language import language_for
from bot.i18n.text import say
from bot.services import Services

# How old Discord's word on a membership may be: when a screen is opened, and while it stays open.
FRESH, RECENT = 3, 60


class Viewer:
    def __init__(self, services: Services, access: Access, sign_in: SignIn) -> None:
        self.services = services
        self.access = access
        self.browser = sign_in.browser
        self.player_id = sign_in.browser.player_id
        self.preferences = Preferences()
        self.language = language_for(self.browser.locale)
        # The browser's server, while the player may see it.
        self.guild: UsedGuild | None = None
        self._key = sign_in.key

    async def refresh(self, max_age: float) -> None:
        self.browser = await self.services.sessions.use(self._key)
        self.preferences = await self.services.preferences.of(self.player_id)
        self.language = language_for(self.preferences.language or self.browser.locale)
        self.guild = await self.allowed_guild(self.browser.guild_id, max_age)

    async def allowed_guild(self, guild_id: int | None, max_age: float) -> UsedGuild | None:
        guild = (await self.services.used_guilds.of(self.player_id)).get(guild_id or 0)
        return (
            guild if guild and await self.access.may_see(self.player_id, guild, max_age) else None
        )

    def require_guild(self) -> UsedGuild:
        if self.guild is None:
            raise Refusal(WebReason.NO_GUILD)
        return self.guild

    async def can_be_posted_for(self) -> bool:
        """Whether to offer a post. Rights are checked when it is asked for."""
        guild = self.guild
        return bool(guild and await self.access.may_offer_post(guild.id, guild.channel_id))

    def name_of(self, guild: UsedGuild) -> str:
        if name := self.access.name_of(guild):
            return name
        channel = f"#{guild.channel_name or guild.channel_id}"
        # Translators: for a server whose name the bot is not told. {channel} is such as "#games".
        return say("The server with {channel}", channel=channel)

    def actor(self) -> Actor:
        now, guild = self.services.clock.now(), self.guild
        where = (guild.name, guild.id, guild.channel_id) if guild else (self.browser.name, None, 0)
        return Actor(new_id(now), int(now), self.player_id, *where)
