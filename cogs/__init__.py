"""The Discord side: one thin extension a feature. Extensions never import one another."""

EXTENSIONS = (
    "cogs.play",
    "cogs.daily",
    "cogs.duel",
    "cogs.leaderboard",
    "cogs.stats",
    "cogs.coach",
    "cogs.settings",
    "cogs.privacy",
    "cogs.moderation",
    "cogs.help",
)
