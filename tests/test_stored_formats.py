"""Files that a release wrote still open, and give the answers that they gave then."""

import json
import shutil

import pytest
from small_world import pubmed, run  # noqa: F401
from stored_formats import STORED, answers_of, found_by_rules

import onoma
from onoma.matching import METHODS

RELEASES = sorted(path.parent for path in STORED.glob("*/answers.json"))
MODELS = [path for release in RELEASES for path in sorted(release.glob("*.onoma"))]
# An older model is indexed again on opening, which may move its scores a little.
SCORE_DRIFT = 0.02

pytestmark = pytest.mark.filterwarnings("ignore:.*index from an older Onoma")


def answers(release):
    return json.loads((release / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    """A copy of one release's files, in the folder where `run` works."""
    return shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)


def test_this_version_has_a_stored_model_of_every_method():
    stored = {path.stem for path in (STORED / onoma.__version__).glob("*.onoma")}
    assert stored == set(METHODS), "raise the version, and run: python scripts/record.py"


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_model_gives_its_recorded_answers(path):
    expected = answers(path.parent)["models"][path.stem]
    model = onoma.load(path)
    found = answers_of(model, list(expected["lookups"]), list(expected["mentions"]))
    assert model.info["method"] == path.stem
    for kind, cases in expected.items():
        assert any(cases.values())
        for given, scores in cases.items():
            assert found[kind][given] == pytest.approx(scores, abs=SCORE_DRIFT), given


def test_a_rule_file_gives_its_recorded_rules_and_matches(release):
    expected = answers(release)
    model = onoma.build(release / "conditions.tsv", rules=release / "conditions.rules")
    assert [[rule.kind, rule.old, rule.new] for rule in model.rules] == expected["rules"]
    assert all(expected["rule_lookups"].values())
    assert found_by_rules(model, list(expected["rule_lookups"])) == expected["rule_lookups"]


def test_a_run_folder_gives_its_recorded_current_records(release, run):  # noqa: F811
    expected = answers(release)["run"]["current"]
    assert any(record["mentions"] for record in expected)
    assert run("current", "run").records == expected


def test_a_run_folder_is_resumed_without_redoing_its_files(release, run):  # noqa: F811
    recorded = answers(release)["run"]
    finished = {path: path.stat().st_mtime_ns for path in (release / "run").glob("*.jsonl")}
    (release / "citations/citations-0003.xml").write_bytes(pubmed([(900, "IL-2 rose.")]))

    resumed = run(*recorded["command"])

    assert resumed.status == 0, resumed.err
    assert finished == {path: path.stat().st_mtime_ns for path in finished}
    *earlier, added = run("current", "run").records
    assert (earlier, added["id"]) == (recorded["current"], "900")
