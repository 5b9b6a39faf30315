"""/settings."""

from discord import app_commands

from bot.common.marks import N_
from bot.game.models import BoardStyle, Preferences
from bot.game.text import AS_DISCORD, THEME_LABELS, language_labels
from bot.i18n.language import use_language
from bot.i18n.text import say
from cogs._client import BaseCog, GameClient, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card
from cogs._kit.components import menu
from cogs._kit.custom_ids import CustomId
from cogs._kit.reply import Reply

# For each preference, its choices and their labels.
MENUS: dict[str, dict[str | bool, str]] = {
    "theme": dict(THEME_LABELS.items()),
    "style": {
        BoardStyle.PICTURE: N_("Board: picture"),
        BoardStyle.GRID: N_("Board: text, no upload"),
        BoardStyle.WORDS: N_("Board: screen readers"),
    },
    "private": {False: N_("Public games"), True: N_("Private games")},
    "duels": {True: N_("Duels: on"), False: N_("Duels: off")},
    "watchers": {True: N_("Watchers: on"), False: N_("Watchers: off")},
}


class PickPreference(CustomId, verb="prefer"):
    name: str


class PickLanguage(CustomId, verb="language"):
    pass


def _card(preferences: Preferences, has_web: bool) -> Card:
    menus = [
        menu(
            PickPreference(name),
            {str(choice): say(label) for choice, label in choices.items()},
            str(getattr(preferences, name)),
        )
        for name, choices in MENUS.items()
        if has_web or name != "watchers"
    ]
    menus.append(menu(PickLanguage(), language_labels(), preferences.language or AS_DISCORD))
    note = say(
        "-# Saved as you choose, for every server. A board's look changes on its next move. "
        "One that is open stays as public or private as it is: `/2048` opens a new one."
    )
    return Card(say("### ⚙️ Your settings"), *menus, note, accent=GOLD)


class SettingsCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(PickPreference, self.pick)
        self.client.route(PickLanguage, self.pick_language)

    @app_commands.command(
        description=N_("Choose a theme, a language, a text board, private games, or no duels")
    )
    @served
    async def settings(self, reply: Reply) -> None:
        preferences = await self.services.preferences.of(reply.actor.player_id)
        await reply.send(_card(preferences, self.client.has_web), private=True)

    async def pick(self, reply: Reply, action: PickPreference) -> None:
        picked = incoming.choice(reply.interaction)
        choice = next(choice for choice in MENUS[action.name] if str(choice) == picked)
        chosen = await self.services.preferences.choose(reply.actor.player_id, action.name, choice)
        await reply.update(_card(chosen, self.client.has_web))

    async def pick_language(self, reply: Reply, _: PickLanguage) -> None:
        picked = incoming.choice(reply.interaction)
        code = None if picked == AS_DISCORD else picked
        chosen = await self.services.preferences.choose(reply.actor.player_id, "language", code)
        with use_language(await self.client.locales.for_player(reply)):
            await reply.update(_card(chosen, self.client.has_web))


async def setup(client: GameClient) -> None:
    await client.add_cog(SettingsCog(client))
