"""The buttons and menus of /setup."""

from cogs._kit.custom_ids import CustomId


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
