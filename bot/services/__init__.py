"""All the services, wired to one database. Each feature adds its own hooks and jobs.

A package, as hosts unpack a release over the last, whose folder of this name would hide a module.
"""

from bot.common.clock import Clock
from bot.db.database import Database
from bot.features.calendar.pings import PingService
from bot.features.calendar.service import CalendarService
from bot.features.chat_boards.service import ChatBoardService
from bot.features.coaching.service import CoachService
from bot.features.daily.service import DailyService
from bot.features.duels.service import DuelService
from bot.features.events.service import EventService
from bot.features.guilds.champions import ChampionService
from bot.features.guilds.installs import InstallService
from bot.features.guilds.mornings import MorningService
from bot.features.guilds.records import RecordService
from bot.features.leaderboard.inspection import Inspector
from bot.features.leaderboard.service import LeaderboardService
from bot.features.privacy.service import PrivacyService
from bot.features.races.service import RaceService
from bot.features.sessions.post_requests import PostRequestService
from bot.features.sessions.service import SessionService
from bot.features.sessions.used_guilds import UsedGuildService
from bot.features.stats.service import StatsService
from bot.features.watching.service import WatchService
from bot.game.guilds import GuildService
from bot.game.hooks import ordinary_hooks
from bot.game.preferences import PreferenceService
from bot.game.service import GameService
from bot.jobs.outbox import Outbox
from bot.jobs.scheduler import Scheduler


class Services:
    def __init__(self, database: Database) -> None:
        self.clock = Clock()
        self.hooks = hooks = ordinary_hooks(database)
        self.scheduler = scheduler = Scheduler(database, self.clock)
        self.outbox = Outbox(database)
        self.preferences = PreferenceService(database)
        self.guilds = GuildService(database)

        self.coach = CoachService(database, hooks, lambda who: self.privacy.has_erased(who))
        self.games = GameService(database, hooks, self.coach.hint)
        self.daily = DailyService(database, hooks, scheduler)
        self.duels = DuelService(database, hooks, scheduler)
        self.events = EventService(database, hooks)
        self.races = RaceService(database, hooks, scheduler, self.coach.replays.draw_race)
        self.sessions = SessionService(database, self.clock, scheduler)
        self.used_guilds = UsedGuildService(database)
        self.post_requests = PostRequestService(database)
        self.chat_boards = ChatBoardService(database, scheduler)

        self.calendar = CalendarService(database, self.events, scheduler)
        self.pings = PingService(database)
        self.watching = WatchService(database, self.clock, self.races)
        self.leaderboard = LeaderboardService(database, hooks, self.daily, scheduler)
        self.inspector = Inspector(database, self.coach.replays)
        self.stats = StatsService(database, self.duels)
        self.privacy = PrivacyService(database, self.daily, self.duels, scheduler)
        self.installs = InstallService(database, hooks, scheduler)
        self.mornings = MorningService(database, self.daily, self.coach)
        self.champions = ChampionService(database)
        self.records = RecordService(database, scheduler)
