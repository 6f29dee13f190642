"""Build the kernel with AddressSanitizer in a copy of the source, and fuzz it with atheris."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ("dictionaries", "documents", "lists", "models", "scanner")
SANITIZE = "-fsanitize=address,fuzzer-no-link"
# Every input is small, so one that takes this many seconds is a hang.
HANG = 30


def build(work: Path) -> None:
    """Copies keep their times, so a second run compiles only what has changed."""
    built = shutil.ignore_patterns("*.so", "*.c", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "src", work / "src", ignore=built, dirs_exist_ok=True)
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy2(ROOT / name, work)
    compiler = {"CC": "clang", "LDSHARED": "clang -shared", "CFLAGS": f"{SANITIZE} -fwrapv -w"}
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(command, cwd=work, env=os.environ | compiler, check=True)


def fuzz(work: Path, target: str, seconds: int) -> bool:
    """Print what came of one target, and say whether it was clean."""
    folder = work / target
    folder.mkdir(exist_ok=True)
    variables = {
        "LD_PRELOAD": str(Path(atheris.path()) / "asan_with_fuzzer.so"),
        "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=64",
        # Python's own pools would hide the ends of small objects from the sanitizer.
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(work / "src"),
    }
    options = [f"-max_total_time={seconds}", f"-timeout={HANG}", "-print_final_stats=1"]
    command = [sys.executable, ROOT / "fuzz" / "targets.py", target, *options, "-max_len=8192"]
    log = folder / "log.txt"
    with log.open("wb") as output:
        done = subprocess.run(
            command, cwd=folder, env=os.environ | variables, stdout=output, stderr=output
        )
    counted = re.search(rb"number_of_executed_units: (\d+)", log.read_bytes())
    clean = done.returncode == 0 and counted is not None
    verdict = "no crash or hang" if clean else f"FAILED, see {log}"
    print(f"{target}: {int(counted[1]) if counted else 0:,} runs, {verdict}", flush=True)
    return clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the copy, the inputs and the logs")
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target (default: 60)")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    if work == ROOT or arguments.seconds < 1:
        parser.error("give a folder other than the checkout, and at least one second")
    if not shutil.which("clang"):
        parser.error("clang is needed, since libFuzzer cannot follow code that gcc compiled")
    build(work)
    results = [fuzz(work, target, arguments.seconds) for target in arguments.target or TARGETS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
