"""/settings."""

from discord import app_commands

from bot.records import BoardStyle, Preferences, ThemeName
from cogs.ui import actions, incoming
from cogs.ui.cards import GOLD, Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.components import menu
from cogs.ui.reply import Reply

# For each preference, its choices and their labels.
MENUS: dict[str, dict[str | bool, str]] = {
    "theme": {
        ThemeName.CLASSIC: "Theme: classic",
        ThemeName.DARK: "Theme: dark",
        ThemeName.CONTRAST: "Theme: high contrast",
    },
    "style": {
        BoardStyle.PICTURE: "Board: picture",
        BoardStyle.GRID: "Board: text, no upload",
        BoardStyle.WORDS: "Board: for screen readers",
    },
    "private": {False: "Games: public", True: "Games: private by default"},
    "duels": {True: "Duels: on", False: "Duels: off"},
}


def _card(preferences: Preferences) -> Card:
    menus = [
        menu(
            actions.PickPreference(name),
            {str(choice): label for choice, label in choices.items()},
            str(getattr(preferences, name)),
        )
        for name, choices in MENUS.items()
    ]
    note = "-# Saved as you choose, for every server. Your board changes on its next move."
    return Card("### ⚙️ Your settings", *menus, note, accent=GOLD)


class Settings(Feature):
    async def cog_load(self) -> None:
        self.client.route(actions.PickPreference, self.pick)

    @app_commands.command(description="Choose a theme, a text board, private games, or no duels")
    @served
    async def settings(self, reply: Reply) -> None:
        preferences = await self.services.profiles.preferences(reply.visit.player_id)
        await reply.send(_card(preferences), private=True)

    async def pick(self, reply: Reply, action: actions.PickPreference) -> None:
        picked = incoming.choice(reply.interaction)
        choice = next(choice for choice in MENUS[action.name] if str(choice) == picked)
        chosen = await self.services.profiles.choose(reply.visit.player_id, action.name, choice)
        await reply.update(_card(chosen))


async def setup(client: GameClient) -> None:
    await client.add_cog(Settings(client))
