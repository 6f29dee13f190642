import os
import re
import signal
import subprocess
import sys
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_world import SENTENCE, start

import onoma
from onoma.cli import _MODULES, console


def on_terminal(*arguments):
    """What a terminal receives from the command, and the command's exit status."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "160"}
    received = b""
    with start(*arguments, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        try:
            while chunk := os.read(ours, 4096):
                received += chunk
        except OSError:
            pass  # Linux ends a terminal's output with an error.
        os.close(ours)
    return received.decode(), process.returncode


@given(st.text(st.characters()))
def test_printable_text_is_one_line_that_can_be_encoded(text):
    shown = console.printable(text)
    assert len(shown.splitlines()) <= 1
    assert not re.search(rb"[\x00-\x1f\x7f]", shown.encode())


def test_letters_and_symbols_are_printed_as_they_are():
    assert console.printable("TNF-α ≥ 5 µg [sic]") == "TNF-α ≥ 5 µg [sic]"


@pytest.mark.parametrize("command", _MODULES)
def test_every_command_is_listed_and_has_help(run, command):
    assert re.search(rf"^  {command} ", run("--help").out, re.MULTILINE)
    done = run(command, "--help")
    assert done.status == 0
    assert f"onoma {command}" in done.out


def test_the_version_is_shown(run):
    assert run("--version").out == f"onoma {onoma.__version__}\n"


def test_a_warning_is_shown_as_a_notice(capsys):
    with console.session():
        warnings.simplefilter("always")
        warnings.warn("the index was rebuilt", stacklevel=1)
    assert capsys.readouterr() == ("", "notice: the index was rebuilt\n")


@pytest.mark.posix
def test_closed_standard_streams_are_treated_as_empty(run, genes, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin", None)
        patch.setattr("sys.stdout", None)
        assert run("lookup", "-m", genes).status == 0


def test_a_terminal_gets_a_table_in_which_names_stay_text(diseases):
    shown, status = on_terminal("lookup", "-m", diseases, "odd fever")
    assert status == 0
    assert "───" in shown
    assert r"[bold]odd\x1b[2J <b>fever</b>" in shown
    assert "\x1b[2J" not in shown


def test_other_formats_cannot_steer_a_terminal_either(diseases):
    shown, _ = on_terminal("lookup", "-m", diseases, "odd fever", "--format", "tsv")
    assert "odd fever\tLAB:1\t" in shown
    assert "\x1b" not in shown


def test_a_terminal_is_spared_binary_formats_and_never_waited_on(genes):
    shown, status = on_terminal("lookup", "-m", genes, "p53", "--format", "parquet")
    assert (status, "Name a file with -o" in shown) == (1, True)
    shown, status = on_terminal("annotate", "-m", genes)
    assert (status, "give files or --text" in shown) == (2, True)


def test_long_work_shows_progress_on_a_terminal(genes, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text(SENTENCE)
    shown, status = on_terminal("annotate", "-m", genes, tmp_path / "in", "-o", tmp_path / "out")
    assert status == 0
    assert "100%" in shown


def test_the_time_left_follows_the_mean_rate():
    assert console.time_left(60, 10, 900) == "about 1:30:00 left"
    assert console.time_left(60, 0, 900) == console.time_left(60, 10, 0) == ""


def test_a_reader_that_leaves_early_causes_no_complaint(genes, tmp_path):
    (tmp_path / "names.txt").write_text("p53\n" * 20_000)
    with start("lookup", "-m", genes, "-i", tmp_path / "names.txt") as process:
        assert process.stdout.readline().startswith("query\t")
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.posix
def test_an_interrupted_command_leaves_no_traceback_and_no_output(genes, tmp_path, number):
    arguments = "annotate", "-m", genes, "-o", tmp_path / "out.tsv"
    with start(*arguments, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the command is reading by the time this returns.
        process.stdin.write("text " * 100_000)
        process.stdin.flush()
        process.send_signal(number)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (128 + number, "")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [["lookup", "p53"], ["annotate", "--text", SENTENCE]])
def test_plain_use_imports_nothing_heavy(genes, command):
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from onoma.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, *command, "-m", genes], capture_output=True, text=True
    )
    assert done.returncode == 0
    heavy = {"lxml", "sklearn", "scipy", "pyarrow", "jinja2", "rich", "openpyxl", "lightgbm"}
    assert heavy.isdisjoint(done.stderr.split())
