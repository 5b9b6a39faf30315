"""/review and /replay, and the buttons for them on a finished board."""

from discord import ButtonStyle, app_commands

from bot.engine.board import CLASSIC_SIZE
from bot.errors import Refusal
from bot.records import DAY, GameSummary, Mode
from cogs.ui import actions, incoming
from cogs.ui.cards import GOLD, Card, Part, Upload
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.components import Component, button, menu, row
from cogs.ui.reply import Reply
from cogs.ui.review import review_parts
from cogs.ui.words import counted, date_of, plain, sized

NO_UPLOADS = "A replay is a picture, and the bot may not attach files here. Try it in a DM."


def _games_menu(action: actions.Action, games: list[GameSummary], shown: int) -> Component:
    labels = {
        str(game.id): f"{game.score:,} points · "
        f"{sized(game.size) if game.mode is Mode.SOLO else game.mode} · "
        f"{date_of(game.started_at // DAY)}"
        for game in games
    }
    return menu(action, labels, str(shown))


class Coach(Feature):
    async def cog_load(self) -> None:
        route = self.client.route
        route(actions.ReviewGame, lambda reply, action: self._review(reply, action.game_id))
        route(actions.ReplayGame, lambda reply, action: self._replay(reply, action.game_id))
        route(actions.PickReview, lambda reply, _: self._review(reply, _picked(reply)))
        route(actions.PickReplay, lambda reply, _: self._replay(reply, _picked(reply)))
        route(actions.PostReplay, self.post)

    @app_commands.command(description="Have the coach go over one of your recent games")
    @served
    async def review(self, reply: Reply) -> None:
        await self._review(reply, None)

    @app_commands.command(description="Watch one of your recent games as an animation")
    @served
    async def replay(self, reply: Reply) -> None:
        await self._replay(reply, None)

    async def post(self, reply: Reply, action: actions.PostReplay) -> None:
        await reply.acknowledge()
        parts = await self._animation(reply, action.game_id)
        await reply.send(Card(*parts, accent=GOLD), private=False)

    async def _review(self, reply: Reply, game_id: int | None) -> None:
        await reply.acknowledge(thinking=True)
        visit = reply.visit
        games = await self.services.coach.reviewable(visit)
        if game_id is None:
            # The latest that the coach can judge, or else the latest, which gets the reason.
            game_id = _latest([game for game in games if game.size == CLASSIC_SIZE] or games)
        saved, review = await self.services.coach.review(visit, game_id)
        preferences = await self.services.profiles.preferences(visit.player_id)
        others = _games_menu(actions.PickReview(), games, game_id) if len(games) > 1 else None
        card = Card(*review_parts(saved, review, preferences), others, accent=GOLD)
        await reply.send(card, private=True)

    async def _replay(self, reply: Reply, game_id: int | None) -> None:
        await reply.acknowledge(thinking=True)
        games = await self.services.coach.replayable(reply.visit)
        game_id = _latest(games) if game_id is None else game_id
        card = Card(
            *await self._animation(reply, game_id),
            row(button("Post to the channel", actions.PostReplay(game_id), ButtonStyle.primary)),
            _games_menu(actions.PickReplay(), games, game_id) if len(games) > 1 else None,
            accent=GOLD,
        )
        await reply.send(card, private=True)

    async def _animation(self, reply: Reply, game_id: int) -> list[Part]:
        visit = reply.visit
        if not reply.may_upload:
            raise Refusal(NO_UPLOADS)
        limit = reply.interaction.filesize_limit
        saved, gif = await self.services.coach.replay(visit, game_id, limit)
        game = saved.game
        summary = (
            f"Score {game.score:,} in {counted(game.moves, 'move')}, "
            f"largest tile {game.board.largest_tile}"
        )
        return [
            f"### 🎬 {plain(visit.name)}'s replay\n{summary}",
            Upload("replay.gif", gif, lambda: NO_UPLOADS, f"An animation of the game. {summary}."),
        ]


def _picked(reply: Reply) -> int:
    return int(incoming.choice(reply.interaction))


def _latest(games: list[GameSummary]) -> int:
    if not games:
        raise Refusal(
            "You have no game for that yet. Finish one with `/2048`; "
            "a daily or a duel counts once it has closed."
        )
    return games[0].id


async def setup(client: GameClient) -> None:
    await client.add_cog(Coach(client))
