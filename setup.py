"""Builds the C core. Everything else about the package is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

NATIVE = Path("app/ciphergauge/native")

# No flag names a processor: the vector kernels ask for their own instructions, and are chosen at run time.
GNU_FLAGS = ["-O3", "-std=c11", "-fvisibility=hidden", "-g0"]
FLAGS = {
    "unix": GNU_FLAGS,
    # MinGW spills vectors to a stack that it does not align (GCC bug 54412).
    "mingw32": [*GNU_FLAGS, "-Wa,-muse-unaligned-vector-move"],
}


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        for extension in self.extensions:
            extension.extra_compile_args = FLAGS.get(self.compiler.compiler_type, [])
        super().build_extensions()


setup(
    ext_modules=[
        Extension(
            "ciphergauge.native._core",
            sources=sorted(path.as_posix() for path in NATIVE.glob("*.c")),
            depends=sorted(path.as_posix() for path in NATIVE.glob("*.h")),
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
