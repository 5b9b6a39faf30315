"""Measuring and printing."""

import operator

MB = 1e6
_COMPARISONS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


def show(measure, value, unit="", **target):
    """Print a figure. A target is one of at_most, at_least and under."""
    line = f"  {measure:<62}{value:>10,.{0 if isinstance(value, int) else 2}f} {unit:<3}"
    for name, limit in target.items():
        words = name.replace("_", " ")
        line += f" {'met' if _COMPARISONS[words](value, limit) else 'MISSED'}: {words} {limit}"
    print(line, flush=True)


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system
