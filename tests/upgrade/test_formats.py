"""The two stored formats: a button's id and a saved game."""

import importlib
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.board import SIZES, Direction
from bot.engine.game import Game
from bot.game import codec
from bot.game.ladders import Ladder
from bot.game.models import GameSlot
from bot.game.modes import Mode
from cogs import EXTENSIONS
from cogs._board.buttons import (
    Arrow,
    Hint,
    HintAnyway,
    KeepPlaying,
    NewGame,
    PickSize,
    ReplayGame,
    ReviewGame,
    Spacer,
    StartOver,
    TypedMoves,
    TypeMoves,
    Undo,
)
from cogs._kit.custom_ids import Cancel, CustomId, parse
from cogs._kit.errors import ReplaceUnreadable
from cogs.coach.buttons import PickReplay, PickReview, PostReplay
from cogs.daily.buttons import ShareDaily
from cogs.duel.buttons import AcceptDuel, DeclineDuel, PlayDuel, Rematch
from cogs.leaderboard.buttons import PickLadder, RemoveScores, ResetScores, TurnPage
from cogs.privacy import AskErase, Erase, ExportData
from cogs.settings import PickLanguage, PickPreference
from tests.rig.arrange import SEED, wander

SEAT = GameSlot(Mode.SOLO, 5)
# Messages in chat carry these for ever. Add to the list, and never change a line.
POSTED_IDS = {
    "2048:move:solo-5-0:L": Arrow(SEAT, Direction.LEFT),
    "2048:move:daily-5-20000:U": Arrow(GameSlot(Mode.DAILY, 5, 20000), Direction.UP),
    "2048:move:duel-5-7:D": Arrow(GameSlot(Mode.DUEL, 5, 7), Direction.DOWN),
    "2048:move:race-5-4:D": Arrow(GameSlot(Mode.RACE, 5, 4), Direction.DOWN),
    "2048:move:coop-0-9:R": Arrow(GameSlot(Mode.COOP, 0, 9), Direction.RIGHT),
    "2048:undo:solo-5-0": Undo(SEAT),
    "2048:hint:solo-5-0": Hint(SEAT),
    "2048:hint-anyway:solo-5-0": HintAnyway(SEAT),
    "2048:type:solo-5-0": TypeMoves(SEAT),
    "2048:typed:solo-5-0": TypedMoves(SEAT),
    "2048:new:solo-5-0": NewGame(SEAT),
    "2048:size:solo-5-0": PickSize(SEAT),
    "2048:spacer": Spacer(),
    "2048:keep:solo-5-0": KeepPlaying(SEAT),
    "2048:restart:solo-5-0:6": StartOver(SEAT, 6),
    "2048:replace:solo-5-0": ReplaceUnreadable(SEAT),
    "2048:share:20000": ShareDaily(20000),
    "2048:accept:7": AcceptDuel(7),
    "2048:decline:7": DeclineDuel(7),
    "2048:duel:7": PlayDuel(7),
    "2048:rematch:7": Rematch(7),
    "2048:page:5:best:2": TurnPage(5, Ladder.BEST, 2),
    "2048:ladder:5": PickLadder(5),
    "2048:review:8": ReviewGame(8),
    "2048:reviews": PickReview(),
    "2048:replay:8": ReplayGame(8),
    "2048:replays": PickReplay(),
    "2048:post:8": PostReplay(8),
    "2048:prefer:theme": PickPreference("theme"),
    "2048:export": ExportData(),
    "2048:ask-erase": AskErase(),
    "2048:erase:5": Erase(5),
    "2048:remove:3:5": RemoveScores(3, 5),
    "2048:reset:3": ResetScores(3),
    "2048:cancel": Cancel(),
    "2048:language": PickLanguage(),
}
# The same, for the buttons that a feature declares for itself.
FEATURES_IDS = {
    "2048:daily": {},
    "2048:withdraw:7": {"duel_id": 7},
    "2048:compare:duel:7": {"mode": Mode.DUEL, "scope": 7},
    "2048:post-preview:9": {"preview_id": 9},
    "2048:try:1200": {"cells": "1200"},
    "2048:answer:1200:L": {"cells": "1200", "direction": Direction.LEFT},
    "2048:puzzle": {},
    "2048:event:6": {"event_id": 6},
    "2048:play-event:6": {"event_id": 6},
    "2048:new-event": {},
    "2048:start-event": {},
    "2048:ask-end-event:6": {"event_id": 6},
    "2048:end-event:6": {"event_id": 6},
    "2048:retry-event-posts": {},
    "2048:new-event-plan": {},
    "2048:plan-event": {},
    "2048:new-game-night": {},
    "2048:plan-game-night": {},
    "2048:ask-remove-plan": {},
    "2048:remove-plan:6": {"plan_id": 6},
    "2048:ping-role": {},
    "2048:pings": {},
    "2048:ban:3:5": {"guild_id": 3, "player_id": 5},
    "2048:inspect:3:5": {"guild_id": 3, "player_id": 5},
    "2048:join-race:4": {"race_id": 4},
    "2048:start-race:4": {"race_id": 4},
    "2048:cancel-race:4": {"race_id": 4},
    "2048:race-again:4": {"race_id": 4},
    "2048:watch:8": {"game_id": 8},
    "2048:watch-race:4": {"race_id": 4},
    "2048:sign-out": {},
    "2048:records": {},
    "2048:channel": {},
    "2048:stop-posts": {},
    "2048:retry-posts": {},
    "2048:role": {},
    "2048:create-role": {},
    "2048:stop-role": {},
    "2048:retry-role": {},
    "2048:setup-page:champion": {"page": "champion"},
    "2048:hour": {},
    "2048:results:league:20000:1": {"ladder": "league", "day": 20000, "number": 1},
    "2048:game-channels": {},
    "2048:server-language": {},
    "2048:web:solo-5-0": {"slot": SEAT},
    "2048:launch:solo-5-0": {"slot": SEAT},
    "2048:analysis:8": {"game_id": 8},
    "2048:launch-analysis:8": {"game_id": 8},
}
SAVED_GAME = bytes.fromhex(
    "0103000102030405060708090a0b0c0d0e0f0000000000000000000000040000000300000000000000040000"
    "00030001000000000200000100000002010000024c4452000100000000020000010000010000020000000000"
    "020001020000f9a5ee32"
)

numbers = st.integers(0, 2**63 - 1)
games = st.builds(
    lambda seed, size, moves: wander(Game.new(seed, size), moves),
    st.binary(min_size=16, max_size=16),
    st.sampled_from(SIZES),
    st.integers(0, 120),
)


def test_posted_ids_keep_their_meaning():
    # As text, since loading an extension makes its classes again.
    assert repr({custom_id: parse(custom_id) for custom_id in POSTED_IDS}) == repr(POSTED_IDS)
    for extension in EXTENSIONS:
        importlib.import_module(extension)
    assert {each: vars(parse(each)) for each in FEATURES_IDS} == FEATURES_IDS
    listed = {custom_id.split(":")[1] for custom_id in POSTED_IDS | FEATURES_IDS}
    assert listed == {kind.verb for kind in CustomId.__subclasses__()}


@given(st.builds(GameSlot, st.sampled_from(Mode), numbers, numbers), numbers)
def test_an_id_round_trips_within_discords_limit(slot, number):
    action = StartOver(slot, number)
    assert parse(str(action)) == action
    assert len(str(action)) <= 100


@given(
    st.sampled_from(list(POSTED_IDS)), st.integers(0, 30), st.integers(0, 5), st.text(max_size=5)
)
def test_a_mangled_id_is_refused_or_means_exactly_itself(custom_id, at, cut, insert):
    mangled = custom_id[:at] + insert + custom_id[at + cut :]
    action = parse(mangled)
    assert action is None or str(action) == mangled


@pytest.mark.parametrize(
    "tail", ["", "accept", "accept:-1", "accept:07", "accept:٣", f"accept:{2**63}", "cancel:1"]
)
def test_malformed_ids(tail):
    assert parse(f"2048:{tail}") is None


def test_a_saved_game_keeps_its_meaning():
    assert codec.decode(SAVED_GAME) == Game.new(SEED, 3).play(map(Direction, "LDR"))


@given(games)
def test_a_game_round_trips(game):
    assert codec.decode(codec.encode(game)) == game


@given(games, st.integers(0), st.integers(1, 255))
def test_any_damaged_or_missing_byte_is_noticed(game, at, flip):
    state = bytearray(codec.encode(game))
    at %= len(state)
    state[at] ^= flip
    for damaged in (state, state[:at]):
        with pytest.raises(codec.Undecodable):
            codec.decode(bytes(damaged))


@given(st.integers(0, len(SAVED_GAME) - 4), st.integers(0, 3), st.binary(max_size=3))
def test_nonsense_with_a_good_checksum_is_refused_or_playable(at, cut, insert):
    body = SAVED_GAME[:-4]
    body = body[:at] + insert + body[at + cut :]
    with suppress(codec.Undecodable):
        game = codec.decode(body + zlib.crc32(body).to_bytes(4))
        assert game.play(Direction).undo().undo().board.size == 3


@pytest.mark.parametrize("state", [None, "text", 7, b""])
def test_a_value_that_is_no_game(state):
    with pytest.raises(codec.Undecodable):
        codec.decode(state)
