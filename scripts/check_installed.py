"""Try a plain install of Onoma from outside any clone. Run it with that install's Python."""

import importlib.util
import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path

import onoma

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = Path(sysconfig.get_path("scripts")) / "onoma"
EXTRAS = ("fastapi", "pandas", "polars", "pyarrow", "pyspark", "spacy", "uvicorn")

BUILD = ["build", EXAMPLES / "training-genes.tsv", "-o", "genes.onoma"]
TRAIN = ["train", "-m", "genes.onoma", EXAMPLES / "training.pubtator", "-o", "trained.onoma"]
# The arguments, the exit status, and some of what is printed.
CHECKS = [
    (["annotate", "--text", "Mutations in the BRCA1 gene raise the risk."], 0, "NCBIGene:672"),
    (["lookup", "-m", "diseases", "asthma"], 0, "DOID:2841"),
    (["lookup", "-i", EXAMPLES / "screen.csv", "-o", "screen.xlsx"], 0, "repaired"),
    (["annotate", EXAMPLES / "citations-0001.xml", "--format", "html"], 0, "<mark"),
    (BUILD, 0, "genes.onoma"),
    *(([*TRAIN, "--method", m], 0, "trained.onoma") for m in ("pattern", "maxent", "best")),
    (["evaluate", "-m", "trained.onoma", EXAMPLES / "held-out.pubtator"], 0, "F1"),
    (["serve"], 1, "pip install '.[serve]'"),
    (["lookup", "p53", "-o", "p53.parquet"], 1, "pip install '.[parquet]'"),
]


def main() -> None:
    assert not Path(onoma.__file__).is_relative_to(ROOT), "this is the clone, not an install"
    assert not [name for name in EXTRAS if importlib.util.find_spec(name)], "an extra is installed"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONOMA_CACHE"] = folder
        for arguments, status, expected in CHECKS:
            done = subprocess.run(
                [COMMAND, *arguments], cwd=folder, capture_output=True, encoding="utf-8"
            )
            output = done.stdout + done.stderr
            assert (done.returncode, expected in output) == (status, True), f"{arguments}\n{output}"
    print(f"Onoma {onoma.__version__} works as installed: {len(CHECKS)} commands.")


if __name__ == "__main__":
    main()
