"""/review and /replay, and the buttons for them."""

from discord import ButtonStyle, app_commands

from bot.common.errors import Refusal
from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGame
from bot.features.coaching.tasks import Animation
from bot.features.coaching.text import title
from bot.game.text import outcome
from bot.i18n.language import use_language
from bot.i18n.markup import from_now, plain
from bot.i18n.text import number, say
from cogs._board.buttons import AskForAnalysis, ReplayGame, ReviewChallenge, ReviewGame
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card, Part, Upload
from cogs._kit.components import Component, button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.reply import Reply
from cogs.coach.buttons import PickReplay, PickReview, PostPreview, PostReplay
from cogs.coach.review import comparison_parts, heading, review_parts

# As many as a menu holds.
_GAMES_LISTED = 25

NO_UPLOADS = N_("A replay is a picture, and the bot may not attach files here. Try it in a DM.")


def _replay_parts(reply: Reply, animation: Animation) -> list[Part]:
    name = say("### 🎬 {name}'s replay", name=plain(reply.actor.name))
    summary = outcome(animation.rules, animation.tally, animation.moves)
    # Translators: {summary} is such as "Score 4,600 in 316 moves".
    alt = say("An animation of the game: {summary}", summary=summary)
    if not animation.rules.has_points:
        summary += "\n" + say("Largest tile {tile}", tile=str(animation.largest_tile))
    return [
        f"{name}\n{summary}",
        Upload("replay.gif", animation.gif, lambda: say(NO_UPLOADS), alt),
    ]


def _upload_limit(reply: Reply) -> int:
    if not reply.may_upload:
        raise Refusal(say(NO_UPLOADS))
    return reply.interaction.filesize_limit


def _picked(reply: Reply) -> int:
    return int(incoming.choice(reply.interaction))


def _last(games: list[PastGame]) -> PastGame | None:
    """The one that ended last, or a challenge that is being played."""
    return next((past for past in games if past.has_ended or past.is_open), None)


def _reviewable(games: list[PastGame]) -> list[PastGame]:
    return [past for past in games if past.may_review and past.size == CLASSIC_SIZE]


def _replayable(games: list[PastGame]) -> list[PastGame]:
    return [past for past in games if not past.is_open]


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
        games = await self.services.coach.past_games.listed(reply.actor)
        last = _last(games)
        if last is None:
            raise Refusal(CoachReason.STILL_GOING if games else CoachReason.NO_GAME)
        ready = _reviewable(games)
        note = None if ready[:1] == [last] else self._why_not(last)
        if ready:
            await self._review(reply, ready[0].id, games, note)
        else:
            analysis = self._analysis_button(last) if last.may_review else None
            await reply.send(Card(note, analysis), private=True)

    @app_commands.command(description=N_("Watch one of your recent games as an animation"))
    @served
    async def replay(self, reply: Reply) -> None:
        await reply.acknowledge(thinking=True)
        games = await self.services.coach.past_games.listed(reply.actor)
        last = _last(games)
        note = self._why_not(last) if last and last.is_open else None
        if not (ready := _replayable(games)):
            raise Refusal(note or CoachReason.NO_GAME)
        await self._replay(reply, (_last(ready) or ready[0]).id, games, note)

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
        past_games = self.services.coach.past_games
        await self._review(
            reply, await past_games.in_challenge(reply.actor, action.mode, action.scope)
        )

    async def _review(
        self,
        reply: Reply,
        game_id: int,
        games: list[PastGame] | None = None,
        note: str | None = None,
    ) -> None:
        await reply.acknowledge(thinking=True)
        actor, coach = reply.actor, self.services.coach
        analysis = await coach.reviews.open(actor, game_id)
        past, preferences = analysis.game, await self.services.preferences.of(actor.player_id)
        if past.size != CLASSIC_SIZE:
            raise Refusal(CoachReason.OTHER_SIZE, size=past.size)
        if analysis.is_graded:
            parts = review_parts(await coach.reviews.grade(actor, analysis), preferences)
        else:
            parts = comparison_parts(analysis, preferences)
        games = games or await coach.past_games.listed(actor)
        card = Card(
            heading(past, f"**{title(self.services.hooks, past)}**"),
            note and f"-# {note}",
            self._analysis_button(past),
            *parts,
            self._games_menu(PickReview(), _reviewable(games), past.id),
            accent=GOLD,
        )
        await reply.send(card, private=True)

    async def _replay(
        self,
        reply: Reply,
        game_id: int,
        games: list[PastGame] | None = None,
        note: str | None = None,
    ) -> None:
        await reply.acknowledge(thinking=True)
        actor, replays = reply.actor, self.services.coach.replays
        most_bytes = _upload_limit(reply)
        preview_id = await replays.keep(actor, game_id)
        summary, gif = _replay_parts(reply, await replays.animate(actor, preview_id, most_bytes))
        games = games or await self.services.coach.past_games.listed(actor)
        card = Card(
            summary,
            # Not last, where a second tap on Replay lands.
            row(button(say("Post to the channel"), PostPreview(preview_id), ButtonStyle.primary)),
            gif,
            note and f"-# {note}",
            self._games_menu(PickReplay(), _replayable(games), game_id),
            accent=GOLD,
        )
        await reply.send(card, private=True)

    def _analysis_button(self, past: PastGame) -> Component | None:
        if not self.client.has_web:
            return None
        # Translators: a button that opens a past game on the web's analysis board.
        return row(button(say("Move by move"), AskForAnalysis(past.id), ButtonStyle.primary))

    def _games_menu(self, action: CustomId, games: list[PastGame], shown: int) -> Component | None:
        labels = {
            str(past.id): f"{number(past.tally)} · {title(self.services.hooks, past)}"
            for past in games[:_GAMES_LISTED]
        }
        if labels.keys() <= {str(shown)}:
            return None
        return menu(action, labels, str(shown), say("Choose another game"))

    def _why_not(self, past: PastGame) -> str:
        """Why the player's last game is not the one that they get."""
        game = title(self.services.hooks, past)
        if not past.is_open:
            return say(
                "Your last game was **{game}**. The coach grades only 4×4 boards.", game=game
            )
        # Translators: {game} is such as "Daily · 3 May 2026", and {when} such as "in 3 hours".
        return say(
            "**{game}** has to wait, because others can still play it. "
            "It closes {when} at the latest.",
            game=game,
            when=from_now(past.closes_at or 0),
        )
