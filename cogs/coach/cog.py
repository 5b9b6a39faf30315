"""/review and /replay, and the buttons for them."""

from discord import ButtonStyle, app_commands

from bot.coach.review import Review
from bot.common.errors import Refusal
from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGame
from bot.features.coaching.service import GAMES_LISTED
from bot.features.coaching.tasks import Animation
from bot.game.text import outcome
from bot.i18n.language import use_language
from bot.i18n.markup import from_now, plain
from bot.i18n.text import date_at, number, say, sized
from cogs._board.buttons import ReplayGame, ReviewChallenge, ReviewGame
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card, Part, Upload
from cogs._kit.components import Component, button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.reply import Reply
from cogs.coach.buttons import PickReplay, PickReview, PostPreview, PostReplay
from cogs.coach.review import comparison_parts, review_parts

NO_UPLOADS = N_("A replay is a picture, and the bot may not attach files here. Try it in a DM.")


def _replay_parts(reply: Reply, animation: Animation) -> list[Part]:
    heading = say("### 🎬 {name}'s replay", name=plain(reply.actor.name))
    summary = outcome(animation.rules, animation.tally, animation.moves)
    # Translators: {summary} is such as "Score 4,600 in 316 moves".
    alt = say("An animation of the game: {summary}", summary=summary)
    if not animation.rules.has_points:
        summary += "\n" + say("Largest tile {tile}", tile=str(animation.largest_tile))
    return [
        f"{heading}\n{summary}",
        Upload("replay.gif", animation.gif, lambda: say(NO_UPLOADS), alt),
    ]


def _upload_limit(reply: Reply) -> int:
    if not reply.may_upload:
        raise Refusal(say(NO_UPLOADS))
    return reply.interaction.filesize_limit


def _picked(reply: Reply) -> int:
    return int(incoming.choice(reply.interaction))


class CoachCog(BaseCog):
    async def cog_load(self) -> None:
        route = self.client.route
        route(ReviewGame, lambda reply, action: self._review(reply, action.game_id))
        route(ReplayGame, lambda reply, action: self._replay(reply, action.game_id))
        route(PickReview, lambda reply, _: self._review(reply, _picked(reply)))
        route(PickReplay, lambda reply, _: self._replay(reply, _picked(reply)))
        route(ReviewChallenge, self._review_challenge)
        route(PostPreview, lambda reply, action: self._post(reply, action.preview_id))
        route(PostReplay, self.post)

    @app_commands.command(description=N_("Have the coach go over one of your recent games"))
    @served
    async def review(self, reply: Reply) -> None:
        await reply.acknowledge(thinking=True)
        choices = await self.services.coach.choices(reply.actor)
        note = self._must_wait(choices.waiting, choices.ready)
        if note and not choices.ready:
            raise Refusal(note)
        # With nothing that the coach can judge, the latest game gets the reason.
        games = choices.ready or await self.services.coach.replays.choices(reply.actor)
        if not games:
            raise Refusal(CoachReason.NO_GAME)
        await self._review(reply, games[0].id, note)

    @app_commands.command(description=N_("Watch one of your recent games as an animation"))
    @served
    async def replay(self, reply: Reply) -> None:
        await reply.acknowledge(thinking=True)
        games = await self.services.coach.replays.choices(reply.actor)
        note = self._must_wait((await self.services.coach.choices(reply.actor)).waiting, games)
        if not games:
            raise Refusal(note or CoachReason.NO_GAME)
        await self._replay(reply, games[0].id, note)

    async def post(self, reply: Reply, action: PostReplay) -> None:
        """The first release's button names only the game, so its message stands for the preview."""
        message = reply.interaction.message
        replays = self.services.coach.replays
        await self._post(
            reply, await replays.keep(reply.actor, action.game_id, message.id if message else None)
        )

    async def _post(self, reply: Reply, preview_id: int) -> None:
        await self.client.game_channels.require(reply)
        await reply.acknowledge()
        replays = self.services.coach.replays
        async with replays.posting(reply.actor, preview_id, _upload_limit(reply)) as animation:
            with use_language(await self.client.locales.for_everyone(reply)):
                await reply.post(Card(*_replay_parts(reply, animation), accent=GOLD))

    async def _review_challenge(self, reply: Reply, action: ReviewChallenge) -> None:
        game_id = await self.services.coach.challenge_at(reply.actor, action.mode, action.scope)
        await self._review(reply, game_id)

    async def _review(self, reply: Reply, game_id: int, note: str | None = None) -> None:
        await reply.acknowledge(thinking=True)
        actor, coach = reply.actor, self.services.coach
        past, study = await coach.study(actor, game_id)
        preferences = await self.services.preferences.of(actor.player_id)
        title = f"**{self._title(past)}**"
        if isinstance(study, Review):
            heading, *parts = review_parts(past, study, preferences, title)
        else:
            heading, *parts = comparison_parts(past, study, preferences, title)
        others = self._games_menu(PickReview(), (await coach.choices(actor)).ready, game_id)
        card = Card(heading, note and f"-# {note}", *parts, others, accent=GOLD)
        await reply.send(card, private=True)

    async def _replay(self, reply: Reply, game_id: int, note: str | None = None) -> None:
        await reply.acknowledge(thinking=True)
        actor, replays = reply.actor, self.services.coach.replays
        most_bytes = _upload_limit(reply)
        preview_id = await replays.keep(actor, game_id)
        summary, gif = _replay_parts(reply, await replays.animate(actor, preview_id, most_bytes))
        card = Card(
            summary,
            # Not last, where a second tap on Replay lands.
            row(button(say("Post to the channel"), PostPreview(preview_id), ButtonStyle.primary)),
            gif,
            note and f"-# {note}",
            self._games_menu(PickReplay(), await replays.choices(actor), game_id),
            accent=GOLD,
        )
        await reply.send(card, private=True)

    def _title(self, past: PastGame) -> str:
        name, size = say(self.services.hooks[past.mode].text.name), past.size
        return " · ".join([name, *[sized(size)] * (size != CLASSIC_SIZE), date_at(past.started_at)])

    def _games_menu(self, action: CustomId, games: list[PastGame], shown: int) -> Component | None:
        labels = {
            str(past.id): f"{number(past.tally)} · {self._title(past)}"
            for past in games[:GAMES_LISTED]
        }
        if labels.keys() <= {str(shown)}:
            return None
        return menu(action, labels, str(shown), say("Choose another game"))

    def _must_wait(self, past: PastGame | None, offered: list[PastGame]) -> str | None:
        """Why the player's latest game is not the one that they get."""
        if past is None or (offered and offered[0].id > past.id):
            return None
        # Translators: {game} is such as "Daily · 3 May 2026", and {when} such as "in 3 hours".
        return say(
            "**{game}** has to wait, because others can still play it. "
            "It closes {when} at the latest.",
            game=self._title(past),
            when=from_now(past.closes_at or 0),
        )
