"""Opening a source file as text."""

import builtins
import io
import os

from toklex._language.dialects import HOST, Version, resolve
from toklex._stream.tokens import detect_encoding


def open(
    filename: str | bytes | os.PathLike[str] | os.PathLike[bytes] | int, *, version: Version = None
) -> io.TextIOWrapper:
    """Open a file for reading, in the encoding that `detect_encoding` finds."""
    resolve(version, HOST)
    binary = builtins.open(filename, "rb")  # noqa: SIM115 - the caller closes it
    try:
        encoding = detect_encoding(binary.readline, version=version)[0]
        binary.seek(0)
        text = io.TextIOWrapper(binary, encoding, line_buffering=True)
    except BaseException:
        binary.close()
        raise
    text.mode = "r"  # type: ignore[misc]
    return text
