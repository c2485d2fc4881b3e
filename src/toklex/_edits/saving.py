"""Writing a changed source without losing what others did to its file."""

import os

from toklex._language.files import is_replaceable, read_file, replacing


class Origin:
    """The file that a source was read from, and the contents that it is known to have had."""

    def __init__(self, path: str | None, data: bytes | None) -> None:
        self.path = path
        self._read = self._written = data

    def save(self, path: str, data: bytes) -> None:
        is_origin = self.path is not None and _is_same_file(self.path, path)
        if is_origin and data == self._read == self._written:
            return
        if not is_replaceable(path):
            _write(path, data)
        elif not _holds(path, data):
            if is_origin and not (_holds(path, self._read) or _holds(path, self._written)):
                fate = "changed" if os.path.exists(path) else "been removed"
                raise OSError(
                    f"{path!r} has {fate} since it was read, so nothing was saved: lex it again"
                )
            _write(path, data)
        if is_origin:
            self._written = data


def _is_same_file(real_path: str, path: str) -> bool:
    try:
        return os.path.samefile(real_path, path)
    except OSError:
        return real_path == os.path.realpath(path)


def _holds(path: str, data: bytes | None) -> bool:
    try:
        return data is not None and os.path.getsize(path) == len(data) and read_file(path) == data
    except (FileNotFoundError, PermissionError):
        return False


def _write(path: str, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
