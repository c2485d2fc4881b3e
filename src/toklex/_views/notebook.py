"""Tokens as coloured source, for notebooks."""

from html import escape

from toklex._language import roles, types
from toklex._language.visible import visible
from toklex._table.diagnostics import Diagnostic
from toklex._table.table import Table

_MOST_TOKENS = 2000
_MOST_CHARACTERS = 20_000
_MOST_DIAGNOSTICS = 20

# Jupyter's own colours where it has them; else mid-tones, which read on light and on dark.
_COLOURS = {
    roles.KEYWORD: "var(--jp-mirror-editor-keyword-color,#a25ddc)",
    roles.STRING: "var(--jp-mirror-editor-string-color,#2a9149)",
    roles.NUMBER: "var(--jp-mirror-editor-number-color,#2b80e0)",
    roles.COMMENT: "var(--jp-mirror-editor-comment-color,#7c848e)",
}
_COLOURS |= dict.fromkeys((roles.CONSTANT, roles.DECORATOR, roles.MAGIC), _COLOURS[roles.KEYWORD])
_COLOURS[roles.DOCSTRING] = _COLOURS[roles.STRING]
_RED = "#e5484d"
_FAULTY = f"background:{_RED}33;text-decoration:underline wavy {_RED};"


def as_html(table: Table, first: int, stop: int, diagnostics: tuple[Diagnostic, ...]) -> str:
    kinds, starts, ends = table.memory[0], *(memoryview(m).cast("i") for m in table.memory[1:])
    offset = ends[first - 1] if first else 0
    limit = offset + _MOST_CHARACTERS
    coming, current = list(reversed(diagnostics)), []
    parts = []
    shown = 0
    for index in range(first, min(stop, first + _MOST_TOKENS)):
        # A fault may lie in a prefix too: bad indentation, or a last backslash.
        for start, end, kind in (
            (offset, starts[index], None),
            (starts[index], ends[index], kinds[index]),
        ):
            if text := table.source[start : min(end, limit)]:
                while coming and coming[-1].offset < end:
                    current.append(coming.pop())
                current = [f for f in current if start < max(f.end_offset, f.offset + 1)]
                parts.append(_span(text, kind, table.roles()[index], current))
        offset = ends[index]
        if offset > limit:
            break
        shown += 1

    notes = [
        f'<div style="color:{_RED}">line {fault.start[0]}: {escape(_describe(fault))}</div>'
        for fault in diagnostics[:_MOST_DIAGNOSTICS]
    ]
    if len(diagnostics) > _MOST_DIAGNOSTICS:
        notes.append(f"<div>… and {len(diagnostics) - _MOST_DIAGNOSTICS:,} more faults</div>")
    if shown < stop - first:
        notes.insert(0, f"<div><em>… cut: {shown:,} of {stop - first:,} tokens shown</em></div>")
    # A browser drops the first line end after <pre>, but not after <code>.
    code = f'<code style="background:none;padding:0">{"".join(parts)}</code>'
    return f'<div><pre style="line-height:1.5;overflow-x:auto">{code}</pre>{"".join(notes)}</div>'


def _span(text: str, kind: int | None, role: int, faults: list[Diagnostic]) -> str:
    content = escape(visible(text, "\t\r\n"))
    titles = [_describe(fault) for fault in faults[:3]]
    style = _FAULTY if faults else ""
    if kind is not None:
        name, exact_name = types.NAMES[kind], types.EXACT_NAMES[kind]
        titles.insert(0, name if name == exact_name else f"{name} ({exact_name})")
        style += f"color:{_COLOURS[role]}" if role in _COLOURS else ""
    if not titles:
        return content
    title = escape("\n".join(titles))
    return f'<span title="{title}" style="{style}">{content}</span>'


def _describe(fault: Diagnostic) -> str:
    return visible(f"{fault.code}: {fault.message}")
