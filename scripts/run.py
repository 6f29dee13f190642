"""Run a command in the clone's own environment, .venv, after setting up whatever is missing.

    python3 scripts/run.py onoma --help
    python3 scripts/run.py pytest

`onoma` gets a plain install. Any other command also gets the extras and the development tools.
The install is editable, and the kernel is compiled again when its source has changed.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def set_up(*, everything: bool) -> None:
    import tomllib  # Imported here, so that an older Python gets the message in main.

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    if not any(PROGRAMS.glob("pip*")):
        step("Making .venv", [sys.executable, "-m", "venv", str(VENV)])
    install("the dependencies", project["dependencies"])

    kernel = [ROOT / "setup.py", *sorted((ROOT / "src/onoma/_kernel").rglob("*.p[xy][dx]"))]
    kernel += sorted((ROOT / "src/onoma/_kernel").rglob("*.h"))
    sources = [project["scripts"], project["entry-points"], *map(Path.read_bytes, kernel)]
    install("Onoma and compiling its kernel", ["--no-deps", "--editable", str(ROOT)], sources)

    if everything:
        groups = project["optional-dependencies"] | settings["dependency-groups"]
        del groups["all"]
        wanted = sorted({requirement for group in groups.values() for requirement in group})
        # Most of their modules are never imported, so compiling them all would be wasted.
        install("the extras and development tools", ["--no-compile", *wanted])


def install(what: str, arguments: list, sources: object = None) -> None:
    """Run pip, unless its last run for this purpose had the same arguments and sources."""
    stamp = VENV / f"{what.replace(' ', '-')}.stamp"
    digest = hashlib.sha256(repr((arguments, sources)).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    step(f"Installing {what}", [*pip, "install", *arguments])
    stamp.write_text(digest)


def step(title: str, command: list) -> None:
    print(f"{title}...", file=sys.stderr, flush=True)
    # Standard input and output are kept for the user's command.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"error: this step failed, for the reason above: {title}.")


def main() -> None:
    command = sys.argv[1:]
    if not command or command[0].startswith("-"):
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"error: Onoma needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        set_up(everything=command[0] != "onoma")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    try:
        if os.name == "nt":
            sys.exit(subprocess.call([shutil.which(command[0]) or command[0], *command[1:]]))
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"error: cannot run {command[0]}: {error.strerror}.")


if __name__ == "__main__":
    main()
