"""One file of each stored format, made from the examples, and the answers that each gives."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from invented_corpus import World

import onoma
from onoma.matching import METHODS
from onoma.matching.decisions import Override
from onoma.rules.rule import KINDS
from onoma.rules.rule_file import write_rules
from onoma.training import fit_model
from onoma.training.examples import gather

ROOT = Path(__file__).parent.parent
STORED = ROOT / "tests" / "stored"
EXAMPLES = ROOT / "examples"

TERMS = ["IL2", "il-2", "Interleukin-3", "p21", "7157", "tumour necrosis factor", "zebra"]
TEXTS = [
    "IL-2 and TNF-alpha drive the growth of T cells.",
    "p53 induces p21, and growth is arrested.",
    "Secretion of interleukin 3 (IL-3) was highest on the second day.",
    "The cat was met at the door.",
]
# Each of the first five rules brings one of RULE_TERMS to a name in conditions.tsv.
RULES = [
    onoma.Rule("ae", "ai"),
    onoma.Rule("growth", "tumor", kind="word"),
    onoma.Rule("ation", "", kind="ending"),
    onoma.Rule("k", "ch", kind="spelling"),
    onoma.Rule("()", kind="brackets"),
    onoma.Rule(kind="order"),
    onoma.Rule(" ,-", kind="marks"),
]
RULE_TERMS = [
    "Braen tumor",
    "Brain growth",
    "Skin ulceration",
    "Stomak ulcer",
    "Brain (left) tumor",
]
# Doubtful mentions are recorded too, since their scores move the most.
LOW_THRESHOLD = 0.05
JOINED = "joined-and-taught"
RUN = ["annotate", "-m", "best.onoma", "citations", "-o", "run", "--threads", "1"]


def make(folder: Path) -> None:
    folder.mkdir(parents=True)
    genes = onoma.build(EXAMPLES / "training-genes.tsv")
    answers: dict[str, Any] = {"models": {}}
    for method in METHODS:
        path = folder / f"{method}.onoma"
        onoma.train(genes, EXAMPLES / "training.pubtator", method=method).save(path)
        answers["models"][method] = answers_of(onoma.load(path), TERMS, TEXTS)

    assert {rule.kind for rule in RULES} == set(KINDS), "the rule file needs each kind of rule"
    write_rules(RULES, folder / "conditions.rules")
    shutil.copy(EXAMPLES / "conditions.tsv", folder)
    ruled = onoma.build(folder / "conditions.tsv", rules=folder / "conditions.rules")
    answers["rules"] = [[rule.kind, rule.old, rule.new] for rule in ruled.rules]
    answers["rule_lookups"] = found_by_rules(ruled, RULE_TERMS)

    answers["run"] = {"command": RUN, "current": _make_run(folder)}
    (folder / "answers.json").write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")


def make_generated(folder: Path) -> None:
    """The examples are too few to grow a tree. These models use every kind of learned weight."""
    folder.mkdir(parents=True)
    answers, worlds = {}, []
    for name in ("genes", "conditions"):
        world = World(genes=name == "genes")
        worlds.append(world)
        path = folder / f"{name}.onoma"
        onoma.train(onoma.build(world.concepts), world.documents(400)).save(path)
        texts = [document.text for document in world.documents(60)]
        answers[name] = answers_of(
            onoma.load(path), world.terms(80), texts, threshold=LOW_THRESHOLD
        )
    joined = onoma.join(
        _taught(folder / f"{n}.onoma", w) for n, w in zip(answers, worlds, strict=True)
    )
    joined.save(path := folder / f"{JOINED}.onoma")
    texts = [document.text for world in worlds for document in world.documents(30)]
    terms = [term for world in worlds for term in world.terms(20)]
    answers[JOINED] = answers_of(onoma.load(path), terms, texts, threshold=LOW_THRESHOLD)
    recorded = json.dumps({"models": answers}, indent=1)
    (folder / "answers.json").write_text(recorded + "\n", encoding="utf-8")


def _taught(path: Path, world: World) -> onoma.Model:
    """With lessons, from decisions against every third name that it finds."""
    model, documents = (
        onoma.load(path),
        [onoma.Document(d.id, d.text) for d in world.documents(200)],
    )
    pairs = sorted(
        {(m.text, m.id) for found in model.annotate_many(documents) for m in found.mentions}
    )
    decisions = [Override(name, id, force=n % 3 > 0) for n, (name, id) in enumerate(pairs)]
    data = gather(model, documents, needs_labels=False)
    return fit_model(model, data, decisions=decisions, resume=True)


def answers_of(
    model: onoma.Model, terms: list[str], texts: list[str], threshold: float | None = None
) -> dict[str, Any]:
    """Each term's matches and each text's mentions, with their scores."""
    return {
        "lookups": {
            term: {match.id: round(match.score, 3) for match in model.lookup(term)}
            for term in terms
        },
        "mentions": {
            text: {f"{m.start}-{m.end} {m.id}": round(m.score, 3) for m in found.mentions}
            for text, found in zip(
                texts, model.annotate_many(texts, threshold=threshold), strict=True
            )
        },
    }


def found_by_rules(model: onoma.Model, terms: list[str]) -> dict[str, list[str]]:
    lookups = zip(terms, model.lookup_many(terms, fuzzy=False), strict=True)
    return {term: [m.id for m in matches if m.via == "rules"] for term, matches in lookups}


def _make_run(folder: Path) -> list[Any]:
    (folder / "citations").mkdir()
    for path in EXAMPLES.glob("citations-*.xml"):
        shutil.copy(path, folder / "citations")
    _onoma(folder, *RUN)
    # The ledger notes where and when its inputs were found, which no other machine shares.
    with closing(sqlite3.connect(folder / "run/.onoma-run/ledger.sqlite")) as ledger:
        for (source,) in ledger.execute("SELECT source FROM done").fetchall():
            plain = b"/citations/" + Path(source.decode()).name.encode()
            ledger.execute("UPDATE done SET source=?, modified=0 WHERE source=?", (plain, source))
        ledger.commit()
        ledger.execute("VACUUM")
    return [json.loads(line) for line in _onoma(folder, "current", "run").splitlines()]


def _onoma(folder: Path, *arguments: str) -> bytes:
    command = [sys.executable, "-c", "from onoma.cli import main; main()", *arguments]
    return subprocess.check_output(command, cwd=folder)
