"""The direction of imports, those inside functions included."""

import ast
from graphlib import TopologicalSorter

from tools.builds.environments import ROOT

LAYERS = [
    "_native", "_language", "_scanner", "_stream _table", "_edits _views", "_api",
    "__init__", "arrow pygments", "_cli", "__main__",
]  # fmt: skip
HEIGHTS = {name: height for height, names in enumerate(LAYERS) for name in names.split()}
PACKAGE = ROOT / "src" / "toklex"
MODULES = {".".join(p.relative_to(PACKAGE).with_suffix("").parts): p for p in PACKAGE.rglob("*.py")}
OWN_NAMES = {"toklex": "__init__"} | {f"toklex.{module}": module for module in MODULES}
# These two circles are the products' own: `toklex.arrow` loads on use, and `tokens.edit()`.
ON_DEMAND = {("__init__", "arrow"), ("__init__", "pygments"), ("_api.tokens", "_api.edit")}


def imports():
    for module, path in MODULES.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                assert not getattr(node, "level", 0), f"{module} has a relative import"
                origin = getattr(node, "module", None)
                names = [f"{origin}.{each.name}" if origin else each.name for each in node.names]
                for imported in map(OWN_NAMES.get, [origin, *names]):
                    if imported and (module, imported) not in ON_DEMAND:
                        yield module, imported


def test_imports_run_down():
    pairs = {(module.split(".")[0], imported.split(".")[0]) for module, imported in imports()}
    assert len(pairs) > 20
    assert [(a, b) for a, b in pairs if a != b and HEIGHTS[a] <= HEIGHTS[b]] == []


def test_there_is_no_circle():
    sorter = TopologicalSorter()
    for module, imported in imports():
        if imported != module:
            sorter.add(module, imported)
    assert len(list(sorter.static_order())) > 50


def test_the_rules_know_neither_recovery_nor_quirks():
    def part(module):
        return next((name for name in ("recovery", "quirks") if f".{name}." in module), "rules")

    inside = [pair for pair in imports() if all(name.startswith("_scanner.") for name in pair)]
    crossing = {(a, part(b)) for a, b in inside if part(b) not in ("rules", part(a))}
    assert crossing == {("_scanner.source", "recovery")}
