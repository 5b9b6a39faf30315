"""The buttons and menus of /setup."""

from cogs._kit.custom_ids import Action


class PickChannel(Action, verb="channel"):
    pass


class StopPosts(Action, verb="stop-posts"):
    pass


class RetryPosts(Action, verb="retry-posts"):
    pass


class PickRole(Action, verb="role"):
    pass


class CreateRole(Action, verb="create-role"):
    pass


class StopRole(Action, verb="stop-role"):
    pass


class RetryRole(Action, verb="retry-role"):
    pass


class PickServerLanguage(Action, verb="server-language"):
    pass
