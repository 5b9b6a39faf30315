import discord
import pytest

from bot.records import DAY
from tests.rig.arrange import fill_scores

PAIR = "64 64 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


async def score(world, actor, total, channel=None):
    board = await world.game(actor, PAIR, channel, score=total - 128)
    await board.press("⬅️")
    return board


async def ranking(world, actor, ladder=None, channel=None):
    board = await world.command(actor, "leaderboard", channel)
    return (await board.pick(ladder) if ladder else board).text


def manager(world):
    role = world.server.create_role("Mod", permissions=discord.Permissions(manage_guild=True))
    return world.join("Mo", roles=[role]), role


async def test_ranks_by_best_and_the_earlier_score_wins_a_tie(world):
    cy = world.join("Cy")
    for actor, total in (
        (world.ben, 500),
        (world.ada, 500),
        (cy, 1500),
        (world.ben, 500),
        (cy, 200),
    ):
        await score(world, actor, total)
    assert (await ranking(world, world.ada)).splitlines()[1:] == [
        "**1.** 🥇 Cy · **1,500** · tile 128",
        "**2.** 🥈 Ben · **500** · tile 128",
        "**3.** 🥉 Ada · **500** · tile 128",
        "-# Your place",
        "**3.** 🥉 Ada · **500** · tile 128",
    ]


async def test_ten_a_page_with_the_callers_place_on_each(world):
    await fill_scores(world.database, world.server.id, [(n, 1000 - n) for n in range(1, 25)])
    await score(world, world.ada, 128)
    board = await world.command(world.ada, "leaderboard")
    for rivals, enabled in ((10, ["Next"]), (10, ["Previous", "Next"]), (4, ["Previous"])):
        assert (board.text.count("rival"), board.screen.enabled) == (rivals, enabled)
        assert "Your place\n**25.** Ada" in board.text
        await board.press(enabled[-1])
    assert "**11.** rival11" in board.text


async def test_paging_someone_elses_leaderboard_gives_a_private_copy(world):
    await fill_scores(world.database, world.server.id, [(n, 1000 - n) for n in range(1, 25)])
    board = await world.command(world.ada, "leaderboard")
    copy = await board.seen_by(world.ben).click("Next")
    assert copy.is_private and "**11.**" in copy.text
    assert "**11.**" not in board.text


async def test_a_score_and_a_name_stay_in_the_server_where_the_move_was_made(world):
    away, channel = world.elsewhere(world.ada, nick="Secret")
    await score(world, world.ada, 300)
    assert "Nobody is here yet" in await ranking(world, away, channel=channel)
    await score(world, away, 900, channel)
    assert "Secret · **900**" in await ranking(world, away, channel=channel)
    home = await ranking(world, world.ada)
    assert "Ada · **300**" in home and "900" not in home and "Secret" not in home


async def test_a_player_who_left_keeps_their_name(world):
    await score(world, world.ada, 300)
    world.server.remove_member(world.ada)
    assert "Ada · **300**" in await ranking(world, world.ben)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "\\@\u200beveryone"),
        ("<@1> **x**", "\\<\\@\u200b1\\> \\*\\*x\\*\\*"),
        ("[a](https://b.c)", r"\[a\]\(https\:\/\/b.c\)"),
        ("'); DROP TABLE x;--", r"'\); DROP TABLE x;\-\-"),
        ("a\u202eb\n# c", r"ab\# c"),
        ("שלום", "שלום\u200e"),
    ],
)
async def test_names_stay_plain_text_and_never_ping(world, name, shown):
    player = world.join("user", nick=name)
    assert f"**{shown}'s game**" in (await score(world, player, 300)).text
    assert f"🥇 {shown} · **300**" in await ranking(world, world.ben)
    assert world.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_dm_gets_personal_bests(world):
    assert "/2048" in (await world.dm(world.ada, "leaderboard")).text
    await score(world, world.ada, 300)
    assert "4×4: **300**" in (await world.dm(world.ada, "leaderboard")).text


@pytest.mark.parametrize("help_taken", ["Undo", "Hint"])
async def test_unassisted_is_the_score_before_the_first_undo_or_hint(world, help_taken):
    board = await world.game(world.ada, "64 64 64 64/0 0 0 0/0 0 0 0/0 0 0 0")
    await board.press("⬅️")
    await board.press(help_taken)
    await board.press("⬅️")
    await board.press("⬅️")
    assert f"Ada · **{board.screen.score}**" in await ranking(world, world.ada)
    assert board.screen.score > 256
    assert "Ada · **256**" in await ranking(world, world.ada, "Unassisted")


async def test_the_week_starts_afresh_on_monday(world):
    await score(world, world.ada, 900)
    await world.env.advance_time((6 - world.env.now().weekday()) * DAY + DAY - 1)
    assert "**900**" in await ranking(world, world.ada, "This week")
    await world.env.advance_time(1)
    await score(world, world.ada, 300)
    assert "**300**" in await ranking(world, world.ada, "This week")
    assert "**900**" in await ranking(world, world.ada)


async def test_each_size_has_its_own_ranking(world):
    await (await world.game(world.ada, "8 8 0/0 0 0/0 0 0")).press("⬅️")
    assert "Nobody" in await ranking(world, world.ada)
    assert "Ada · **16**" in await ranking(world, world.ada, "3×3")


async def test_a_manager_removes_one_player_from_every_ranking_here(world):
    mo, _ = manager(world)
    away, channel = world.elsewhere(world.ada)
    for actor, where in ((world.ben, None), (world.ada, None), (away, channel)):
        await score(world, actor, 300, where)
    await (await world.command(world.ada, "daily")).type("wasd" * 5)
    await (await world.command(world.ada, "coop")).move()
    question = await world.command(mo, "moderate remove", player=world.ada)
    assert question.is_private and "Ada" in await ranking(world, mo, "daily")
    await question.press("Remove scores")
    for ladder in ("Best score", "Unassisted", "This week", "daily"):
        assert "Ada" not in await ranking(world, mo, ladder)
    await world.env.advance_time(60)
    assert "Last move" not in (await world.command(mo, "coop")).text
    assert "Ben" in await ranking(world, mo)
    assert "Ada" in await ranking(world, away, channel=channel)


async def test_a_reset_needs_its_confirmation_and_spares_games_and_other_servers(world):
    mo, _ = manager(world)
    away, channel = world.elsewhere(world.ben)
    await score(world, world.ada, 300)
    await score(world, away, 300, channel)
    await (await world.command(mo, "moderate reset")).press("Cancel")
    assert "Ada" in await ranking(world, mo)
    await (await world.command(mo, "moderate reset")).press("Reset leaderboard")
    assert "Nobody" in await ranking(world, mo)
    assert "Ben" in await ranking(world, away, channel=channel)
    assert (await world.saved(world.ada)).best == 300


async def test_the_permission_is_checked_when_the_action_runs(world):
    mo, role = manager(world)
    await score(world, world.ada, 300)
    questions = {
        "Reset leaderboard": await world.command(mo, "moderate reset"),
        "Remove scores": await world.command(mo, "moderate remove", player=world.ada),
    }
    world.env.backend.get_guild(world.server.id).members[mo.id].role_ids.remove(role.id)
    for label, question in questions.items():
        assert "Manage Server" in (await question.click(label)).text
    assert "Ada" in await ranking(world, mo)


async def test_opening_the_command_to_everyone_does_not_grant_the_power(world):
    assert "moderate reset" not in world.ben.available_commands(world.channel)
    (command,) = [c for c in await world.env.bot.tree.fetch_commands() if c.name == "moderate"]
    world.server.set_command_permissions(command, {world.ben: True})
    assert "Manage Server" in (await world.command(world.ben, "moderate reset")).text
