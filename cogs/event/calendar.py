"""Putting events and game nights on the calendar, announcing them, and taking them off."""

from bot.features.calendar.models import PLAN_NOTICE
from bot.features.races.models import MINUTES
from bot.i18n.language import language_for, use_language
from cogs._client import BaseCog
from cogs._kit import incoming
from cogs._kit.permissions import managed_guild
from cogs._kit.reply import Reply
from cogs._outbox import Postponed
from cogs.event.buttons import (
    AskRemovePlan,
    NewEventPlan,
    NewGameNight,
    PlanEvent,
    PlanGameNight,
    RemovePlan,
)
from cogs.event.calendar_cards import notice_post, removal_question, removed_post
from cogs.event.modals import PLANNED_LENGTHS, Answers, event_plan_modal, game_night_modal
from cogs.event.overview import overview


class CalendarCog(BaseCog):
    async def cog_load(self) -> None:
        self._calendar = self.services.calendar
        self.client.route(NewEventPlan, self._ask_event)
        self.client.route(PlanEvent, self._plan_event)
        self.client.route(NewGameNight, self._ask_game_night)
        self.client.route(PlanGameNight, self._plan_game_night)
        self.client.route(AskRemovePlan, self._ask_remove)
        self.client.route(RemovePlan, self._remove)
        self.client.sender.register(PLAN_NOTICE, self._announce)

    async def _ask_event(self, reply: Reply, _: NewEventPlan) -> None:
        managed_guild(reply)
        await reply.ask(event_plan_modal(reply.actor.time))

    async def _plan_event(self, reply: Reply, _: PlanEvent) -> None:
        managed_guild(reply)
        answers = Answers(reply.interaction)
        seconds = answers.choice("seconds", PLANNED_LENGTHS)
        await self._calendar.plan_event(reply.actor, answers.when, answers.name, seconds)
        await reply.update(await overview(self.client, reply))

    async def _ask_game_night(self, reply: Reply, _: NewGameNight) -> None:
        managed_guild(reply)
        await reply.ask(game_night_modal(reply.actor.time))

    async def _plan_game_night(self, reply: Reply, _: PlanGameNight) -> None:
        managed_guild(reply)
        answers = Answers(reply.interaction)
        rules = answers.choice("goal", MINUTES)
        await self._calendar.plan_game_night(reply.actor, answers.when, rules)
        await reply.update(await overview(self.client, reply))

    async def _ask_remove(self, reply: Reply, _: AskRemovePlan) -> None:
        plans = await self._calendar.coming(managed_guild(reply))
        picked = incoming.choice(reply.interaction)
        plan = next((each for each in plans if str(each.id) == picked), None)
        await reply.update(removal_question(plan) if plan else await overview(self.client, reply))

    async def _remove(self, reply: Reply, action: RemovePlan) -> None:
        managed_guild(reply)
        await self._calendar.remove(reply.actor, action.plan_id)
        await reply.update(await overview(self.client, reply))

    async def _announce(self, plan_id: int, now: int) -> None:
        plan, sender = await self._calendar.find(plan_id), self.client.sender
        if plan is None:
            return
        settings = await self.services.guilds.settings(plan.guild_id)
        with use_language(language_for(settings.speaks)):
            if plan.is_removed:
                if plan.channel_id and plan.post_id:
                    await sender.edit(plan.channel_id, plan.post_id, removed_post(plan))
                await self._calendar.forget(plan)
                return
            card = notice_post(plan, await self.services.pings.role_to_ping(plan.guild_id))
        if now >= plan.opens_at:
            return
        post_id = await sender.post(settings, card, (plan.id, plan.starts_at), will_retry=True)
        if post_id is None or settings.channel_id is None:
            raise Postponed(plan.opens_at, waits_for=plan.guild_id)
        await self._calendar.note_post(plan, settings.channel_id, post_id)
