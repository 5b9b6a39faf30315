"""Collecting each kind of card, by trying every command and button of a bot that is offline.

It plays in a sample server, on a database of its own, so a new card is found with no list to keep.
"""

import tempfile
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import discord
from discord import ButtonStyle, InteractionType, app_commands

from bot import discord_private
from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.common.ids import new_id, time_of
from bot.db.database import Database
from bot.db.schema import migrate, shipped_migrations
from bot.db.sqlite import SQLite
from bot.features.calendar.models import PingRole
from bot.features.duels.models import DuelState
from bot.features.sessions.service import Site
from bot.game.errors import explain
from bot.game.guild_models import Fault
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.requests import Outcome
from bot.host.app import Bot
from bot.host.config import Settings
from bot.host.doctor.samples import Sample
from bot.host.sample_server import BOTS, Player, SampleServer
from bot.i18n.language import Language, use_language
from bot.jobs.worker import run_in_threads
from cogs._board.buttons import WatchGame, watch_button
from cogs._kit.cards import Card
from cogs._kit.components import Component
from cogs._kit.custom_ids import ClickKind, parse
from cogs._kit.reply import UNDELIVERED, Reply
from cogs._live import LiveMessages
from cogs._outbox import OutboxSender
from cogs.race.cards import race_card

_GUILD_ID, _ROLE_ID = 100, 101
_VISITOR, _BOT_USER = Player(2, "Ada"), Player(3, "2048")
_BOTS = [Player(*each) for each in enumerate(BOTS, start=4)]
_EVERYTHING = str(discord.Permissions.all().value)
# Verbs that begin so lead to no other kind of card, and would change the tour, or slow it.
_UNPRESSED = ("language", "server-language", "prefer", "ping-role", "stop-", "retry-", "replay")
_PAGED = {"setup-page", "ping-role"}
_MOST_OPTIONS = 4


def _member(player: Player) -> dict[str, Any]:
    user = {"id": player.id, "username": player.name, "discriminator": "0", "avatar": None}
    return {"user": user, "roles": [], "flags": 0, "permissions": _EVERYTHING}


def _verb(control: Component) -> str:
    return str(control["custom_id"].split(":")[1])


class _OfflineBot(Bot):
    """Keeps the cards that it would have sent."""

    def __init__(self, database: Database, channel_id: int) -> None:
        super().__init__(Settings(shard_count=1), database)
        self.cards: list[Card] = []
        self.sender = _Sender(self, self.services)
        self.live = _Live(self)
        guild = {
            "id": _GUILD_ID,
            "name": "Sample",
            "owner_id": _VISITOR.id,
            "roles": [
                {"id": _GUILD_ID, "name": "@everyone", "permissions": _EVERYTHING},
                {"id": _ROLE_ID, "name": "Champion"},
            ],
            "channels": [{"id": channel_id, "type": 0, "name": "play", "position": 0}],
        }
        members = [_member(each) for each in (_BOT_USER, _VISITOR, *_BOTS)]
        self.guild = discord_private.play_offline(self, guild, members)

    async def _handle(self, reply: Reply, answer: Callable[[Reply], Awaitable[None]]) -> None:
        reply.close()
        try:
            with suppress(*UNDELIVERED):
                await answer(_Reply(reply.interaction, self._traffic))
        except Refusal as refusal:
            self.cards.append(Card(explain(refusal)))


def _keep(client: discord.Client, card: Card) -> int:
    assert isinstance(client, _OfflineBot)
    client.cards.append(card)
    return new_id(client.services.clock.now())


class _Reply(Reply):
    def _stall(self) -> None:
        """No deadline applies."""

    async def acknowledge(self, *, thinking: bool = False) -> None:
        pass

    async def update(self, card: Card) -> None:
        _keep(self.interaction.client, card)

    async def send(self, card: Card, **_: Any) -> None:
        self.sent_id = _keep(self.interaction.client, card)


class _Sender(OutboxSender):
    async def send(self, channel_id: int, card: Card, *_: Any, **__: Any) -> int:
        return _keep(self._client, card)

    async def edit(self, channel_id: int, message_id: int, card: Card, **_: Any) -> bool:
        return bool(_keep(self._client, card))


class _Live(LiveMessages):
    async def edit_by_token(self, token: str, message_id: int | None, card: Card) -> bool:
        return bool(_keep(self._client, card))


class _Tour:
    def __init__(self, bot: _OfflineBot, server: SampleServer, uploads: bool) -> None:
        self._bot = bot
        self._server = server
        self._services = bot.services
        self._uploads = uploads
        self._followed: set[frozenset[object]] = set()
        self.samples: dict[frozenset[object], Sample] = {}

    async def take(self) -> None:
        now = int(self._services.clock.now())
        await self._posts(now)
        await self._commands()
        await self._races()
        await self._rare_boards()
        await self._finish_games()
        await self._set_up()
        await self._commands("setup", "event", "privacy")
        for plan in await self._services.calendar.coming(_GUILD_ID):
            await self._posts(plan.opens_at)
        await self._posts(now + 7 * DAY)
        await self._warn()
        await self._commands("setup", "event")

    async def _commands(self, *only: str) -> None:
        if only:
            # A card that has not changed may now lead to one that has.
            self._followed = {kind for kind in self._followed if not kind & _PAGED}
        rival = self._bot.guild.get_member(_BOTS[0].id)
        for command in self._bot.tree.walk_commands():
            if isinstance(command, app_commands.Command) and (command.name in only or not only):
                # Every option that a command requires is a player.
                options = {each.name: rival for each in command.parameters if each.required}
                interaction = self._interaction(InteractionType.application_command, data={})
                callback: Any = command.callback
                await callback(command.binding, interaction, **options)
                await self._follow(f"/{command.qualified_name}", set())

    async def _posts(self, now: int) -> None:
        # Twice, as one job queues what another delivers.
        for _ in range(2):
            await self._services.scheduler.tick(now)
        await self._follow("a post", set())

    async def _races(self) -> None:
        """A race's card changes by itself, with no click."""
        races, past = self._services.races, self._server.past_race
        assert past
        racers = tuple(racer._replace(tenths=None) for racer in past.racers)
        running = replace(past, is_settled=False, racers=racers)
        self._bot.cards += [
            race_card(running, past.opens_at, has_web=True),
            race_card(past, past.ends_at, has_web=True, replay=await races.replay(past)),
        ]
        await self._follow("a race", set())

    async def _finish_games(self) -> None:
        server, services = self._server, self._services
        actor = server.actor(_VISITOR)
        slots = [GameSlot(Mode.SOLO, _VISITOR.id), GameSlot(Mode.DAILY, _VISITOR.id, actor.day)]
        if event := await services.events.latest(_GUILD_ID):
            slots.append(GameSlot(Mode.EVENT, _VISITOR.id, event.id))
        for duel in await services.duels.of_player(actor, _VISITOR.id):
            if duel.state is DuelState.PLAYING:
                slots.append(await services.duels.enter(actor, duel))
        for slot in slots:
            await server.play(_VISITOR, slot, actor.time)
            with suppress(Refusal):
                state = await services.games.look(actor, slot)
                self._bot.cards.append(self._bot.boards.card(actor, state))
                await self._follow(f"the end of a game ({slot.mode})", set())

    async def _rare_boards(self) -> None:
        actor, card = self._server.actor(_VISITOR), self._bot.boards.card
        state = await self._services.games.look(actor, GameSlot(Mode.SOLO, _VISITOR.id))
        self._bot.cards += [
            card(actor, state, is_celebrating=True),
            card(actor, state, also=[watch_button(WatchGame(state.id))]),
            card(actor, replace(state, outcome=Outcome.ASKING_HINT)),
        ]
        await self._follow("a board", set())

    async def _set_up(self) -> None:
        """End the event, and give the cards a browser, roles and a plan to list."""
        services, actor = self._services, self._server.actor(_VISITOR)
        if (event := await services.events.latest(_GUILD_ID)) and event.is_running(actor.time):
            await services.events.end(actor, event.id)
        await services.sessions.launch(actor, "en", "", "Firefox")
        await services.guilds.choose_role(actor, "", _ROLE_ID)
        await services.pings.choose(_GUILD_ID, PingRole(_ROLE_ID, is_on=True))
        await services.calendar.plan_event(actor, self._server.in_days(5), "Weekly cup", DAY)

    async def _warn(self) -> None:
        settings = await self._services.guilds.settings(_GUILD_ID)
        await self._services.guilds.note_post(settings, Fault.FORBIDDEN)
        await self._services.champions.note_fault(settings, Fault.FORBIDDEN)

    async def _follow(self, name: str, pressed: set[tuple[str, str | None]]) -> None:
        """Keep each waiting card that is of a new kind, and press what is on it."""
        cards, self._bot.cards = self._bot.cards, []
        for card in cards:
            sample = await Sample.of(name, card, uploads=self._uploads)
            self.samples.setdefault(kind := _kind(sample), sample)
            if kind in self._followed:
                continue
            self._followed.add(kind)
            controls = [part for part in sample.parts if "custom_id" in part]
            for control in filter(_may_press, controls):
                values = [option["value"] for option in control.get("options", ())]
                for value in values[:_MOST_OPTIONS] or [None]:
                    if (press := (control["custom_id"], value)) not in pressed:
                        pressed.add(press)
                        await self._press(sample, *press)
                        await self._follow(f"{name} > {_verb(control)}", pressed)

    async def _press(self, sample: Sample, custom_id: str, value: str | None) -> None:
        message = {
            "id": new_id(self._services.clock.now()),
            "type": 0,
            "content": "",
            "components": [sample.container],
        }
        data = {"custom_id": custom_id, "values": [value]}
        interaction = self._interaction(InteractionType.component, data=data, message=message)
        await self._bot.on_interaction(interaction)

    def _interaction(self, kind: InteractionType, **fields: object) -> discord.Interaction:
        payload = {
            "id": new_id(self._services.clock.now()),
            "type": kind.value,
            "application_id": _BOT_USER.id,
            "token": "",
            "version": 1,
            "context": 0,
            "guild_id": _GUILD_ID,
            "channel": {"id": self._server.channel_id},
            "member": _member(_VISITOR),
            "app_permissions": _EVERYTHING,
            "attachment_size_limit": discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES,
        }
        return discord_private.interaction(self._bot, payload | fields)


def _kind(sample: Sample) -> frozenset[object]:
    """Its sorts of component, its files and its buttons. With no button, its first line counts."""
    parts = sample.parts
    verbs = [_verb(part) for part in parts if "custom_id" in part]
    lines = [part["content"].partition("\n")[0] for part in parts if "content" in part]
    return frozenset([*(part["type"] for part in parts), *sample.files, *(verbs or lines[:1])])


def _may_press(control: Component) -> bool:
    """A red button destroys something, and a menu with no options lists a real server's things."""
    action = parse(control["custom_id"])
    return not (
        control.get("disabled")
        or control.get("style") == ButtonStyle.danger.value
        or not ("style" in control or "options" in control)
        or action is None
        or action.kind is ClickKind.OPENING
        or action.verb.startswith(_UNPRESSED)
    )


async def collect_cards(
    language: Language, channel_id: int, site_url: str, *, uploads: bool
) -> list[Sample]:
    with tempfile.TemporaryDirectory() as folder, run_in_threads(), use_language(language):
        async with (
            aclosing(SQLite(Path(folder, "sample.db"), create=True)) as database,
            _OfflineBot(database, channel_id) as bot,
        ):
            await migrate(database, shipped_migrations(database))
            await bot.load_commands()
            services = bot.services
            # Ids only grow, so its past days have to come after the last tour's week.
            services.clock.learn_date(time_of(new_id(services.clock.now())) + 3 * DAY)
            services.sessions.site = Site(site_url, has_activity=True)
            server = SampleServer(services, database, _GUILD_ID, channel_id, _BOTS, is_brief=True)
            await server.fill(_VISITOR)
            await services.preferences.choose(_VISITOR.id, "language", language.code)
            await services.guilds.choose_language(server.actor(_VISITOR), "", language.code)
            tour = _Tour(bot, server, uploads)
            await tour.take()
            return list(tour.samples.values())
