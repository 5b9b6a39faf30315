"""All the services, wired to one database."""

from bot.common.clock import Clock
from bot.db.database import Database
from bot.features.coaching.service import CoachService
from bot.features.daily.service import DailyService
from bot.features.duels.service import DuelService
from bot.features.events.service import EventService
from bot.features.guilds.champions import ChampionService
from bot.features.guilds.installs import InstallService
from bot.features.guilds.mornings import MorningService
from bot.features.leaderboard.inspection import Inspector
from bot.features.leaderboard.service import LeaderboardService
from bot.features.privacy.service import PrivacyService
from bot.features.sessions.service import SessionService
from bot.features.stats.service import StatsService
from bot.game.guilds import GuildService
from bot.game.modes import Mode
from bot.game.preferences import PreferenceService
from bot.game.service import GameService
from bot.jobs.outbox import Outbox
from bot.jobs.scheduler import Scheduler


class Services:
    def __init__(self, database: Database) -> None:
        self.clock = Clock()
        self.coach = CoachService(database)
        self.daily = DailyService(database)
        self.duels = DuelService(database)
        self.events = EventService(database)
        hooks = {Mode.DAILY: self.daily, Mode.DUEL: self.duels, Mode.EVENT: self.events}
        hooks[Mode.PRACTICE] = self.daily
        self.games = GameService(database, self.coach, hooks)
        self.leaderboard = LeaderboardService(database, self.duels)
        self.stats = StatsService(database, self.duels)
        self.preferences = PreferenceService(database)
        self.inspector = Inspector(database, self.coach.replays)
        self.installs = InstallService(database)
        self.privacy = PrivacyService(database, self.daily, self.duels)
        self.sessions = SessionService(database, self.clock)
        self.guilds = GuildService(database)
        self.mornings = MorningService(database, self.daily, self.coach)
        self.champions = ChampionService(database)
        self.outbox = Outbox(database)
        self.scheduler = Scheduler(database, self.clock)
        self.scheduler.add(self.privacy.finish_erases)
        self.scheduler.add(self.duels.settle_all_overdue)
        self.scheduler.add(self.daily.forget_attempts)
        self.scheduler.add(self.sessions.sweep)
        self.scheduler.add(self.leaderboard.complete_resets)
        self.scheduler.add(self.installs.forget_idle)
