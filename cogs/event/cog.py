"""/event: playing in one, and, for members with Manage Server, starting and ending it."""

from discord import app_commands

from bot.common.marks import N_
from bot.game.modes import Mode
from bot.i18n.markup import plain
from bot.i18n.text import say
from cogs._client import BaseCog, served
from cogs._kit.cards import confirmation
from cogs._kit.obstacles import channel_obstacle
from cogs._kit.permissions import managed_guild
from cogs._kit.reply import Reply
from cogs.event import cards
from cogs.event.buttons import (
    AskEndEvent,
    EndEvent,
    NewEvent,
    PlayEvent,
    RetryEventPosts,
    ShowEvent,
    StartEvent,
)
from cogs.event.modals import Answers, start_modal
from cogs.event.overview import overview


class EventCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.boards.modes[Mode.EVENT] = cards.EventBoard()
        self.client.route(ShowEvent, self._show)
        self.client.route(PlayEvent, self._play)
        self.client.route(NewEvent, self._ask_start)
        self.client.route(StartEvent, self._start)
        self.client.route(AskEndEvent, self._ask_end)
        self.client.route(EndEvent, self._end)
        self.client.route(RetryEventPosts, self._retry_posts)

    @app_commands.command(description=N_("Play in this server's event, or see who has won"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @served
    async def event(self, reply: Reply) -> None:
        await reply.send(await overview(self.client, reply), private=True)

    async def _show(self, reply: Reply, action: ShowEvent) -> None:
        """An old post or board tells of its own event, whatever has been started since."""
        events, actor = self.services.events, reply.actor
        event = await events.find(action.event_id)
        if event and event.guild_id == actor.guild_id and not event.is_running(actor.time):
            final = await events.standings(actor, event)
            await reply.send(cards.result_card(event, final.ranking, final.own), private=True)
        else:
            await reply.send(await overview(self.client, reply), private=True)

    async def _play(self, reply: Reply, action: PlayEvent) -> None:
        actor = reply.actor
        reply.way_back = say("Your game is safe: press **Play** to bring it back.")
        slot = await self.services.events.enter(actor, action.event_id)
        state = await self.services.games.open(actor, slot)
        await reply.send(self.client.boards.card(actor, state), private=True)

    async def _ask_start(self, reply: Reply, _: NewEvent) -> None:
        managed_guild(reply)
        await reply.ask(start_modal())

    async def _start(self, reply: Reply, _: StartEvent) -> None:
        managed_guild(reply)
        answers = Answers(reply.interaction)
        await self.services.calendar.start_event(reply.actor, answers.name, answers.any_length)
        await reply.update(await overview(self.client, reply))

    async def _ask_end(self, reply: Reply, action: AskEndEvent) -> None:
        managed_guild(reply)
        event = await self.services.events.running(reply.actor, action.event_id)
        question = say(
            "### End {event} now?\nEvery game in it stops, and the best score so far wins.",
            event=plain(event.name),
        )
        await reply.update(confirmation(question, say("End the event"), EndEvent(event.id)))

    async def _end(self, reply: Reply, action: EndEvent) -> None:
        managed_guild(reply)
        await self.services.events.end(reply.actor, action.event_id)
        await reply.update(await overview(self.client, reply))

    async def _retry_posts(self, reply: Reply, _: RetryEventPosts) -> None:
        settings = await self.services.guilds.settings(managed_guild(reply))
        guild, channel_id = self.client.get_guild(settings.id), settings.channel_id
        # Whatever still stands in the way stays on the card.
        if not (guild and channel_id and channel_obstacle(guild, channel_id)):
            await self.services.guilds.choose_channel(reply.actor, settings.locale, channel_id)
        await reply.update(await overview(self.client, reply))
