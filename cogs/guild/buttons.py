"""The buttons and menus of /setup."""

from enum import StrEnum

from cogs._kit.custom_ids import CustomId


class Page(StrEnum):
    """Stored, in buttons: never change a value."""

    POSTS = "posts"
    CHANNELS = "channels"
    CHAMPION = "champion"
    LANGUAGE = "language"


class ShowPage(CustomId, verb="setup-page"):
    page: Page


class PickHour(CustomId, verb="hour"):
    pass


class PickGameChannels(CustomId, verb="game-channels"):
    pass


class PickChannel(CustomId, verb="channel"):
    pass


class StopPosts(CustomId, verb="stop-posts"):
    pass


class RetryPosts(CustomId, verb="retry-posts"):
    pass


class PickRole(CustomId, verb="role"):
    pass


class CreateRole(CustomId, verb="create-role"):
    pass


class StopRole(CustomId, verb="stop-role"):
    pass


class RetryRole(CustomId, verb="retry-role"):
    pass


class PickServerLanguage(CustomId, verb="server-language"):
    pass


class PickRecords(CustomId, verb="records"):
    pass
