"""The Discord side: an extension for each feature. What they share begins with an underscore."""

# Listed, as a release that is unpacked over the last leaves that one's files in this folder.
_FEATURES = """coach daily duel event follow guild help leaderboard play privacy race settings stats
    watch web"""

EXTENSIONS = tuple(f"cogs.{name}" for name in _FEATURES.split())
