"""Load the service from many clients at once: requests a second, latency, errors and memory.

    python benchmarks/load.py [--clients 32] [--seconds 60] [--model human-genes]

It starts `onoma serve` on a free loopback port, and stops it afterwards. Each client keeps one
connection and sends its next request as soon as the last is answered. The clients share the
machine with the server. The exit status is 1 if a request failed or memory grew.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

import psutil

import onoma

MIX = {"lookup": 50, "annotate": 30, "lookup batch": 5, "reconcile": 5, "gilda": 10}
SENTENCE = "We found that {} was raised in the cells of these patients, unlike {} in controls. "
# A sentence has about 90 characters, so this is the length of an abstract.
SENTENCES = 16
FLAT_GROWTH = 0.05
JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@contextmanager
def running_server(model: str) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-c", "from onoma.cli import main; main()", "serve"]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as stream:
            server = subprocess.Popen([*command, "-m", model, "--port", "0"], stderr=stream)
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:(\d+)\s", log.read_text())):
                if server.poll() is not None:
                    raise SystemExit(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield int(address[1]), psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def make_request(kind: str, names: list[str], rng: random.Random) -> tuple:
    """The arguments of `HTTPConnection.request`. Inputs vary, so a leaking cache would show."""
    if kind == "lookup":
        return "GET", "/v1/lookup?" + urlencode({"term": rng.choice(names).lower()})
    if kind == "annotate":
        text = "".join(SENTENCE.format(*rng.choices(names, k=2)) for _ in range(SENTENCES))
        return "POST", "/v1/annotate", json.dumps({"text": text}).encode(), JSON
    if kind == "lookup batch":
        body = json.dumps({"terms": rng.choices(names, k=100)})
        return "POST", "/v1/lookup/batch", body.encode(), JSON
    if kind == "reconcile":
        queries = {f"q{n}": {"query": rng.choice(names)} for n in range(10)}
        return "POST", "/reconcile", urlencode({"queries": json.dumps(queries)}).encode(), FORM
    return "POST", "/gilda/ground", json.dumps({"text": rng.choice(names)}).encode(), JSON


def client(seed: int, port: int, names: list[str], until: float) -> list[tuple[str, float, str]]:
    """The kind, the seconds and the error, if any, of each request."""
    rng = random.Random(seed)
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    log = []
    while time.perf_counter() < until:
        [kind] = rng.choices(list(MIX), list(MIX.values()))
        request = make_request(kind, names, rng)
        started = time.perf_counter()
        try:
            connection.request(*request)
            response = connection.getresponse()
            response.read()
            error = "" if response.status == 200 else f"status {response.status}"
        except (OSError, HTTPException) as failure:
            error = type(failure).__name__
            connection.close()
        log.append((kind, time.perf_counter() - started, error))
    connection.close()
    return log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--model", default="human-genes")
    options = parser.parse_args()
    names = [concept.name for concept in islice(onoma.load(options.model).concepts(), 50_000)]

    with (
        running_server(options.model) as (port, server),
        ThreadPoolExecutor(options.clients) as pool,
    ):
        started, busy = time.perf_counter(), sum(server.cpu_times()[:2])
        until = started + options.seconds
        clients = [pool.submit(client, n, port, names, until) for n in range(options.clients)]
        memory = []
        for quarter in range(1, 5):
            time.sleep(max(0, started + options.seconds * quarter / 4 - time.perf_counter()))
            memory.append(server.memory_info().rss / 2**20)
        log = [entry for future in clients for entry in future.result()]
        elapsed, busy = time.perf_counter() - started, sum(server.cpu_times()[:2]) - busy

    latencies = defaultdict(list)
    for kind, seconds, _ in log:
        latencies[kind].append(1000 * seconds)
        latencies["all"].append(1000 * seconds)
    print(f"{options.clients} clients, {elapsed:.0f} s, {options.model}\n")
    print("| Request | Count | Per second | Median, ms | p99, ms |\n|---|--:|--:|--:|--:|")
    for kind in (*MIX, "all"):
        if times := sorted(latencies[kind]):
            print(
                f"| {kind} | {len(times):,} | {len(times) / elapsed:,.0f} "
                f"| {statistics.median(times):.1f} | {times[int(0.99 * len(times))]:.1f} |"
            )
    errors = Counter(error for _, _, error in log if error)
    # In the first quarter, threads start and the model's pages are read in.
    growth = memory[-1] / memory[0] - 1
    print(f"\nServer CPU time a request: {1000 * busy / len(log):.2f} ms")
    print(f"Errors: {dict(errors) or 0}")
    print(
        f"Memory after each quarter, MB: {', '.join(f'{mb:.0f}' for mb in memory)} ({growth:+.1%})"
    )
    sys.exit(1 if errors or growth > FLAT_GROWTH else 0)


if __name__ == "__main__":
    main()
