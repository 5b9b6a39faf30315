"""All the services, wired to one database."""

from bot.common.clock import Clock
from bot.db.database import Database
from bot.features.coaching.service import Coach
from bot.features.daily.service import Daily
from bot.features.duels.service import Duels
from bot.features.events.service import Events
from bot.features.guilds.champions import Champions
from bot.features.guilds.installs import Installs
from bot.features.guilds.mornings import Mornings
from bot.features.leaderboard.inspection import Inspector
from bot.features.leaderboard.service import Leaderboard
from bot.features.privacy.service import Privacy
from bot.features.sessions.service import Sittings
from bot.features.stats.service import Profiles
from bot.game.guilds import Servers
from bot.game.modes import Mode
from bot.game.preferences import PreferenceService
from bot.game.service import Core
from bot.jobs.outbox import Outbox
from bot.jobs.scheduler import Scheduler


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
