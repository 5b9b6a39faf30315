"""/leaderboard."""

from discord import app_commands

from bot.records import Ladder, Standing, Visit
from bot.services.leaderboard import Page
from cogs.ui import actions, incoming
from cogs.ui.cards import GOLD, Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.components import LINE, button, menu, row
from cogs.ui.reply import Reply
from cogs.ui.words import counted, plain, sized

# Each ladder's title, and the way on to it.
LADDERS = {
    Ladder.BEST: ("Best score", "Type `/2048`"),
    Ladder.UNASSISTED: ("Unassisted: before any undo or hint", "Type `/2048`"),
    Ladder.WEEK: ("This week", "Type `/2048`"),
    Ladder.DAILY: ("Today's daily", "Type `/daily`"),
    Ladder.DUELS: ("Duel wins", "Win a `/duel`"),
    **{
        Ladder.of_size(size): (f"Best on {sized(size)}", f"Type `/2048 size:{size}`")
        for size in (3, 5, 6, 7, 8)
    },
}
MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}


def _line(page: Page, standing: Standing) -> str:
    if page.ladder is Ladder.DUELS:
        result = f"**{counted(standing.score, 'win')}**"
    else:
        result = f"**{standing.score:,}** · tile {standing.tile}"
    medal = MEDALS.get(standing.place, "")
    return f"**{standing.place:,}.** {medal}{plain(standing.name)} · {result}"


def _card(visit: Visit, page: Page) -> Card:
    title, way_on = LADDERS[page.ladder]
    viewer = visit.player_id
    previous = actions.TurnPage(viewer, page.ladder, max(page.number - 1, 0))
    following = actions.TurnPage(viewer, page.ladder, page.number + 1)
    paging = row(
        button("Previous", previous, enabled=page.number > 0),
        button("Next", following, enabled=page.has_more),
    )
    if not page.standings:
        listing, own = f"Nobody is here yet. {way_on} to take first place.", None
    else:
        listing = "\n".join(_line(page, standing) for standing in page.standings)
        own = (
            f"-# Your place\n{_line(page, page.own)}"
            if page.own
            else f"{way_on} to get your place."
        )
    titles = {ladder.value: title for ladder, (title, _) in LADDERS.items()}
    return Card(
        f"### 🏆 {title}",
        listing,
        LINE if own else None,
        own,
        menu(actions.PickLadder(viewer), titles, page.ladder),
        paging if page.number or page.has_more else None,
        accent=GOLD,
    )


class Leaderboard(Feature):
    async def cog_load(self) -> None:
        self.client.route(actions.TurnPage, self.turn_page)
        self.client.route(actions.PickLadder, self.pick_ladder)

    @app_commands.command(description="See who is best at 2048 in this server")
    @served
    async def leaderboard(self, reply: Reply) -> None:
        await reply.send(await self._page(reply.visit, Ladder.BEST, 0), private=False)

    async def pick_ladder(self, reply: Reply, action: actions.PickLadder) -> None:
        ladder = Ladder(incoming.choice(reply.interaction))
        await self.turn_page(reply, actions.TurnPage(action.viewer_id, ladder, 0))

    async def turn_page(self, reply: Reply, action: actions.TurnPage) -> None:
        card = await self._page(reply.visit, action.ladder, action.number)
        if action.viewer_id == reply.visit.player_id:
            await reply.update(card)
        else:
            # A copy of their own, with their own place on it.
            await reply.send(card, private=True)

    async def _page(self, visit: Visit, ladder: Ladder, number: int) -> Card:
        if visit.server_id is not None:
            page = await self.services.leaderboard.page(visit, visit.server_id, ladder, number)
            return _card(visit, page)
        bests = (await self.services.profiles.stats(visit, visit.player_id)).best_by_size
        lines = [f"{sized(size)}: **{best:,}**" for size, best in bests.items()]
        return Card(
            "### 🏆 Your best scores",
            "\n".join(lines) or "None yet. Type `/2048` to play.",
            "-# Each server has its own leaderboard. Play there to get on it.",
            accent=GOLD,
        )


async def setup(client: GameClient) -> None:
    await client.add_cog(Leaderboard(client))
