"""What the channel sees of play on the web: links to watch by, and wins that a player shows."""

from bot.common.errors import Refusal
from bot.engine.board import CLASSIC_SIZE
from bot.engine.game import WINNING_TILE
from bot.features.sessions.errors import WebReason
from bot.features.watching.models import WIN, PublicGame, Subject
from bot.game.guild_models import Fault
from bot.game.models import Preferences
from bot.game.text import ranking_mark
from bot.i18n.language import use_language
from bot.i18n.markup import plain
from bot.i18n.text import say, sized
from bot.render.text import describe
from cogs._board.buttons import WatchGame, WatchRace
from cogs._board.position import position
from cogs._client import BaseCog, GameClient
from cogs._kit.cards import GREEN, Card
from cogs._kit.components import link_button, row
from cogs._kit.reply import Reply


def _win_card(name: str, game: PublicGame, preferences: Preferences) -> Card:
    board = game.board
    is_classic = board.size == CLASSIC_SIZE
    mark = ranking_mark(False, True, game.undos, game.hints) if is_classic else sized(board.size)
    return Card(
        say("🏆 **{name}** made {tile}!", name=plain(name), tile=str(board.largest_tile)),
        position(board, preferences, describe(board, game.score), won=True),
        f"{say('Score {score} · Moves {moves}', score=game.score, moves=game.moves)}\n-# {mark}",
        accent=GREEN,
    )


class WatchCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(
            WatchGame, lambda reply, it: self._offer(reply, Subject(False, it.game_id))
        )
        self.client.route(
            WatchRace, lambda reply, it: self._offer(reply, Subject(True, it.race_id))
        )
        self.client.sender.register(WIN, self._post_win)

    async def _offer(self, reply: Reply, subject: Subject) -> None:
        site = self.services.sessions.site
        if site is None:
            raise Refusal(WebReason.TURNED_OFF)
        link = f"{site.url}#{await self.services.watching.route(subject)}"
        text = say(
            "This link shows it live until it ends. It can move nothing, and signs nobody in."
        )
        await reply.send(Card(text, row(link_button(say("Watch"), link))), private=True)

    async def _post_win(self, request_id: int, now: int) -> None:
        """The request stays once it is posted, so that a win is shown once."""
        request = await self.services.post_requests.find(request_id)
        if not (request and (game := await self.services.watching.game(request.subject))):
            return
        actor = request.actor
        # They may have taken the winning move back since they asked.
        if game.board.largest_tile >= WINNING_TILE:
            theme = (await self.services.preferences.of(actor.player_id)).theme
            with use_language(await self.client.locales.for_guild(actor.guild_id or 0)):
                card = _win_card(actor.name, game, Preferences(theme))
                sent = await self.client.sender.send(actor.channel_id, card, request_id)
            if not isinstance(sent, Fault):
                return
        await self.services.post_requests.remove(request_id)


async def setup(client: GameClient) -> None:
    await client.add_cog(WatchCog(client))
