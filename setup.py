"""Compiles each module that has a `.pxd` beside it. Without a C compiler they run as they are."""

import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src")
GENERATED = Path("build", "cython")
KINDS = SOURCE / "toklex" / "_language" / "kinds.py"
# Their `.pxd` is all that compiled modules see of them.
NOT_COMPILED = {"primitives", "objects", "kinds"}
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
}
# Their objects are short-lived and part of no cycle. A `.pxd` cannot say so.
HAS_LIGHT_CLASSES = {"levels", "state", "token"}
LIGHT = {"no_gc": True, "freelist": 8}
Options.get_directive_defaults().update(no_gc=False, freelist=0)  # so that modules can set them


def write_kinds_enum():
    """Give C the token kinds as constants."""
    kinds = {name: value for name, value in runpy.run_path(str(KINDS)).items() if name.isupper()}
    members = "".join(f"    {name} = {value}\n" for name, value in kinds.items())
    text = f"# Written by setup.py from kinds.py.\ncdef enum:\n{members}"
    target = KINDS.with_suffix(".pxd")
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def declarations_changed():
    """Cython does not see that a `.py` depends on what its `.pxd` imports."""
    oldest_output = min((path.stat().st_mtime for path in GENERATED.rglob("*.c")), default=0)
    return any(path.stat().st_mtime > oldest_output for path in SOURCE.rglob("*.pxd"))


def extensions():
    write_kinds_enum()
    headers = [str(path) for path in SOURCE.rglob("*.h")]
    modules = []
    is_stale = declarations_changed()
    for pxd in sorted(SOURCE.rglob("*.pxd")):
        if pxd.stem not in NOT_COMPILED:
            name = ".".join(pxd.relative_to(SOURCE).with_suffix("").parts)
            sources = [str(pxd.with_suffix(".py"))]
            modules += cythonize(
                Extension(name, sources, include_dirs=[str(SOURCE)], depends=headers),
                compiler_directives=DIRECTIVES | (LIGHT if pxd.stem in HAS_LIGHT_CLASSES else {}),
                include_path=[str(SOURCE)],
                build_dir=str(GENERATED),
                quiet=True,
                force=is_stale,
            )
    return modules


class BuildAllOrNone(build_ext):
    """Compiled modules share C types, so a part of them is of no use."""

    def run(self):
        self.parallel = self.parallel or os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if os.environ.get("TOKLEX_REQUIRE_COMPILED"):
                raise
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            self.warn(f"toklex will run uncompiled, and slower: {error}")

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            flags = ["-fvisibility=hidden", "-Wno-unused-function"]
            is_debug = "-g" in os.environ.get("CFLAGS", "").split()
            extension.extra_compile_args = flags if is_debug else [*flags, "-O3", "-g0"]
        super().build_extension(extension)


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNone})
