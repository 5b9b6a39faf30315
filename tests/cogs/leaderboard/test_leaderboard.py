import pytest

from bot.common.clock import DAY
from bot.db import meta
from tests.cogs.challenges import accepted, finish_daily, finish_duel, near_the_end, now
from tests.cogs.rankings import PAIR, ranking, rename, score
from tests.rig.arrange import fill_scores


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
        "-# Ada's place",
        "**3.** 🥉 Ada · **500** · tile 128",
        "-# Type `/2048` to play. This ranks scores made in this server.",
    ]


async def test_ten_a_page_with_the_callers_place_on_each(world):
    await fill_scores(world.database, world.server.id, [(n, 1000 - n) for n in range(1, 25)])
    await score(world, world.ada, 128)
    board = await world.command(world.ada, "leaderboard")
    for rivals, enabled in ((10, ["Next"]), (10, ["Previous", "Next"]), (4, ["Previous"])):
        assert (board.text.count("rival"), board.screen.enabled) == (rivals, enabled)
        assert "Ada's place\n**25.** Ada" in board.text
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
    assert "Nobody" in await ranking(world, world.ada, "This week")
    assert "**900**" in await ranking(world, world.ada)


async def test_the_week_ranks_games_begun_in_it_and_a_deal_is_no_beginning(world):
    old = await world.game(world.ada, "64 64 64 64/0 0 0 0/0 0 0 0/0 0 0 0", score=5000)
    await old.press("⬅️")
    dealt = await world.game(world.ben, PAIR)
    weeks = "SELECT * FROM scores WHERE ladder LIKE 'week%' AND score > 5000"
    last_week = list(map(tuple, await world.database.fetch(weeks)))
    await world.env.advance_time(7 * DAY)
    for board in (old, dealt):
        await board.press("⬅️")
    assert f"Ada · **{old.screen.score:,}**" in await ranking(world, world.ben)
    week = await ranking(world, world.ben, "This week")
    assert "Ben · **128**" in week and "Ada" not in week
    assert list(map(tuple, await world.database.fetch(weeks))) == last_week


async def test_each_size_has_its_own_ranking(world):
    await (await world.game(world.ada, "8 8 0/0 0 0/0 0 0")).press("⬅️")
    assert "Nobody" in await ranking(world, world.ada, "Best score")
    board = await world.command(world.ada, "leaderboard")
    assert "Best on 3×3" in board.text and "Ada · **16**" in board.text
    (menu,) = board.screen.menus
    assert [option["label"] for option in menu["options"] if "×" in option["label"]] == [
        "Best on 3×3"
    ]


async def test_it_opens_on_a_ranking_that_has_someone_and_names_who_asked(world):
    await finish_daily(world, world.ada, 700)
    text = await ranking(world, world.ben)
    assert "Today's daily" in text and "Ada · **700 points**" in text
    assert "Ben is not in this ranking." in text and "You" not in text


async def test_a_daily_finished_elsewhere_ranks_here_as_of_its_last_move(world):
    await world.dm(world.ada, "daily")
    await near_the_end(world, world.ada, "daily", 700)
    await (await world.dm(world.ada, "daily")).move()
    await finish_daily(world, world.ben, 700)
    assert "Ada" not in await ranking(world, world.ben, "daily")
    assert "Place 1 in this server" in (await world.command(world.ada, "daily")).text
    assert "🥇 Ada · **700 points**" in await ranking(world, world.ben, "daily")


async def test_a_day_of_the_old_daily_is_ranked_by_score_and_the_next_by_points(world):
    today = await now(world) // DAY
    await world.database.commit(meta.swap("last_classic_daily", None, str(today)))
    await finish_daily(world, world.ada, 3000)
    await finish_daily(world, world.ben, 2000)
    text = await ranking(world, world.ada, "daily")
    assert "Ada · **3,000** · tile 256" in text and "Ben · **2,000** · tile 256" in text
    await world.env.advance_time(DAY)
    await finish_daily(world, world.ben, 700)
    await world.command(world.ada, "daily")
    text = await ranking(world, world.ben, "daily")
    assert "🥇 Ben · **700 points**" in text and "Ada" not in text
    assert "Nobody" in await ranking(world, world.ben, "Best score")


@pytest.mark.parametrize("use", ["help", "leaderboard", "coop", "Undo"])
async def test_a_new_name_is_taken_up_without_a_score(world, use):
    board = await score(world, world.ada, 300)
    rename(world, world.ada, "Grace")
    answer = await (board.click(use) if use == "Undo" else world.command(world.ada, use))
    assert "Grace · **300**" in await ranking(world, world.ben)
    assert "Ada" not in answer.text


async def test_a_duels_win_does_not_bring_back_the_name_in_its_challenge(world):
    await score(world, world.ada, 300)
    card = await accepted(world)
    rename(world, world.ada, "Grace")
    await finish_duel(world, card, world.ada, 700)
    await finish_duel(world, card, world.ben, 600)
    assert "Grace · **1 win**" in await ranking(world, world.ben, "Duel wins")


@pytest.mark.parametrize("blank", ["\u3164", "\u2800\u2800", "\u200b \uffa0"])
async def test_a_name_that_shows_as_nothing_gives_way_to_the_user_name(world, blank):
    rename(world, world.ada, blank)
    await score(world, world.ada, 300)
    assert "🥇 Ada · **300**" in await ranking(world, world.ben)
