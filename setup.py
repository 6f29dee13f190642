"""Compiles the kernel. All other metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNEL = Path("src/onoma/_kernel")
# One copy of Cython's memoryview support, instead of one a module, halves the build time.
SHARED = "onoma._kernel._cyutility"
# Fused multiply-adds would make scores differ between processors.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": True,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "show_performance_hints": False,
}
JOBS = min(os.cpu_count() or 1, 8)


class BuildKernel(build_ext):
    """Makes the C only when it is to be compiled, so that an sdist is quick and holds none."""

    def run(self) -> None:
        translated = cythonize(
            self.extensions,
            shared_utility_qualified_name=SHARED,
            compiler_directives=DIRECTIVES,
            nthreads=JOBS if sys.platform == "linux" else 0,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
        super().run()


setup(
    ext_modules=[
        Extension(".".join(p.with_suffix("").parts[1:]), [p.as_posix()], extra_compile_args=FLAGS)
        for p in [*sorted(KERNEL.rglob("*.pyx")), KERNEL / "_cyutility.c"]
    ],
    cmdclass={"build_ext": BuildKernel},
    options={"build_ext": {"parallel": JOBS}},
)
