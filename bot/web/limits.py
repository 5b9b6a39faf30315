"""How much the web board takes, in one process. docs/web-hosting.md lists the limits."""

from bot.common.allowance import Rate

MESSAGE_SIZE = 1024
# For one player, over all their pages. The quickest people make about 15 moves a second.
MESSAGES = Rate(40, 80)
PAGES_EACH = 5
MOST_PAGES = 400
MOST_WATCHERS = 200
WATCHERS_MESSAGES = Rate(1, 10)
# Seconds for a new page to say who it is.
HELLO_WAIT = 10.0

# The rest keep a flood from taking chat's time, its file handles or its place at the database.
MOST_CONNECTIONS = 700
CALLS = Rate(200, 400)
REQUESTS = Rate(500, 1000)
# For all connections that have not signed in, after the first few bytes of each.
ANONYMOUS_BYTES = Rate(262_144, 262_144)
FIRST_BYTES = 4096
# For one connection.
BYTES = Rate(8192, 65536)
MOST_AT_ONCE = 64
# Each asks Discord, which bans an address that sends it 10,000 bad requests in ten minutes.
LAUNCHES = Rate(3, 30)
# Anyone can make one fail, and must not fill the log that way.
LOGGED_LAUNCHES = Rate(1 / 60, 5)
# What a player's page may leave unread. The grades of the longest game that opens fit in it.
UNREAD_BYTES = 1 << 20
