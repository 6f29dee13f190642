"""Bring up to date the files that are made from the code.

    python scripts/record.py

It rewrites docs/reference.md, adds new public names to tests/public_surface.txt, and makes this
version's folders in tests/stored if there are none.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import public_surface
import reference_page
import stored_formats

import onoma


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--first-release",
        action="store_true",
        help="forget the recorded names and this version's stored files; only before any release",
    )
    afresh = parser.parse_args().first_release

    reference_page.PAGE.write_text(reference_page.page(), encoding="utf-8")
    names = public_surface.surface() | (set() if afresh else public_surface.recorded())
    public_surface.RECORD.write_text("".join(f"{n}\n" for n in sorted(names)), encoding="utf-8")
    for suffix, make in (("", stored_formats.make), ("-generated", stored_formats.make_generated)):
        folder = stored_formats.STORED / f"{onoma.__version__}{suffix}"
        if afresh or not folder.exists():
            with tempfile.TemporaryDirectory() as scratch:
                made = Path(scratch) / folder.name
                make(made)
                shutil.rmtree(folder, ignore_errors=True)
                shutil.copytree(made, folder)


if __name__ == "__main__":
    main()
