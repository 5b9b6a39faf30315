"""Watching, slowing or cutting short a process's system calls. Each is a `within` for a bot."""

import shutil

from tests.rig.programs import skip_without


def _strace(calls, log, *options):
    program = shutil.which("strace") or skip_without("strace")
    # With -D the bot itself is the process that was started, and gets the signals.
    return (program, "-Dfqqy", "--signal=none", f"--trace={calls}", f"--output={log}", *options)


def slow_syncs(log, seconds):
    delay = f"--inject=fsync,fdatasync:delay_exit={round(seconds * 1e6)}"
    return _strace("fsync,fdatasync", log, "--seccomp-bpf", delay)


def syncs_in(log):
    """Those of the database's log of recent writes."""
    return log.read_text().count("-wal>")


def killed_at(calls, number, log):
    """Killed just before it makes one of these calls for the given time, counted from 1."""
    return _strace(calls, log, f"--inject={calls}:signal=KILL:when={number}")
