"""Compiles the kernel. All other metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("src/onoma/_kernel")
# One copy of Cython's memoryview support, instead of one a module, halves the build time.
SHARED = "onoma._kernel._cyutility"
# Fused multiply-adds would make scores differ between processors.
FLAGS = [] if sys.platform == "win32" else ["-O2", "-g0", "-ffp-contract=off"]

extensions = [
    Extension(f"onoma._kernel.{path.stem}", [path.as_posix()], extra_compile_args=FLAGS)
    for path in sorted(KERNEL.glob("*.pyx"))
]
extensions.append(Extension(SHARED, [(KERNEL / "_cyutility.c").as_posix()], extra_compile_args=FLAGS))

setup(
    ext_modules=cythonize(
        extensions,
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": True,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
            "show_performance_hints": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
