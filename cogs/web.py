"""The way from a board in chat to the same game on the web board: a link, or an Activity."""

from contextlib import suppress

import discord

from bot.common.errors import DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.service import LINK_MINUTES, Site
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.game.state import Control, GameState
from bot.i18n.text import say, say_count
from cogs._board.buttons import AskForAnalysis, AskForLink, web_button
from cogs._client import BaseCog, GameClient
from cogs._kit import incoming
from cogs._kit.cards import Card
from cogs._kit.components import Component, button, link_button, row
from cogs._kit.custom_ids import ClickKind, CustomId
from cogs._kit.reply import Reply


class _Launch(CustomId, verb="launch", kind=ClickKind.OPENING):
    slot: GameSlot


class _LaunchAnalysis(CustomId, verb="launch-analysis", kind=ClickKind.OPENING):
    game_id: int


def _may_play(state: GameState) -> bool:
    return not state.has_ended or bool(state.allowed & {Control.UNDO, Control.RESTART})


class WebCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(AskForLink, self._offer)
        self.client.route(_Launch, self._launch)
        self.client.route(AskForAnalysis, self._offer_analysis)
        self.client.route(_LaunchAnalysis, self._launch_analysis)
        self.client.boards.buttons.append(self._button)
        self.client.observers.append(self._observe)

    def _button(self, state: GameState) -> Component | None:
        if self.client.has_web and state.slot.mode.terms.web and _may_play(state):
            return web_button(state.slot)
        return None

    async def _offer(self, reply: Reply, action: AskForLink) -> None:
        self._site()
        if not await self._is_waiting(reply.actor, action.slot):
            state = await self.services.games.look(reply.actor, action.slot)
            if not _may_play(state):
                # It has ended since this message was drawn.
                await reply.send(self.client.boards.card(reply.actor, state), private=True)
                return
        text = say("Play this game with arrow keys or swipes. Every move is saved, as in chat.")
        launch = button(say("Play in Discord"), _Launch(action.slot))
        await self._send_link(reply, text, await self._link(reply, action.slot), launch)

    async def _offer_analysis(self, reply: Reply, action: AskForAnalysis) -> None:
        self._site()
        past = await self.services.coach.past_games.own(reply.actor, action.game_id)
        text = say("Step through this game on the web board, a move at a time.")
        launch = button(say("Open in Discord"), _LaunchAnalysis(past.id))
        await self._send_link(
            reply, text, await self._link(reply, past.slot, None, past.id), launch
        )

    async def _send_link(self, reply: Reply, text: str, link: str, launch: Component) -> None:
        ways = [link_button(say("Open the board"), link), *[launch] * self._site().has_activity]
        warning = say_count(
            "Open it within {count} minute. Do not share it: it signs one browser in as you.",
            "Open it within {count} minutes. Do not share it: it signs one browser in as you.",
            LINK_MINUTES,
        )
        await reply.send(Card(f"{text}\n-# {warning}", row(*ways)), private=True)

    async def _launch(self, reply: Reply, action: _Launch) -> None:
        self._site(as_activity=True)
        if not await self._is_waiting(reply.actor, action.slot):
            await self.services.games.look(reply.actor, action.slot)
        launched = await reply.open(lambda response: response.launch_activity())
        await self._link(reply, action.slot, launched.activity_id)

    async def _launch_analysis(self, reply: Reply, action: _LaunchAnalysis) -> None:
        self._site(as_activity=True)
        past = await self.services.coach.past_games.own(reply.actor, action.game_id)
        launched = await reply.open(lambda response: response.launch_activity())
        await self._link(reply, past.slot, launched.activity_id, past.id)

    @BaseCog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if incoming.is_entry_point(interaction):
            await self.client.serve(interaction, self._enter)

    async def _enter(self, reply: Reply) -> None:
        self._site(as_activity=True)
        slot = GameSlot(Mode.SOLO, reply.actor.player_id)
        await self.services.games.open(reply.actor, slot)
        await self._launch(reply, _Launch(slot))

    async def _is_waiting(self, actor: Actor, slot: GameSlot) -> bool:
        """A racer has no game until the start."""
        if slot.mode is not Mode.RACE:
            return False
        race = await self.services.races.scoreboard(slot.scope, actor.time)
        return bool(race.racer(actor.player_id)) and race.phase(actor.time).is_before_start

    async def _link(
        self, reply: Reply, slot: GameSlot, instance: str | None = None, game_id: int | None = None
    ) -> str:
        locale = reply.interaction.locale.value
        link = await self.services.sessions.link(reply.actor, slot, locale, instance, game_id)
        await self._note_guild(reply, begins=True)
        return link

    def _observe(self, reply: Reply) -> None:
        if self.client.has_web and self.services.used_guilds.is_due(reply.actor):
            self.client.dispatch("guild_used", reply)

    @BaseCog.listener()
    async def on_guild_used(self, reply: Reply) -> None:
        with suppress(DatabaseFault, Refusal):
            await self._note_guild(reply, begins=False)

    async def _note_guild(self, reply: Reply, *, begins: bool) -> None:
        guild, channel = reply.interaction.guild, reply.interaction.channel
        names = (getattr(each, "name", None) or "" for each in (guild, channel))
        await self.services.used_guilds.note(reply.actor, *names, begins=begins)

    def _site(self, *, as_activity: bool = False) -> Site:
        site = self.services.sessions.site
        if site is None or (as_activity and not site.has_activity):
            raise Refusal(WebReason.TURNED_OFF)
        return site


async def setup(client: GameClient) -> None:
    await client.add_cog(WebCog(client))
