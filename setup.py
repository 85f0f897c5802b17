"""Builds the C core. Everything else about the package is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import Extension, setup

NATIVE = Path("app/ciphergauge/native")

setup(
    ext_modules=[
        Extension(
            "ciphergauge.native._core",
            sources=sorted(path.as_posix() for path in NATIVE.glob("*.c")),
            depends=sorted(path.as_posix() for path in NATIVE.glob("*.h")),
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-std=c11", "-fvisibility=hidden", "-g0"],
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
