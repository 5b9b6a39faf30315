import argparse
import asyncio
import gc
import inspect
import platform

import psutil

from benchmarks import clicks, coach, daily, drawing, load, storage

SPEED = {
    "clicks": clicks.cpu_per_click,
    "drawing": drawing.against_discord_games,
    "long-game": storage.long_game,
    "load": load.crowd_and_memory,
    "leaderboard": load.huge_leaderboard,
}
OTHERS = {
    "daily": daily.balance,
    "coach": coach.costs,
    "accuracy": coach.accuracy,
    "strength": coach.strength,
}


def main():
    known = SPEED | OTHERS
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(known)}. Default: the first five")
    names = parser.parse_args().names or SPEED
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is called {', '.join(unknown)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {psutil.cpu_count()} CPUs")
    # The loopback Discord runs in this process, and its pauses would count against the bot.
    gc.set_threshold(50_000, 50, 50)
    for name in names:
        print(f"\n{name}", flush=True)
        if inspect.iscoroutine(running := known[name]()):
            asyncio.run(running)


if __name__ == "__main__":
    main()
