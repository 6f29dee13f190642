import gzip
import json
import os
import shutil
import signal
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from small_world import SENTENCE, pubmed, start

from onoma.runs.ledger import open_ledger


def articles(file, count=3, title=SENTENCE):
    return pubmed((file * 10_000 + number, title) for number in range(count))


def outputs(folder="out"):
    """The bytes of each file that a user sees in a run folder."""
    files = (path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file())
    return {
        f.as_posix(): (folder / f).read_bytes() for f in files if not f.parts[0].startswith(".")
    }


@pytest.fixture
def annotate(run, genes):
    Path("in").mkdir()
    for file in 1, 2, 3:
        Path(f"in/{file}.xml.gz").write_bytes(gzip.compress(articles(file)))
    return lambda *more, model=genes: run("annotate", "in", "-o", "out", "-m", model, *more)


def test_each_input_gets_an_output_and_together_they_equal_one_stream(annotate, run, genes):
    Path("in/sub").mkdir()
    Path("in/sub/1.txt").write_text(SENTENCE)
    done = annotate()
    assert "10 mentions in 10 documents, from 4 files" in done.err
    names = ["1.xml.jsonl", "2.xml.jsonl", "3.xml.jsonl", "sub/1.txt.jsonl"]
    assert sorted(outputs()) == names
    streamed = run("annotate", "in", "-m", genes, "--format", "jsonl").out
    assert b"".join(outputs()[name] for name in names).decode() == streamed


def test_outputs_can_be_in_another_format_and_compressed(annotate):
    assert annotate("--format", "tsv", "--gzip").status == 0
    assert gzip.decompress(outputs()["2.xml.tsv.gz"]).startswith(b"document\tstart")


def test_a_second_run_does_only_what_is_new_changed_or_damaged(annotate):
    Path("in/4.xml").write_bytes(articles(4))
    annotate()
    before = outputs()
    untouched = Path("out/1.xml.jsonl").stat().st_ino
    os.utime("in/1.xml.gz", (1, 1))
    Path("out/2.xml.jsonl").write_text("{")
    Path("out/3.xml.jsonl").unlink()
    Path("in/4.xml").write_bytes(articles(4, count=5))
    Path("in/5.xml").write_bytes(articles(5))
    assert "17 documents, from 5 files (1 done by an earlier run)" in annotate().err
    assert Path("out/1.xml.jsonl").stat().st_ino == untouched
    assert all(outputs()[f"{n}.xml.jsonl"] == before[f"{n}.xml.jsonl"] for n in (1, 2, 3))


def test_a_run_resumes_after_its_inputs_and_model_have_moved(annotate, run, genes):
    annotate()
    shutil.move("in", "moved")
    shutil.copy(genes, "renamed.onoma")
    assert "(3 done by" in run("annotate", "moved", "-o", "out", "-m", "renamed.onoma").err


def test_another_file_of_the_same_name_does_not_replace_an_output(annotate, run, genes):
    annotate()
    before = outputs()
    Path("other").mkdir()
    Path("other/1.xml").write_bytes(articles(9))
    assert "made from a different file" in run("annotate", "other", "-o", "out", "-m", genes).err
    assert "both be written" in run("annotate", "in", "other", "-o", "new", "-m", genes).err
    assert outputs() == before


def test_other_models_and_settings_are_refused(annotate, diseases):
    annotate("--threshold", 0.3)
    before = outputs()
    for done, message in [
        (annotate("--threshold", 0.3, model=diseases), "another model"),
        (annotate("--threshold", 0.3, "--taxon", 9606), "other filters"),
        (annotate(), "--threshold 0.3"),
        (annotate("--threshold", 0.3, "--format", "tsv"), "--format jsonl"),
        (annotate("--threshold", 0.3, "--gzip"), "no --gzip"),
    ]:
        assert (done.status, message in done.err) == (1, True)
    assert outputs() == before


def test_folders_that_are_not_this_runs_are_refused(annotate, run, genes):
    assert "read as inputs" in run("annotate", "in", "-o", "in/out", "-m", genes).err
    Path("out").mkdir()
    Path("out/notes.txt").write_text("mine")
    assert "no corpus run made" in annotate().err
    assert list(Path("out").iterdir()) == [Path("out/notes.txt")]


def test_a_folder_that_is_busy_newer_or_damaged_is_refused(annotate):
    annotate()
    with open_ledger(Path("out")):
        assert "another Onoma command is using" in annotate().err
    ledger = Path("out/.onoma-run/ledger.sqlite")
    with closing(sqlite3.connect(ledger)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "a newer Onoma" in annotate().err
    ledger.write_bytes(b"not a database" * 100)
    assert "ledger is damaged" in annotate().err


def test_a_ledger_cannot_have_files_outside_its_folder_removed(annotate):
    annotate()
    with open_ledger(Path("out")) as ledger:
        ledger.begin(ledger.settings, [("../in/1.xml.gz", "anything")])
    assert "outside its folder" in annotate().err
    assert Path("in/1.xml.gz").exists()


def test_a_bad_file_stops_the_run_or_with_skip_bad_is_left_for_later(annotate):
    whole = Path("in/2.xml.gz").read_bytes()
    Path("in/2.xml.gz").write_bytes(whole[:-30])
    done = annotate()
    assert (done.status, f"error: {Path('in/2.xml.gz')}" in done.err) == (1, True)
    assert list(outputs()) == ["1.xml.jsonl"]
    done = annotate("--skip-bad")
    assert (done.status, f"skipped: {Path('in/2.xml.gz')}" in done.err) == (1, True)
    assert sorted(outputs()) == ["1.xml.jsonl", "3.xml.jsonl"]
    Path("in/2.xml.gz").write_bytes(whole)
    assert "9 documents, from 3 files (2 done" in annotate().err


def test_bad_records_are_listed_and_counted(annotate):
    Path("in/4.jsonl").write_text('{"text": "a"}\n{broken\n')
    done = annotate("--skip-bad")
    assert (done.status, f"skipped: {Path('in/4.jsonl')}, line 2" in done.err) == (0, True)
    assert "Skipped 1 bad record" in annotate().err


def large(file):
    """Big enough to be a task of its own for a worker."""
    return articles(file, count=200, title=SENTENCE + " " * 5_500 + ".")


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def once_read(pipe, process):
    """Open a named pipe when the process does. A plain open would hang if the process failed."""
    while process.poll() is None:
        with suppress(OSError):
            descriptor = os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
            os.set_blocking(descriptor, True)
            return os.fdopen(descriptor, "wb")
        time.sleep(0.02)
    pytest.fail(process.stderr.read())


@pytest.mark.parametrize(
    ("stop", "threads"),
    [("kill", 1), ("kill", 2), ("kill the parent", 2), ("interrupt", 1), ("interrupt", 2)],
)
@pytest.mark.posix
def test_a_stopped_run_resumes_with_no_record_lost_or_doubled(run, genes, stop, threads):
    Path("in").mkdir()
    for file in 1, 2, 4:
        Path(f"in/{file}.xml").write_bytes(large(file))
    # A pipe that never ends holds the run in the middle of a file, for as long as it takes.
    os.mkfifo("in/3.xml")
    arguments = "annotate", "in", "-m", genes, "--threads", threads
    with (
        start(*arguments, "-o", "out", start_new_session=True) as process,
        once_read("in/3.xml", process) as pipe,
    ):
        pipe.write(large(3)[:-5_000])
        pipe.flush()
        eventually(Path("out/1.xml.jsonl").exists)
        if stop == "kill the parent":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL if stop == "kill" else signal.SIGINT)
        if threads == 1:
            # Python may not see a signal until the read that it is waiting in returns.
            pipe.close()
        # Workers share these pipes, so this returns only when they have all ended too.
        _, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors
    if stop == "interrupt":
        assert (process.returncode, "The same command resumes" in errors) == (130, True)
    assert "3.xml.jsonl" not in outputs()

    Path("in/3.xml").unlink()
    Path("in/3.xml").write_bytes(large(3))
    assert "800 documents, from 4 files" in run(*arguments, "-o", "out").err
    run("annotate", "in", "-m", genes, "--threads", 1, "-o", "unbroken")
    assert outputs() == outputs("unbroken")
    assert [path.name for path in Path("out/.onoma-run").iterdir()] == ["ledger.sqlite"]


@pytest.mark.parametrize(("room", "named"), [(60_000, "4.xml.jsonl"), (2_000, "ledger")])
def test_a_run_that_cannot_write_resumes_when_there_is_room(annotate, genes, room, named):
    resource = pytest.importorskip("resource")
    Path("in/4.xml").write_bytes(articles(4, count=1_000))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start("annotate", "in", "-o", "out", "-m", genes, "--skip-bad", preexec_fn=limit) as full:
        _, errors = full.communicate()
    assert (full.returncode, errors.startswith("error: "), named in errors) == (1, True, True)
    assert "4.xml.jsonl" not in outputs()
    assert annotate().status == 0
    ids = [json.loads(line)["id"] for text in outputs().values() for line in text.splitlines()]
    assert len(ids) == len(set(ids)) == 1_009


def test_a_renamed_input_has_its_records_once(annotate, run):
    Path("in/a.txt").write_text(SENTENCE)
    annotate()
    Path("in/1.xml.gz").rename("in/9.xml.gz")
    Path("in/a.txt").rename("in/b.txt")
    assert "old outputs of 2 renamed input(s)" in annotate().err
    assert sorted(outputs()) == ["2.xml.jsonl", "3.xml.jsonl", "9.xml.jsonl", "b.txt.jsonl"]
    ids = [record["id"] for record in run("current", "out").records]
    assert (len(ids), ids[-1]) == (10, "b")


def test_a_removed_input_keeps_its_output_and_a_copy_is_told(annotate):
    annotate()
    Path("in/1.xml.gz").unlink()
    shutil.copy("in/2.xml.gz", "in/4.xml.gz")
    assert "1 input(s) are copies of others" in annotate().err
    assert len(outputs()) == 4


def test_a_file_that_is_reached_in_two_ways_has_one_output(run, genes):
    Path("in/sub").mkdir(parents=True)
    Path("in/sub/1.xml").write_bytes(articles(1))
    run("annotate", "in/sub", "-o", "out", "-m", genes)
    run("annotate", "in", "in/sub", "in/sub/1.xml", "-o", "out", "-m", genes)
    assert list(outputs()) == ["sub/1.xml.jsonl"]


def test_changed_brat_annotations_are_linked_again(annotate):
    Path("in/a.txt").write_text("BRCA1")
    Path("in/a.ann").write_text("")
    annotate("--spans")
    Path("in/a.ann").write_text("T1\tGene 0 5\tBRCA1\n")
    os.utime("out/a.txt.jsonl", (1, 1))
    annotate("--spans")
    assert b"NCBIGene:672" in outputs()["a.txt.jsonl"]


@pytest.mark.parametrize("threads", [1, 2])
def test_what_the_readers_pass_over_is_told_once(annotate, threads):
    for number in range(70):
        Path(f"in/{number}.nxml").write_text("<article><back><ref/></back></article>")
    told = annotate("--threads", threads).err
    assert (told.count("not read"), "entries of reference lists (70)" in told) == (1, True)
