"""The bot, printing which of its SQLite connections write and which checkpoint."""

import itertools
import re
import sqlite3
import sys

from bot.cli import main

if __name__ == "__main__":
    connect, numbers = sqlite3.connect, itertools.count()

    def traced(*arguments, **options):
        connection, number = connect(*arguments, **options), next(numbers)

        def note(sql):
            if found := re.search(r"UPDATE games|wal_checkpoint|wal_autocheckpoint = [1-9]", sql):
                print(f"connection {number}: {found[0]}", flush=True)

        connection.set_trace_callback(note)
        return connection

    sqlite3.connect = traced
    sys.exit(main())
