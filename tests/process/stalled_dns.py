"""The bot, on a network whose name server never answers."""

import socket
import sys
import threading

from bot.cli import main


def look_up(*_):
    print("Looking up a name", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    socket.getaddrinfo = look_up
    sys.exit(main())
