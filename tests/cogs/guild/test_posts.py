"""What the bot posts with nobody asking."""

from babel.messages import Catalog

from bot.common.clock import DAY
from bot.i18n.language import Language, languages
from bot.i18n.text import date_of
from tests.cogs.challenges import accepted, finish_duel, now
from tests.cogs.guilds import catch_up, next_monday, next_morning, posts, rank, set_par, with_posts
from tests.rig.servers import play_daily


async def test_the_morning_post_has_the_podium_the_count_the_streak_and_todays_daily(world):
    _, news = await with_posts(world)
    await next_monday(world)
    await set_par(world, 650)
    for days_ago in (1, 2, 4):
        await rank(world, "daily", world.ada, 1, days_ago)
    for number, name in enumerate(["Cy", "Di", "**@everyone", "Flo"]):
        await rank(world, "daily", world.join(name), 700 + number)
    day = await now(world) // DAY
    await catch_up(world)
    assert posts(world, news) == []
    await next_morning(world)
    await catch_up(world)
    (post,) = posts(world, news)
    assert post.text.splitlines() == [
        "### 📅 Daily results",
        f"-# {date_of(day)}",
        "🥇 Flo · **703 points**",
        "🥈 \\*\\*\\@\u200beveryone · **702 points**",
        "🥉 Di · **701 points**",
        "🤖 Par: 650, scored by a bot",
        "4 players",
        "🔥 Server streak: 3 days",
        "A new daily has opened.",
    ]
    board = await post.seen_by(world.ben).click("Play")
    assert board.is_private and f"Ben's daily** · {date_of(day + 1)}" in board.text


async def test_the_post_shows_the_winners_replay_and_reviews_each_readers_game(world):
    _, news = await with_posts(world)
    for player in (world.ada, world.ben):
        await play_daily(world.database, world.server.id, await now(world) // DAY, player.id)
    await next_morning(world)
    (post,) = posts(world, news)
    assert (await post.upload()).startswith(b"GIF")
    review = await post.click("Review")
    assert review.is_private and review.screen.alts


async def test_full_results_have_every_player_and_stay_with_their_day(world):
    _, news = await with_posts(world)
    await next_monday(world)
    await set_par(world, 500)
    day = await now(world) // DAY
    for number in range(11):
        await rank(world, "daily", world.join(f"Rival{number}"), 700 - number)
    await rank(world, "daily", world.ada, 450)
    await next_morning(world)
    await set_par(world, 500)
    await rank(world, "daily", world.ada, 600)
    await next_morning(world)
    post = posts(world, news)[0]
    results = await post.click("Full results")
    assert results.is_private and results.text.startswith(f"### 🏆 Daily of {date_of(day)}")
    assert "Ada's place\n**12.** Ada · **450 points**" in results.text
    assert "Rival9" in results.text and "Rival10" not in results.text
    await results.press("Next")
    assert "**11.** Rival10 · **690 points**" in results.text and "Par: 500" in results.text
    await results.press("Weekly league")
    assert "So far" in results.text and "🥇 Ada · **210 points**" in results.text
    await results.press("Next")
    assert "**12.** Rival10 · **138 points**" in results.text
    assert "Ben is not in" in (await post.seen_by(world.ben).click("Full results")).text
    assert "Daily results" in post.text


async def test_mondays_post_names_the_leagues_winner(world):
    _, news = await with_posts(world)
    await next_monday(world)
    for days_ago, (par, player, points) in enumerate(
        [(800, world.ada, 800), (500, world.ben, 600)]
    ):
        await set_par(world, par, -days_ago)
        await rank(world, "daily", player, points, -days_ago)
    await next_morning(world, 2)
    await next_monday(world)
    wednesday, monday = posts(world, news)
    assert "league" not in wednesday.text
    assert monday.text.startswith("### 🏅 Last week's league\n**Ben** won it, with 120 points.")
    final = (await monday.click("Full results")).text
    assert "🥈 Ada · **100 points**" in final and "So far" not in final


async def test_nothing_is_posted_without_a_channel_or_a_player(world):
    await rank(world, "daily", world.ada, 700)
    await next_monday(world)
    _, news = await with_posts(world)
    await catch_up(world)
    await next_monday(world)
    assert not [request for request in world.env.http_requests if "/channels/" in request.path]
    assert posts(world, news) == []


async def test_only_mondays_post_has_the_weeks_winner_even_if_nobody_played_on_sunday(world):
    _, news = await with_posts(world)
    await rank(world, "week", world.ada, 20_480)
    await rank(world, "week", world.ben, 16)
    await next_monday(world)
    await rank(world, "daily", world.ben, 700)
    await next_morning(world)
    monday, tuesday = posts(world, news)
    assert monday.text.startswith("### 👑 Last week's winner\n**Ada**, with a score of 20,480.")
    assert list(monday.screen.buttons) == ["Play"] and "week" not in tuesday.text


async def test_after_days_of_downtime_only_the_latest_daily_is_posted(world):
    _, news = await with_posts(world)
    await rank(world, "daily", world.ada, 700)
    await rank(world, "daily", world.ben, 701, days_ago=-1)
    await world.env.advance_time(4 * DAY)
    await world.restart()
    await catch_up(world)
    await catch_up(world)
    (post,) = posts(world, news)
    assert "Ben" in post.text and "Ada" not in post.text


async def test_a_post_that_discord_failed_is_made_a_minute_later(world):
    _, news = await with_posts(world)
    await rank(world, "daily", world.ada, 700)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await next_morning(world)
    await catch_up(world, 30)
    assert posts(world, news) == []
    await catch_up(world, 40)
    assert len(posts(world, news)) == 1


async def timed_out(world):
    card = await accepted(world)
    await finish_duel(world, card, world.ada, 700)
    await catch_up(world, DAY)
    await catch_up(world)
    await catch_up(world, 120)
    return card


def results(world, channel):
    return [post for post in posts(world, channel) if "Rematch" in post.screen.buttons]


async def test_a_duel_that_times_out_is_announced_once_where_it_began(world):
    _, news = await with_posts(world)
    card = await timed_out(world)
    (result,) = results(world, world.channel)
    assert "Ada wins by forfeit" in result.text and posts(world, news) == []
    assert (await card.click("Result")).is_private


async def test_or_else_in_the_servers_channel(world):
    manager, news = await with_posts(world)
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/*", status=403, code=50001, times=2
    )
    await timed_out(world)
    assert (len(results(world, world.channel)), len(results(world, news))) == (0, 1)
    assert "⚠️" not in (await world.command(manager, "setup")).text


async def test_with_no_channel_chosen_its_result_waits_for_a_player(world):
    card = await timed_out(world)
    assert results(world, world.channel) == []
    await with_posts(world)
    await catch_up(world, 120)
    assert results(world, world.channel) == []
    assert not (await card.click("Result")).is_private


async def test_a_duel_finished_in_chat_is_not_announced_again(world):
    await with_posts(world)
    card = await accepted(world)
    for player in (world.ada, world.ben):
        await finish_duel(world, card, player, 700)
    await catch_up(world)
    assert len(results(world, world.channel)) == 1


async def test_posts_speak_the_servers_choice_or_else_its_locale(world, monkeypatch):
    for code, play in (("de", "Spielen"), ("fr", "Jouer")):
        catalogue = Catalog(code, fuzzy=False)
        catalogue.add("Play", play)
        monkeypatch.setitem(languages(), code, Language.of_catalogue(catalogue))
    manager, news = await with_posts(world)

    async def next_button():
        await rank(world, "daily", world.ada, 700)
        await next_morning(world)
        return next(iter(posts(world, news)[-1].screen.buttons))

    card = await (await world.command(manager, "setup")).click("Language")
    await card.pick("Français")
    assert await next_button() == "Jouer"
    duel = await accepted(world)
    assert list(duel.screen.buttons) == ["Jouer"]
    await card.pick("as in Discord")
    assert await next_button() == "Play"
    world.env.backend.edit_guild(world.server.id, {"preferred_locale": "de"})
    assert await next_button() == "Spielen"


async def test_no_job_reads_through_a_table_to_find_that_nothing_is_due(world, monkeypatch):
    services, time, asked = world.env.bot.services, await now(world), {}
    database = world.env.bot.database

    def noting(read):
        def noted(sql, *arguments):
            asked[sql] = arguments
            return read(sql, *arguments)

        return noted

    for read in ("fetch", "scan"):
        monkeypatch.setattr(database, read, noting(getattr(database, read)))
    await services.scheduler.tick(time)
    steps = {
        row["detail"]
        for sql, arguments in asked.items()
        for row in await world.database.fetch(f"EXPLAIN QUERY PLAN {sql}", *arguments)
    }
    # Each of these indexes holds only what is open or due, and `meta` has few rows.
    small = {"duels_outdated", "duels_by_deadline", "races_open", "races_with_token", "meta"}
    assert {step.split()[-1] for step in steps if step.startswith("SCAN")} == small
    assert any("announcements" in step and "due_at<" in step for step in steps)
