import argparse
import asyncio
import gc
import importlib
import inspect
import pkgutil
import platform

import psutil

import benchmarks


def listed(kind):
    """The benchmarks, by name, that this folder's modules list in a dictionary called `kind`."""
    found = {}
    for module in pkgutil.iter_modules(benchmarks.__path__):
        found |= getattr(importlib.import_module(f"benchmarks.{module.name}"), kind, {})
    return found


def main():
    speed = listed("SPEED")
    known = speed | listed("ON_REQUEST")
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    choices = f"of {', '.join(known)}. Default: {', '.join(speed)}"
    parser.add_argument("names", nargs="*", help=choices)
    names = parser.parse_args().names or speed
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is called {', '.join(unknown)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {psutil.cpu_count()} CPUs")
    # The loopback Discord runs in this process, and its pauses would count against the bot.
    gc.set_threshold(50_000, 50, 50)
    for name in names:
        print(f"\n{name}", flush=True)
        # Otherwise what the last benchmark left is collected in the middle of this one.
        gc.collect()
        if inspect.iscoroutine(running := known[name]()):
            asyncio.run(running)


if __name__ == "__main__":
    main()
