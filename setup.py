"""Links the hot modules into one extension. Without a C compiler, they run as they are."""

import os
import runpy
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src")
NATIVE = SOURCE / "toklex" / "_native"
LINKED = Path("build", "linked", "_compiled.pyx")

# Whatever runs for each token or each call. The rest is cold, and stays Python.
COMPILED = {
    "_language": "encoding decoding",
    "_scanner": "**/*",
    "_stream": "token_info tokens writing/*",
    "_table": "columns rows units partners table scanning positions token reading incomplete"
    " casting values navigation covering",
    "_edits": "claims changes",
    "_views": "flat json_rows colouring",
    "_api": "*",
}
CONSTANTS = "characters escapes faults keywords kinds limits roles unicode"
DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "auto_pickle": False,
    "freethreading_compatible": True,
}


def extensions():
    from Cython.Build import cythonize

    globs = [f"toklex/{top}/{each}.py" for top, row in COMPILED.items() for each in row.split()]
    paths = [path for glob in globs for path in sorted(SOURCE.glob(glob))]
    names = [".".join(path.with_suffix("").parts[1:]) for path in paths if path.stem != "__init__"]
    constants = [f"toklex._language.{name}" for name in CONSTANTS.split()]
    text = runpy.run_path(str(NATIVE / "linker.py"))["link"](SOURCE, names, constants)
    if not LINKED.exists() or LINKED.read_text("utf-8") != text:
        LINKED.parent.mkdir(parents=True, exist_ok=True)
        LINKED.write_text(text, "utf-8")
    headers = [str(path) for path in NATIVE.glob("*.h")]
    extension = Extension("toklex._compiled", [str(LINKED)], [str(SOURCE)], depends=headers)
    return cythonize(
        extension, compiler_directives=DIRECTIVES, include_path=[str(SOURCE)], quiet=True
    )


class BuildIfPossible(build_ext):
    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("TOKLEX_REQUIRE_COMPILED"):
                raise
            self.extensions = self.distribution.ext_modules = []
            self.warn(f"toklex will run uncompiled, and slower: {error}")

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            # GCC stops inlining early in one large file. Clang passes over that option.
            flags = [
                "-fvisibility=hidden",
                "-Wno-unused-function",
                "-Werror=implicit-function-declaration",  # or the extension would fail to load
                "--param=inline-unit-growth=100",
            ]
            is_debug = "-g" in os.environ.get("CFLAGS", "").split()
            extension.extra_compile_args = flags if is_debug else [*flags, "-O3", "-g0"]
        super().build_extension(extension)


class TruthfulWheel(bdist_wheel):
    def run(self):
        """Whether the wheel is tied to a platform is known only after the build."""
        self.run_command("build_ext")
        self.root_is_pure = not self.distribution.has_ext_modules()
        build = self.get_finalized_command("build")
        build.build_lib = build.build_purelib if self.root_is_pure else build.build_lib
        super().run()


is_compiled = sys.implementation.name == "cpython" and not os.environ.get("TOKLEX_UNCOMPILED")
setup(
    ext_modules=extensions() if is_compiled else [],
    cmdclass={"build_ext": BuildIfPossible, "bdist_wheel": TruthfulWheel},
)
