"""Records what each reference's Unicode data says of every character, as `unicode_data.py`."""

import contextlib
import textwrap
from itertools import groupby

from toklex._language import unicode
from tools.builds.environments import ROOT
from tools.oracles.references import TARGETS, Reference

HEAD = '''\
"""Written by `python -m tools.oracles.unicode`, from the real interpreters.

For each Unicode version, the runs of characters whose classes differ from the version before. A
run is `gap.length.classes`, in hexadecimal; its gap counts from the end of the last run.
"""

CHANGES = {
'''
FLAGS = unicode.ASSIGNED, unicode.ALPHANUMERIC, unicode.CONTINUES_NAME, unicode.STARTS_NAME


def classes_of(version):
    with contextlib.closing(Reference(version)) as ask:
        name, answers = ask("classes", None)
    flags = {row: sum(f for f, has in zip(FLAGS, row, strict=True) if has) for row in set(answers)}
    return name, [flags[row] for row in answers]


def runs(before, after):
    done = code = 0
    changes = (new if new != old else None for old, new in zip(before, after, strict=True))
    for classes, group in groupby(changes):
        length = len(list(group))
        if classes is not None:
            yield f"{code - done:x}.{length:x}.{classes:x}"
            done = code + length
        code += length


def main():
    parts, before = [HEAD], [0] * 0x110000
    for name, after in dict(map(classes_of, TARGETS)).items():
        rows = textwrap.fill(" ".join(runs(before, after)), 100)
        parts.append(f'    "{name}": """\n{rows}\n""",\n')
        before = after
    (ROOT / "src/toklex/_language/unicode_data.py").write_text("".join(parts) + "}\n")


if __name__ == "__main__":
    main()
