"""What a target's Unicode data says of a character, whatever the host's says."""

ASSIGNED, ALPHANUMERIC, CONTINUES_NAME, STARTS_NAME = 1, 2, 4, 8

_TABLES: dict[str, bytes] = {}


def classes(version: str) -> bytes:
    """Return those flags for each code point. A source of ASCII never needs them."""
    if version not in _TABLES:
        from toklex._language.unicode_data import CHANGES

        table = bytearray(0x110000)
        for name, runs in CHANGES.items():
            end = 0
            for run in runs.split():
                gap, length, flags = run.split(".")
                start = end + int(gap, 16)
                end = start + int(length, 16)
                table[start:end] = int(flags, 16).to_bytes(1, "big") * (end - start)
            if name == version:
                break
        _TABLES.setdefault(version, bytes(table))
    return _TABLES[version]


def may_name_character(name: str, version: str) -> bool:
    r"""Could `\N{name}` be right? Only the host has names, so an older host cannot say no."""
    from unicodedata import unidata_version

    from toklex._language.escapes import character_named

    if character := character_named(name):
        return bool(classes(version)[ord(character)] & ASSIGNED)
    return name[:1].isalpha() and float(unidata_version.rpartition(".")[0]) < float(version)
