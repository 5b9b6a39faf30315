"""All the services, wired to one database."""

from bot.services.coach import Coach
from bot.services.daily import Daily
from bot.services.duels import Duels
from bot.services.leaderboard import Leaderboard
from bot.services.play import Play
from bot.services.privacy import Privacy
from bot.services.profiles import Profiles
from bot.store.database import Database


class Services:
    def __init__(self, database: Database) -> None:
        self.coach = Coach(database)
        self.daily = Daily(database)
        self.duels = Duels(database)
        self.play = Play(database, self.coach, self.daily, self.duels)
        self.leaderboard = Leaderboard(database, self.duels)
        self.profiles = Profiles(database, self.duels)
        self.privacy = Privacy(database)
