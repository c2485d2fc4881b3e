"""Reading a source within the size limit, and writing a file whole or not at all."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from toklex._language.limits import check_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

AnyPath = str | bytes | os.PathLike[str] | os.PathLike[bytes]

_BLOCK = 2**16


def read_file(path: str | int) -> bytes:
    with open(path, "rb", buffering=0, closefd=isinstance(path, str)) as file:
        return _read_all(file)


def _read_all(file: "BinaryIO") -> bytes:
    """Read to the end. A pipe or a device tells no size, and may have no end."""
    size = os.fstat(file.fileno()).st_size
    check_size(size)
    data = file.read(size + 1)
    if not data or not (block := file.read(_BLOCK)):
        return data
    whole = io.BytesIO()
    whole.write(data)
    while block:
        check_size(whole.tell() + len(block))
        whole.write(block)
        block = file.read(_BLOCK)
    return whole.getvalue()


@contextmanager
def replacing(path: str) -> Iterator["BinaryIO"]:
    """Give a file that takes the place of `path`, or of what it links to, if the block succeeds."""
    if not is_replaceable(path):
        descriptor = _descriptor(path)
        with open(path if descriptor is None else os.dup(descriptor), "wb") as file:
            yield file
        return

    exists = os.path.exists(path)
    if exists:
        os.close(os.open(path, os.O_WRONLY))  # a rename would pay no heed to a read-only file
    target = os.path.realpath(path)
    partial = os.path.join(os.path.dirname(target), f".toklex-{os.urandom(6).hex()}.partial")
    mode = 0o600 if exists else 0o666  # a private file's text is never readable by others
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if exists:
            _copy_metadata(target, partial)
        os.replace(partial, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(partial)
        if isinstance(error, OSError) and error.filename == partial:
            error.filename = path
        raise


def is_replaceable(path: str) -> bool:
    """A pipe or a device must stay one, and /dev/stdout may be a log that is being appended to."""
    try:
        return stat.S_ISREG(os.stat(path).st_mode) and _descriptor(path) is None
    except FileNotFoundError:
        return True


def _descriptor(path: str) -> int | None:
    """Return the number of the open file that a name such as /dev/stdout stands for."""
    while True:
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            return None
        path = os.path.join(folder, os.readlink(path))


def _copy_metadata(old: str, new: str) -> None:
    """Copy the owner and group where that is allowed, the mode, and extended attributes."""
    import shutil

    if hasattr(os, "chown"):
        status = os.stat(old)
        for owner in (-1, status.st_gid), (status.st_uid, -1):
            with suppress(OSError):  # EPERM for an ordinary user, EINVAL in a rootless container
                os.chown(new, *owner)
    shutil.copystat(old, new)
    os.utime(new)
