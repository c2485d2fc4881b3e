"""The tokens of what `ast` gives no position: some nodes, decorators and parentheses."""

import ast
from typing import Any

from toklex._language import kinds
from toklex._table.covering import span_at
from toklex._table.outline import Outline, Span
from toklex._table.table import Table

_WITH_TEXT = ast.arguments, ast.comprehension, ast.withitem, ast.match_case


def span_of(table: Table, node: Any, is_decorated: bool, parentheses: bool) -> Span:
    outline: Outline = table.built(Outline)
    first, last = _own_span(table, outline, node)
    if is_decorated:
        decorator = outline.with_parentheses(*span_at(table, node.decorator_list[0]))
        first = outline.before(decorator[0])
    if parentheses and isinstance(node, (ast.expr, ast.pattern)):
        return outline.with_parentheses(first, last)
    return first, last


def _own_span(table: Table, outline: Outline, node: Any) -> Span:
    if getattr(node, "end_col_offset", None) is not None:
        return span_at(table, node)
    if isinstance(node, ast.mod):
        return 0, len(outline.kinds) - 1
    parts = (part for part in ast.iter_child_nodes(node) if hasattr(part, "end_col_offset"))
    spans = [span_at(table, part) for part in parts]
    if not spans or not isinstance(node, _WITH_TEXT):
        raise ValueError(f"this {type(node).__name__} has no position in the source")
    first, last = min(spans)[0], max(last for _, last in spans)
    if isinstance(node, ast.arguments):
        return _with_markers(outline, node, *outline.balanced(first, last))
    first = outline.with_parentheses(*min(spans))[0]
    if isinstance(node, ast.match_case):
        return outline.before(first), last
    first, last = outline.balanced(first, last)
    if isinstance(node, ast.comprehension):
        first = outline.before(first)
        return outline.before(first) if node.is_async else first, last
    return first, last


def _with_markers(outline: Outline, node: ast.arguments, first: int, last: int) -> Span:
    """Add the `*`, `**` or `*,` before the first parameter, and the `, /` after the last."""
    if not node.posonlyargs and not node.args:
        first = outline.before(first)
        first = outline.before(first) if outline.kinds[first] == kinds.COMMA else first
    slash = outline.after(outline.after(last))
    ends_in_slash = not (node.args or node.vararg or node.kwonlyargs or node.kwarg)
    return first, slash if ends_in_slash else last
