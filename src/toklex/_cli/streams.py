"""The standard streams, which may be closed or full, and the status that a command ends with."""

import errno
import io
import os
import sys
from contextlib import suppress

CLEAN, FAULTY, FAILED = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141


def prepare() -> None:
    # A closed stream is None. Opened the wrong way round, it fails as a closed one should.
    if sys.stdin is None:
        sys.stdin = open(os.open(os.devnull, os.O_WRONLY))  # noqa: SIM115
    if sys.stdout is None:
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an ASCII locale must not stop it


def is_closed_pipe(error: Exception) -> bool:
    """Windows says EINVAL, and names no file."""
    if os.name == "nt" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def complain(message: str) -> None:
    from toklex._language.visible import visible

    tell(f"toklex: error: {visible(message)}")


def tell(line: str) -> None:
    with suppress(OSError):
        print(line, file=sys.stderr, flush=True)


def finish() -> None:
    """Drop what cannot be written. Python would try again as it exits, and change the status."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
