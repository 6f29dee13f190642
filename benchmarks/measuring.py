"""Clocks, peak memory, the command line and the printed table of the speed and scale benchmarks."""

import argparse
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import psutil
from data_folder import add_arguments, parse_checked

ONOMA = (sys.executable, "-c", "from onoma.cli import main; main()")
MEGABYTE = 10**6
Row = Sequence[str]

# A process's peak memory starts from its parent's, so a small go-between starts the command.
_GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, peak)
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: float


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def run(*command: object) -> Usage:
    """What a command takes from its start to its exit, in a process of its own."""
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _GO_BETWEEN, *map(str, command)],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"a measured command failed:\n{done.stderr}")
    return Usage(*map(float, done.stdout.split()))


def duration(value: float) -> str:
    unit, size = ("s", 1) if value >= 0.1 else ("ms", 1e-3) if value >= 1e-3 else ("µs", 1e-6)
    return f"{rounded(value / size)} {unit}"


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:,.0f} MB"


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def hardware() -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return (
        f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 10**9:.0f} GB; "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def print_table(header: Sequence[str], rows: Iterable[Row]) -> None:
    """Print Markdown, each row as soon as it is measured."""
    print("|", " | ".join(header), "|")
    print("|---" * len(header) + "|", flush=True)
    for cells in rows:
        print("|", " | ".join(cells), "|", flush=True)


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all")
    add_arguments(parser)
    return parser


def parse(parser: argparse.ArgumentParser, parts: Sequence[str]) -> argparse.Namespace:
    arguments = parse_checked(parser)
    if unknown := sorted(set(arguments.parts) - set(parts)):
        parser.error(f"no part is called {unknown[0]}. Choose from: {', '.join(parts)}")
    arguments.parts = [part for part in parts if part in (arguments.parts or parts)]
    return arguments
