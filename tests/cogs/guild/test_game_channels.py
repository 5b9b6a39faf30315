"""A server that keeps public games to some of its channels."""

import discord
import pytest

from bot.access import Access
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.cogs.challenges import accepted, finish_daily, finish_duel
from tests.cogs.coaching import lost_game
from tests.cogs.guild.test_setup import GAME_CHANNELS, chosen
from tests.cogs.guilds import catch_up, choose, hire, posts
from tests.rig.arrange import LAST_MOVE, game_at, put_game


@pytest.fixture
async def games(world):
    channel = world.server.create_text_channel("games")
    await world.env.settle()
    return channel


async def keep_to(world, *channels):
    return await choose(
        await world.command(hire(world, administrator=True), "setup"), GAME_CHANNELS, *channels
    )


def points_to(answer, channel):
    pointer = f"This server keeps public games to {channel.mention}. Try that there."
    return answer.is_private and answer.text == pointer


async def is_public(world, channel=None):
    return not (await world.command(world.ada, "2048", channel)).is_private


async def test_elsewhere_boards_are_private_and_shared_games_point_to_the_channel(world, games):
    card = await keep_to(world, games)
    assert chosen(card) == [games.id]
    for name, options in (("2048", {"private": False}), ("leaderboard", {}), ("stats", {})):
        assert (await world.command(world.ada, name, **options)).is_private
        assert not (await world.command(world.ada, name, games, **options)).is_private
    for name, options in (("coop", {}), ("duel", {"opponent": world.ben}), ("race", {})):
        assert points_to(await world.command(world.ada, name, **options), games)
        assert not (await world.command(world.ada, name, games, **options)).is_private
    assert posts(world, world.channel) == []

    away, channel = world.elsewhere(world.ada)
    assert not (await world.command(away, "2048", channel)).is_private
    await choose(card, GAME_CHANNELS)
    assert await is_public(world)


async def test_a_thread_goes_with_its_channel(world, games):
    await keep_to(world, games)
    for parent in (games, world.channel):
        thread = world.env.backend.create_thread(parent.id, "thread", world.ada.id)
        await world.env.settle()
        (handle,) = parent.threads
        assert handle.id == thread.id and await is_public(world, handle) == (parent is games)
        web = Access(world.env.bot, world.env.bot.services)
        assert await web.may_offer_post(world.server.id, thread.id) == (parent is games)


async def test_a_player_is_not_pointed_to_a_channel_that_they_cannot_see(world, games):
    hidden = {world.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    staff = world.server.create_text_channel("staff", overwrites=hidden)
    await keep_to(world, staff, games)
    assert points_to(await world.command(world.ada, "coop"), games)


async def test_a_deleted_channel_stops_being_one(world, games):
    other = world.server.create_text_channel("other")
    await keep_to(world, other, games)
    world.env.backend.delete_channel(other.id)
    await world.env.settle()
    assert await world.env.bot.services.guilds.game_channels(world.server.id) == (games.id,)
    world.env.backend.delete_channel(games.id)
    await world.env.settle()
    assert await is_public(world)


async def test_they_stop_counting_while_the_bot_is_removed(world, games):
    await keep_to(world, games)
    installs = world.env.bot.services.installs
    await installs.removed(world.server.id, 1)
    assert await is_public(world)
    await installs.added(world.server.id)
    assert not await is_public(world)


async def test_what_was_begun_elsewhere_is_finished_there_but_not_begun_again(world, games):
    board, duel = await world.command(world.ada, "2048"), await accepted(world)
    await put_game(world.database, GameSlot(Mode.COOP, scope=world.channel.id), game_at(LAST_MOVE))
    coop = await world.command(world.ada, "coop")
    await keep_to(world, games)
    await board.move()
    assert board.screen.moves == 1
    await coop.press("⬅️")
    await catch_up(world)
    assert "Game over" in coop.text and points_to(await coop.click("New game"), games)
    await finish_duel(world, duel, world.ada, 600)
    result = await finish_duel(world, duel, world.ben, 700)
    assert not result.is_private and points_to(await result.click("Rematch"), games)


async def test_a_daily_and_a_replay_are_shared_only_there(world, games):
    await keep_to(world, games)
    assert points_to(await (await finish_daily(world, world.ada, 700)).click("Share"), games)
    assert not (await (await world.command(world.ada, "daily", games)).click("Share")).is_private
    replay = await (await lost_game(world, 3)).click("Replay")
    (post,) = [label for label in replay.screen.buttons if label.startswith("Post")]
    assert points_to(await replay.click(post), games)
    assert posts(world, world.channel) == []
