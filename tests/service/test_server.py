import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin

import httpx2
import pytest

from onoma.cli import main
from onoma.model import Model
from onoma.service import create_app, limits

ORIGIN = {"Origin": "http://127.0.0.1:3333"}


def test_a_body_over_the_limit_is_refused_before_it_is_sent(url):
    connection = HTTPConnection(url.removeprefix("http://"), timeout=20)
    connection.request("POST", "/v1/annotate", headers={"Content-Length": limits.MAX_BODY + 1})
    answer = connection.getresponse()
    assert answer.status == 413
    assert b"10 MB" in answer.read()
    connection.close()


def test_a_body_of_undeclared_length_has_the_same_limit(client):
    chunks = (b" " * 2**20 for _ in range(11))
    assert client.post("/v1/annotate", content=chunks).status_code == 413


def test_long_work_does_not_hold_up_other_requests(models, serving, monkeypatch):
    started, release = threading.Semaphore(0), threading.Event()
    annotate = Model.annotate

    def held(self, text, **options):
        if len(text) > limits.LONG_BODY:
            started.release()
            release.wait()
        return annotate(self, text, **options)

    monkeypatch.setattr(Model, "annotate", held)
    # More than the forty threads that the server has.
    crowd = 50
    long = {"text": "BRCA1" + " " * limits.LONG_BODY}
    with (
        serving(create_app(models["genes"])) as url,
        httpx2.Client(base_url=url, timeout=30, trust_env=False) as http,
        ThreadPoolExecutor(crowd) as pool,
    ):
        waiting = [pool.submit(http.post, "/v1/annotate", json=long) for _ in range(crowd)]
        try:
            assert all(started.acquire(timeout=30) for _ in range(limits.LONG_TURNS))
            assert http.get("/health").is_success
            assert http.get("/v1/lookup?term=BRCA1").json()["matches"]
            assert http.post("/v1/annotate", json={"text": "BRCA1"}).is_success
            assert not started.acquire(blocking=False)
        finally:
            release.set()
        assert all(future.result().is_success for future in waiting)


@pytest.mark.parametrize(
    ("path", "shared"),
    [
        ("/reconcile", True),
        ("/reconcile?queries=broken", True),
        ("/reconcile/suggest/entity?prefix=B", True),
        ("/reconciled", False),
        ("/v1/lookup?term=a", False),
        ("/gilda/models", False),
        ("/", False),
    ],
)
def test_only_reconciliation_is_open_to_other_sites(client, path, shared):
    headers = client.get(path, headers=ORIGIN).headers
    assert headers.get("Access-Control-Allow-Origin") == ("*" if shared else None)
    assert ("frame-ancestors" not in headers["Content-Security-Policy"]) == shared
    preflight = client.options(path, headers=ORIGIN | {"Access-Control-Request-Method": "POST"})
    assert preflight.is_success == shared


def test_a_local_server_answers_only_to_local_or_allowed_names(models, serving):
    with serving(create_app(models["genes"]), allowed_hosts=["onoma.test"]) as url:
        statuses = [
            httpx2.get(f"{url}/health", headers={"Host": host}, trust_env=False).status_code
            for host in ("localhost:1", "onoma.test", "other.test")
        ]
    assert statuses == [200, 200, 400]


@contextmanager
def command(*options):
    """Runs `onoma serve`, and gives a client of it and the first lines that it printed."""
    start = [sys.executable, "-c", "from onoma.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen([*start, *options], stderr=subprocess.PIPE, text=True) as server:
        try:
            banner = server.stderr.readline() + server.stderr.readline()
            url = re.search(r" at (http://127.0.0.1:\d+)\n", banner)[1]
            with httpx2.Client(base_url=url, timeout=30, trust_env=False) as http:
                yield http, banner
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


def test_the_command_serves_on_loopback_and_stops_quietly(models, tmp_path):
    (tmp_path / "mine.csv").write_text("name,id\nthe big C,DOID:162\nguardian,NCBIGene:7157\n")
    both = ["-m", models["genes"].path, "-m", models["ills"].path]
    with command(*both, "--overrides", tmp_path / "mine.csv") as (http, banner):
        answer = http.get("/v1/lookup?term=the+big+C&model=ills")
        # As INDRA's client makes the address.
        ground = urljoin(re.search(r"Gilda: (\S+)", banner)[1], "ground")
        assert http.post(ground, json={"text": "BRCA1"}).json()[0]["term"]["id"] == "672"
    assert banner.startswith("Serving genes, ills at")
    assert answer.json()["matches"][0]["id"] == "DOID:162"


def test_the_command_keeps_its_answers_when_a_models_file_is_written_over(models, tmp_path):
    served = shutil.copy(models["genes"].path, tmp_path)
    with command("-m", served) as (http, _):
        for content in models["ills"].path.read_bytes(), b"":
            Path(served).write_bytes(content)
            assert http.get("/v1/lookup?term=BRCA1").json()["matches"][0]["id"] == "NCBIGene:672"
        (info,) = http.get("/v1/models").json()["models"]
    assert (info["name"], info["fingerprint"]) == ("genes", models["genes"].fingerprint)


def test_a_taken_port_gets_a_message(models, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as stop:
        main(["serve", "-m", str(models["genes"].path), "--port", str(taken.getsockname()[1])])
    assert stop.value.code == 1
    assert "another --port" in capsys.readouterr().err


def test_without_the_extra_the_command_says_what_to_install():
    script = (
        "import sys; sys.modules['fastapi'] = None; from onoma.cli import main; main(['serve'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert "pip install '.[serve]'" in done.stderr
