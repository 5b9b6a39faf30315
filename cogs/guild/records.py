"""The post of a server's new best score."""

from bot.game.guild_models import RECORD
from bot.i18n.language import language_for, use_language
from bot.i18n.markup import plain
from bot.i18n.text import say
from cogs._client import BaseCog
from cogs._kit.cards import GOLD, Card


class RecordPosts(BaseCog):
    async def cog_load(self) -> None:
        self.client.sender.register(RECORD, self._post)

    async def _post(self, guild_id: int, now: int) -> None:
        record = await self.services.records.unposted(guild_id, now)
        if record is None:
            return
        settings = await self.services.guilds.settings(guild_id)
        with use_language(language_for(settings.speaks)):
            line = say(
                "🏆 New server record: **{score}** by {name}, with a {tile} tile.",
                score=record.score,
                name=plain(record.name),
                tile=str(record.tile),
            )
        await self.client.sender.post(settings, Card(line, accent=GOLD), (RECORD, record.reached))
        await self.services.records.note_posted(record)
