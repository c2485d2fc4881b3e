"""The tokens of what `ast` gives no position: some nodes, decorators and parentheses."""

import ast
from collections.abc import Callable
from typing import Any

from toklex._language import kinds
from toklex._table.outline import Outline, Span

Locate = Callable[[Any], Span]

_WITH_TEXT = ast.arguments, ast.comprehension, ast.withitem, ast.match_case


def span_of(
    outline: Outline, locate: Locate, node: Any, decorators: bool, parentheses: bool
) -> Span:
    """`locate` gives the span of a node that has a position."""
    first, last = _own_span(outline, locate, node)
    if decorators and getattr(node, "decorator_list", None):
        first = outline.before(outline.with_parentheses(*locate(node.decorator_list[0]))[0])
    if parentheses and isinstance(node, (ast.expr, ast.pattern)):
        return outline.with_parentheses(first, last)
    return first, last


def _own_span(outline: Outline, locate: Locate, node: Any) -> Span:
    if getattr(node, "end_col_offset", None) is not None:
        return locate(node)
    if isinstance(node, ast.mod):
        return 0, len(outline.kinds) - 1
    spans = [locate(part) for part in ast.iter_child_nodes(node) if hasattr(part, "end_col_offset")]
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
