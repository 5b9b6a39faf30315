"""The Discord client: lets each interaction in, and routes it to its extension."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.common.errors import BusyReason, DatabaseFault, Refusal
from bot.common.keyed_lock import KeyedLock
from bot.db.erase_guard import guarding_erases
from bot.game.errors import PlayReason
from bot.i18n.language import current_language, language_for, languages, use_language
from bot.i18n.text import say
from bot.services import Services
from cogs._board.message import Boards
from cogs._kit import errors, incoming
from cogs._kit.cards import Card
from cogs._kit.custom_ids import Cancel, ClickKind, CustomId, parse
from cogs._kit.game_channels import GameChannels
from cogs._kit.locales import LocaleResolver
from cogs._kit.reply import Reply
from cogs._kit.traffic import Traffic
from cogs._live import LiveMessages
from cogs._outbox import OutboxSender

log = logging.getLogger(__name__)

A = TypeVar("A", bound=CustomId)
P = ParamSpec("P")

# A person clicking ten times a second would need a ten-second stall to get here.
MOST_WAITING = 100
# Each holds about 30 kB, and together they are ten seconds' work for a small host.
_MOST_IN_PROGRESS = 3000
# Exports and charts share one thread, which one player must not be able to fill.
MOST_AT_ONCE = 3


class _Tree(app_commands.CommandTree["GameClient"]):
    async def interaction_check(self, interaction: discord.Interaction["GameClient"], /) -> bool:
        # The tree raises on an Activity's Entry Point command, which the web's extension answers.
        return not incoming.is_entry_point(interaction)

    async def on_error(
        self, interaction: discord.Interaction["GameClient"], error: app_commands.AppCommandError, /
    ) -> None:
        """Answer a command that never reached its extension."""

        async def fail(_: Reply) -> None:
            if isinstance(error, app_commands.CommandNotFound):
                raise Refusal(PlayReason.STALE_COMMAND)
            raise error

        await self.client.serve(interaction, fail)


class GameClient(commands.AutoShardedBot):
    def __init__(self, services: Services, **sharding: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            **sharding,
        )
        self.services = services
        self.boards = Boards()
        self.sender = OutboxSender(self, services)
        self.locales = LocaleResolver(self, services)
        self.game_channels = GameChannels(services.guilds)
        self.live = LiveMessages(self)
        # Compiled now, so that the first click does not wait for it.
        languages()
        self._traffic = Traffic(services.clock)
        self.observers: list[Callable[[Reply], None]] = []
        self._routes: dict[type[CustomId], Callable[[Reply, Any], Awaitable[object]]] = {}
        self._turns = KeyedLock(MOST_AT_ONCE)
        self._is_idle = asyncio.Event()
        self._waiting: Counter[int] = Counter()
        self._in_progress: dict[asyncio.Task[Any], Reply] = {}
        self._is_stopping = False
        self.route(Cancel, self._cancel)

    @property
    def has_web(self) -> bool:
        return self.services.sessions.site is not None

    def route(self, kind: type[A], handler: Callable[[Reply, A], Awaitable[object]]) -> None:
        self._routes[kind] = handler

    async def serve(
        self, interaction: discord.Interaction, answer: Callable[[Reply], Awaitable[None]]
    ) -> None:
        """Every interaction comes through here, and leaves with an answer."""

        async def in_turn(reply: Reply) -> None:
            async with self._turns.at(interaction.user.id):
                with use_language(await self.locales.for_player(reply)):
                    await answer(reply)

        await self._serve(interaction, in_turn)

    async def _serve(
        self, interaction: discord.Interaction, answer: Callable[[Reply], Awaitable[None]]
    ) -> None:
        with (
            use_language(language_for(interaction.locale.value)),
            guarding_erases(),
        ):
            await self._handle(Reply(interaction, self._traffic), answer)

    async def _handle(self, reply: Reply, answer: Callable[[Reply], Awaitable[None]]) -> None:
        player_id = reply.actor.player_id
        self._waiting[player_id] += 1
        self._is_idle.clear()
        task = asyncio.current_task()
        assert task is not None
        self._in_progress[task] = reply
        try:
            if len(self._in_progress) > _MOST_IN_PROGRESS:
                reply.drop()
            if self._is_stopping:
                raise Refusal(BusyReason.RESTARTING)
            if self._waiting[player_id] > MOST_WAITING:
                raise Refusal(PlayReason.TOO_FAST)
            await answer(reply)
        except Exception as error:
            await self._report(reply, error)
        finally:
            reply.close()
            del self._in_progress[task]
            self._waiting[player_id] -= 1
            if not self._waiting[player_id]:
                del self._waiting[player_id]
            if not self._waiting:
                self._is_idle.set()
            log.debug("Finished with interaction %s", reply.actor.id)
            for observe in self.observers:
                observe(reply)

    async def _report(self, reply: Reply, error: Exception) -> None:
        # A long stop and a flood are both waiting for the database, and so would the look-up.
        is_flood = self._waiting[reply.actor.player_id] > MOST_WAITING
        is_held_up = self._is_stopping or is_flood or isinstance(error, DatabaseFault)
        can_look_up = not (reply.is_beyond_reach or is_held_up)
        with use_language(
            await self.locales.for_player(reply) if can_look_up else current_language()
        ):
            await errors.report(reply, error)

    async def finish_clicks(self, patience: float) -> None:
        self._is_stopping = True
        if self._waiting:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_idle.wait(), patience)

    async def close(self) -> None:
        # What is still unanswered never can be, and would hold up the database's closing.
        for task in self._in_progress:
            task.cancel()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Not DynamicItem: it drops unknown ids unanswered, and rebuilds the view on every click.
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self._serve(interaction, self._follow_route)

    async def _follow_route(self, reply: Reply) -> None:
        interaction = reply.interaction
        action = parse(incoming.custom_id(interaction))
        is_modal = interaction.type is InteractionType.modal_submit
        if action is None or type(action) not in self._routes or action.is_modal != is_modal:
            raise Refusal(PlayReason.STALE_BUTTON)
        if not (is_modal or incoming.is_offered(interaction)):
            # A second tap, from a phone that does not yet show what the first one did.
            await reply.acknowledge()
            return
        handle = self._routes[type(action)]
        if action.kind is not ClickKind.OPENING:
            reply.hurry()
        if action.kind is ClickKind.MOVE and not is_modal:
            # Straight to the game service, which keeps the order. The state brings the language.
            await handle(reply, action)
            return
        is_plain = action.kind is ClickKind.PLAIN
        async with self._turns.at(reply.actor.player_id) if is_plain else nullcontext():
            with use_language(await self.locales.for_player(reply)):
                if is_plain:
                    await reply.confirm()
                await handle(reply, action)

    async def _cancel(self, reply: Reply, cancel: Cancel) -> None:
        others = [other.interaction for other in self._in_progress.values()]
        on_this_card = [other for other in others if other.message == reply.interaction.message]
        if any(incoming.custom_id(other) != str(cancel) for other in on_this_card):
            # Too late: it is being done, and its own answer will say so.
            await reply.acknowledge()
        else:
            await reply.update(Card(say("Cancelled. Nothing has changed.")))


class BaseCog(commands.Cog):
    """An extension's commands, and the handlers of its buttons."""

    def __init__(self, client: GameClient) -> None:
        self.client = client
        self.services = client.services


F = TypeVar("F", bound=BaseCog)


def served(
    command: Callable[Concatenate[F, Reply, P], Awaitable[None]],
) -> Callable[Concatenate[F, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Put under `app_commands.command`, this gives the command a Reply, as buttons get."""

    @wraps(command)
    async def callback(
        feature: F, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        await feature.client.serve(
            interaction, lambda reply: command(feature, reply, *args, **options)
        )

    return callback
