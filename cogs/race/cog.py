"""/race, and the buttons of its card."""

from discord import app_commands

from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.common.marks import N_
from bot.engine.rules import Rules
from bot.features.races.models import MINUTES, Race, RaceCard
from bot.features.races.text import CLEAR_BOARD
from bot.game.modes import Mode
from bot.i18n.language import current_language, use_language
from bot.i18n.text import say
from cogs._client import BaseCog, served
from cogs._kit.cards import Card
from cogs._kit.components import button, link_button, row
from cogs._kit.permissions import managed_guild
from cogs._kit.reply import UNDELIVERED, Reply
from cogs.race.buttons import CancelRace, JoinRace, RaceAgain, StartRace
from cogs.race.cards import RaceBoard, race_card
from cogs.race.live import ClosedBoards, LiveCards

_GOALS = [
    app_commands.Choice(name=str(rules.goal or CLEAR_BOARD), value=rules.value) for rules in MINUTES
]


def _busy_channel(race: Race, now: int) -> Card:
    """It has the race's own buttons, since its card may have been deleted."""
    notice = say("This channel has a race already.")
    phase = race.phase(now)
    if phase.has_ended:
        return Card(notice, say("It is just ending: try again in a moment."))
    buttons = [button(say("Join") if phase.is_before_start else say("My board"), JoinRace(race.id))]
    if race.card_id:
        place = f"{race.guild_id or '@me'}/{race.channel_id}/{race.card_id}"
        buttons.append(link_button(say("Go to the race"), f"https://discord.com/channels/{place}"))
    return Card(notice, row(*buttons))


class RaceCog(BaseCog):
    async def cog_load(self) -> None:
        self._races = self.services.races
        self._cards = LiveCards(self.client)
        self._boards = ClosedBoards(self.client)
        # So that a second tap is not shown a race which is then cancelled, never posted.
        self._beginning = KeyedLock()
        self.client.boards.modes[Mode.RACE] = RaceBoard()
        self.client.route(JoinRace, self.join)
        self.client.route(StartRace, self.start)
        self.client.route(CancelRace, self.cancel)
        self.client.route(RaceAgain, self.again)

    @app_commands.command(description=N_("Race live: the same tiles, at the same moment"))
    @app_commands.describe(goal=N_("What to race for. By default, the first 512"))
    @app_commands.choices(goal=_GOALS)
    @served
    async def race(self, reply: Reply, goal: str = Rules.TO_512.value) -> None:
        await self._begin(reply, Rules(goal))

    async def again(self, reply: Reply, action: RaceAgain) -> None:
        last = await self._races.scoreboard(action.race_id, reply.actor.time)
        await self._begin(reply, last.rules)

    async def join(self, reply: Reply, action: JoinRace) -> None:
        race = await self._races.settle_if_due(action.race_id, reply.actor.time)
        if not race.phase(reply.actor.time).has_ended:
            race = await self._races.join(reply.actor, race.id)
        await self._answer(reply, race)

    async def start(self, reply: Reply, action: StartRace) -> None:
        race = await self._races.settle_if_due(action.race_id, reply.actor.time)
        if not race.phase(reply.actor.time).has_ended:
            race = await self._races.start(reply.actor, race.id)
        await self._answer(reply, race)

    async def cancel(self, reply: Reply, action: CancelRace) -> None:
        race = await self._races.settle_if_due(action.race_id, reply.actor.time)
        if not race.phase(reply.actor.time).has_ended:
            if race.is_planned:
                managed_guild(reply, race.guild_id)
            race = await self._races.cancel(reply.actor, race.id, by_manager=race.is_planned)
        await self._answer(reply, race)

    async def _answer(self, reply: Reply, race: Race) -> None:
        """With the racer's board, or with how the race ended."""
        now, pressed = reply.actor.time, reply.interaction.message
        if not race.phase(now).has_ended:
            await self._boards.send(reply, race)
        elif not pressed or pressed.id != race.card_id:
            await reply.send(race_card(race, now, self.client.has_web), private=True)
        elif self._cards.is_following(race.id):
            await reply.acknowledge()
        else:
            # The card was left behind, as when the bot was down for longer than its token lasted.
            await reply.acknowledge()
            replay = await self._races.replay(race)
            with use_language(await self.client.locales.for_everyone(reply)):
                await reply.update(race_card(race, now, self.client.has_web, replay))

    async def _begin(self, reply: Reply, rules: Rules) -> None:
        await self.client.game_channels.require(reply)
        actor = reply.actor
        async with self._beginning.at(actor.channel_id):
            race, is_new = await self._races.begin(actor, rules)
            if is_new:
                await self._post(reply, race)
                return
        await reply.send(_busy_channel(race, actor.time), private=True)

    async def _post(self, reply: Reply, race: Race) -> None:
        with use_language(await self.client.locales.for_everyone(reply)):
            try:
                await reply.post(race_card(race, reply.actor.time, self.client.has_web))
            except (Refusal, *UNDELIVERED):
                await self._races.cancel(reply.actor, race.id)
                raise
            assert reply.sent_id is not None
            locale, token = current_language().code, reply.interaction.token
        card = RaceCard(race.id, race.guild_id, reply.sent_id, locale, token)
        self._cards.follow(card)
        await self._races.note_card(card)
