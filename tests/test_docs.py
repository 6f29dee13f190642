"""The manual's examples run, its links lead somewhere, and its reference is the code's."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import reference_page

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```$(?P<gap>\s*)", re.M | re.S)
RUNNABLE = ("bash", "python")


def read(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """Each runnable block with its line, and the `text` block right after it, if any."""
    text = read(page)
    blocks = {block.start(): block for block in BLOCK.finditer(text)}
    for start, block in blocks.items():
        if block["language"] in RUNNABLE:
            after = blocks.get(block.end())
            shown = after["code"] if after and after["language"] == "text" else ""
            yield block["language"], block["code"], text.count("\n", 0, start) + 1, shown


def words(output):
    """Scores are left out, since they move whenever the shipped weights are rebuilt."""
    return re.findall(r"\w+", re.sub(r"\d+\.\d+", "", output))


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda p: p.name)
def test_a_pages_examples_run_and_print_what_it_shows(page, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    names = {"__name__": "example"}
    for language, code, line, shown in examples(page):
        place = f"{page.name}, line {line}"
        if language == "python":
            exec(compile("\n" * line + code, page, "exec"), names)
        else:
            shell = ["bash", "-euo", "pipefail", "-c", code]
            status = subprocess.call(shell, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT)
            assert status == 0, place
        output = capfd.readouterr().out
        # A page may leave parts out, and a terminal's table has the words of a pipe's rows.
        remaining = iter(words(output))
        assert all(word in remaining for word in words(shown)), f"{place} printed:\n{output}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r"\]\(([^)\s]+)\)", BLOCK.sub("", read(page))):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {path for path, _ in links(README)}


def test_ci_runs_the_readmes_two_commands():
    commands = re.findall(r"^python3 scripts/run\.py .*", read(README), re.M)
    assert len(commands) == 2
    assert all(command in read(ROOT / ".ci/run") for command in commands)


def test_the_reference_is_current():
    assert read(reference_page.PAGE) == reference_page.page(), "run: python scripts/record.py"
