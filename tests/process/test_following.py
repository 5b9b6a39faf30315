"""A board in chat, while its game is played on the web."""

import asyncio

import pytest

from bot.db.database import Statement
from tests.rig.arrange import opened
from tests.rig.player import Player
from tests.rig.process import until
from tests.rig.servers import Server, server_routes
from tests.rig.web import link_of, page_at, web_on


@pytest.fixture
def route_makers():
    return [server_routes]


async def test_a_private_board_follows_and_a_click_as_it_changes_moves_nothing(new_bot, discord):
    await new_bot(**web_on()).start()
    player = await Player(discord).open(private=True)
    await player.move()
    async with page_at(await link_of(player)) as page:
        await page.move()
        await until(lambda: player.screen.moves == 2)
        await player.move()
        assert player.screen.moves == 2 and "Old board updated" in player.screen.text
        edits = len(player.message.history)
        for _ in range(5):
            await page.move()
        await until(lambda: player.screen.board == page.board)
    assert len(player.message.history) <= edits + 2 and player.message.files
    # Long enough to have seen it.
    await asyncio.sleep(2.1)
    await player.move()
    assert player.screen.moves == 8


async def test_a_public_board_follows_after_a_restart_without_its_token(new_bot, discord, address):
    server, settings = Server(discord), {"DATABASE_URL": address, **web_on()}
    bot = await new_bot(**settings).start()
    player = await server.member().open()
    link = await link_of(player)
    async with opened(address) as database, asyncio.timeout(60):
        while not await database.fetch("SELECT 1 FROM chat_boards"):
            await asyncio.sleep(0.05)
        await bot.stop()
        await database.commit(Statement("UPDATE chat_boards SET shown_at = 0"))
        await new_bot(**settings).start()
        while await database.fetch("SELECT 1 FROM chat_boards WHERE token IS NOT NULL"):
            await asyncio.sleep(0.05)
    async with page_at(link) as page:
        await page.move()
        await until(lambda: player.screen.board == page.board)
    assert player.message.files


async def test_the_board_of_someone_who_may_not_write_does_not_follow(new_bot, discord):
    server = Server(discord)
    await new_bot(**web_on()).start()
    silenced, other = [await server.member(number).open() for number in (1, 2)]
    server.timed_out.add(silenced.id)
    for player in (silenced, other):
        async with page_at(await link_of(player)) as page:
            await page.move()
    await until(lambda: other.screen.moves == 1)
    await discord.network.quiet(0.5)
    assert silenced.screen.moves == 0
