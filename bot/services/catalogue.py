"""All the services, wired to one database."""

from bot.modes import Mode
from bot.services.champions import Champions
from bot.services.clock import Clock
from bot.services.coach import Coach
from bot.services.core import Core
from bot.services.daily import Daily
from bot.services.duels import Duels
from bot.services.events import Events
from bot.services.inspection import Inspector
from bot.services.installs import Installs
from bot.services.leaderboard import Leaderboard
from bot.services.mornings import Mornings
from bot.services.outbox import Outbox
from bot.services.privacy import Privacy
from bot.services.profiles import Profiles
from bot.services.scheduler import Scheduler
from bot.services.servers import Servers
from bot.services.sittings import Sittings
from bot.store.database import Database
from bot.store.preferences import PreferenceService


class Services:
    def __init__(self, database: Database) -> None:
        self.clock = Clock()
        self.coach = Coach(database)
        self.daily = Daily(database)
        self.duels = Duels(database)
        self.events = Events(database)
        referees = {Mode.DAILY: self.daily, Mode.DUEL: self.duels, Mode.EVENT: self.events}
        referees[Mode.PRACTICE] = self.daily
        self.core = Core(database, self.coach, referees)
        self.leaderboard = Leaderboard(database, self.duels)
        self.profiles = Profiles(database, self.duels)
        self.preferences = PreferenceService(database)
        self.inspector = Inspector(database, self.coach.replays)
        self.installs = Installs(database)
        self.privacy = Privacy(database, self.daily, self.duels)
        self.sittings = Sittings(database, self.clock)
        self.servers = Servers(database)
        self.mornings = Mornings(database, self.daily, self.coach)
        self.champions = Champions(database)
        self.outbox = Outbox(database)
        self.scheduler = Scheduler(database, self.clock)
        self.scheduler.add(self.privacy.finish_erases)
        self.scheduler.add(self.duels.settle_all_overdue)
        self.scheduler.add(self.daily.forget_attempts)
        self.scheduler.add(self.sittings.sweep)
        self.scheduler.add(self.leaderboard.complete_resets)
        self.scheduler.add(self.installs.forget_idle)
