"""Joins typed Python modules into one Cython module. Only the build runs this.

Calls between extension modules cannot be inlined, and each module costs its own copy of Cython's
runtime. So the modules are laid end to end, with `strings.scan_body` renamed `strings__scan_body`,
constants put in place, and annotations turned into C declarations:

    int                          Py_ssize_t
    bool                         bint
    tuple[int, int]              a C pair, as the result of a function
    str, bytes, list, tuple...   exactly that class, or None
    a linked class               a pointer to its fields, which its class-level annotations declare
    a type of `primitives`       the C type of that name

Anything else is a Python object. `marks` says what stays callable from Python.
"""

import ast
import re
import runpy
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

_NATIVE = ("toklex._native.primitives", "toklex._native.objects")
_MARKS = "toklex._native.marks"
_EXACT = ("str", "bytes", "bytearray", "list", "tuple", "dict", "set", "frozenset")
_SCALARS = {"int": "Py_ssize_t", "bool": "bint"}
_SMALL = 300  # nodes of a function that is worth inlining
_PREAMBLE = """\
# Written by linker.py.
cimport cython
from toklex._native cimport objects, primitives
"""


def link(root: Path, names: list[str], constants: list[str]) -> str:
    """Return the modules that have `names` as one. Those in `constants` lend it their values."""
    unit = _Unit(root, names, constants)
    modules = unit.in_order()
    exports = "".join(f"    {module.name!r}: {{{module.exports()}}},\n" for module in modules)
    return _PREAMBLE + "".join(map(_Module.text, modules)) + f"\nMODULES = {{\n{exports}}}\n"


def _is_literal(value: object) -> bool:
    return all(map(_is_literal, value)) if type(value) is tuple else type(value) in (int, bool, str)


def _literal(value: Any) -> ast.expr:
    return ast.parse(ascii(value), mode="eval").body


def _marks(node: ast.FunctionDef | ast.ClassDef) -> set[str]:
    return {ast.unparse(decorator) for decorator in node.decorator_list}


def _for_checkers(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


class _Unit:
    def __init__(self, root: Path, names: list[str], constants: list[str]) -> None:
        def path(name: str) -> Path:
            return root.joinpath(*name.split(".")).with_suffix(".py")

        self.linked = {*names, *_NATIVE, _MARKS, "__future__"}
        self.values = {name: runpy.run_path(str(path(name))) for name in constants}
        trees = {name: ast.parse(path(name).read_text("utf-8")) for name in names}
        self.modules = {name: _Module(self, name, tree) for name, tree in trees.items()}
        classes = [n for tree in trees.values() for n in tree.body if isinstance(n, ast.ClassDef)]
        for node in classes:  # a class named `Base` is only for type checkers
            node.bases = [base for base in node.bases if ast.unparse(base) != "Base"]
        known = {node.name for node in classes}
        classes = [node for node in classes if known.issuperset(map(ast.unparse, node.bases))]
        self.classes = {node.name: node for node in classes}
        if len(self.classes) < len(classes):
            raise ValueError("two linked classes have the same name")

    def in_order(self) -> "list[_Module]":
        """Return the modules in the order in which Python would finish importing them."""
        seen, ordered = set(), []

        def visit(name: str) -> None:
            if name in self.modules and name not in seen:
                seen.add(name)
                for node in self.modules[name].tree.body:
                    if isinstance(node, ast.ImportFrom):
                        for each in "", *(f".{alias.name}" for alias in node.names):
                            visit(f"{node.module}{each}")
                ordered.append(self.modules[name])

        for name in self.modules:
            visit(name)
        return ordered

    def resolve(self, path: str) -> ast.expr | None:
        """Return what stands for a dotted name such as `toklex._language.kinds.NAME`."""
        module, _, name = path.rpartition(".")
        if module in self.modules:
            return self.modules[module].own(name)
        if module in _NATIVE:
            return ast.Name(path.removeprefix("toklex._native."))
        if module in self.values and _is_literal(self.values[module].get(name)):
            return _literal(self.values[module][name])
        return None

    def is_linked(self, path: str) -> bool:
        module = path.rpartition(".")[0]
        return any(name in self.linked for name in (path, module))

    def ancestors(self, class_name: str) -> list[str]:
        bases = map(ast.unparse, self.classes[class_name].bases)
        return [each for base in bases for each in (base, *self.ancestors(base))]

    def methods(self, class_names: list[str]) -> set[str]:
        members = (member for name in class_names for member in self.classes[name].body)
        return {member.name for member in members if isinstance(member, ast.FunctionDef)}

    def is_plain(self, class_name: str) -> bool:
        """Is this a class that only C makes? Then its `__init__` is a C function."""
        return class_name in self.classes and _marks(self.classes[class_name]) <= {"acyclic"}


class _Renamer(ast.NodeTransformer):
    """Rewrites the names in one scope of a module, and collects its annotated locals."""

    def __init__(self, module: "_Module", local_names: set[str], base: str = "") -> None:
        self.module, self.local_names, self.base = module, local_names, base
        self.declared: dict[str, str] = {}
        self.nothing: ast.expr | None = None  # what a bare `return` gives

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node if node.id in self.local_names else self.module.lookup(node.id) or node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id not in self.local_names:
            path = self.module.imported.get(node.value.id)
            if found := path and self.module.unit.resolve(f"{path}.{node.attr}"):
                return found
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        called = ast.unparse(node.func)
        if called == "super().__init__":
            node.func, node.args = ast.Name(f"{self.base}__init"), [ast.Name("self"), *node.args]
        elif self.module.unit.is_plain(called):
            node.func = ast.Name(f"{called}__new")
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if isinstance(node.target, ast.Name):
            self.declared[node.target.id] = self.module.c_type(node.annotation)
        if node.value is None:
            return ast.Pass()
        return ast.Assign([self.visit(node.target)], self.visit(node.value), lineno=0)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Cython would infer a Python object for `pos + (c == "_")`."""
        self.generic_visit(node)
        node.left, node.right = (
            ast.Name(f"<bint>({ast.unparse(side)})") if isinstance(side, ast.Compare) else side
            for side in (node.left, node.right)
        )
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        """A constant joins the f-string's text: before 3.12, a field cannot hold a backslash."""
        self.generic_visit(node)
        is_plain = node.conversion == -1 and node.format_spec is None
        if is_plain and isinstance(node.value, ast.Constant):
            return ast.Constant(format(node.value.value))
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return ast.Return(self.visit(node.value) if node.value else self.nothing)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        is_linked = self.module.unit.is_linked(f"{node.module}.{node.names[0].name}")
        return ast.Pass() if is_linked else node


class _Module:
    def __init__(self, unit: _Unit, name: str, tree: ast.Module) -> None:
        self.unit, self.name, self.tree = unit, name, tree
        self.prefix = name.removeprefix("toklex._").replace(".", "_") + "__"
        self.body = [node for node in tree.body[1:] if not _for_checkers(node)]
        # Users can make a hollow `Token` or `Tokens`, whose fields are None, but never a scan.
        self.checks_none = not name.startswith(("toklex._scanner", "toklex._stream"))
        self.imported = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        self.defined: dict[str, ast.stmt] = {}
        for node in self.body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                self.defined[node.name] = node
            elif isinstance(node, ast.ImportFrom):
                foreign = (a for a in node.names if not unit.is_linked(f"{node.module}.{a.name}"))
                self.defined |= {alias.asname or alias.name: node for alias in foreign}
            else:
                self.defined |= dict.fromkeys(_stored_names(node), node)

    def lookup(self, name: str) -> ast.expr | None:
        found = self.unit.resolve(self.imported[name]) if name in self.imported else None
        return found or (self.own(name) if name in self.defined else None)

    def own(self, name: str) -> ast.expr:
        node = self.defined[name]
        if isinstance(node, ast.ClassDef):
            return ast.Name(name)
        if isinstance(node, ast.FunctionDef) and "public" in _marks(node):
            return ast.Name(name)
        value = self._constant(name)
        return ast.Name(self.prefix + name) if value is None else _literal(value)

    def _constant(self, name: str) -> object:
        node = self.defined[name]
        if not isinstance(node, ast.Assign) or not name.isupper():
            return None
        value = _Renamer(self, set()).visit(ast.parse(ast.unparse(node.value), mode="eval"))
        names: dict[str, Any] = {"__builtins__": {"range": range}}
        try:
            exec(f"{ast.unparse(node.targets[0])} = {ast.unparse(value)}", names)
        except NameError:  # it is worked out when the module loads
            return None
        return names[name] if _is_literal(names[name]) else None

    def c_type(self, annotation: ast.expr | None) -> str:
        if isinstance(annotation, ast.Constant) and isinstance(annotation.value, str):
            annotation = ast.parse(annotation.value, mode="eval").body
        if isinstance(annotation, ast.BinOp) and ast.unparse(annotation.right) == "None":
            inner = self.c_type(annotation.left)
            return "object" if inner in _SCALARS.values() else inner
        if isinstance(annotation, ast.Subscript):
            annotation = annotation.value
        if not isinstance(annotation, ast.Name):
            return "object"
        name, origin = annotation.id, self.imported.get(annotation.id, "")
        if origin.startswith(_NATIVE):
            return origin.removeprefix("toklex._native.")
        return name if name in _EXACT or name in self.unit.classes else _SCALARS.get(name, "object")

    def exports(self) -> str:
        def is_seen(name: str, node: ast.stmt) -> bool:
            if isinstance(node, ast.FunctionDef):
                return bool(_marks(node))
            is_c = isinstance(node, ast.AnnAssign) and "." in self.c_type(node.annotation)
            return not (name.startswith("_") or is_c or isinstance(node, ast.ImportFrom))

        seen = (name for name, node in self.defined.items() if is_seen(name, node))
        return ", ".join(f"{name!r}: {ast.unparse(self.own(name))}" for name in seen)

    def text(self) -> str:
        text = "".join(map(self._statement, self.body))
        for line, alias in re.findall(r"(?m)^(from .* as (\w+)\n)", text):
            if len(re.findall(rf"\b{alias}\b", text)) == 1:  # it served for types or constants
                text = text.replace(line, "")
        return f"\n# {self.name}\n{text}"

    def _statement(self, node: ast.stmt) -> str:
        if isinstance(node, ast.ClassDef):
            is_native = node.name in self.unit.classes
            return "".join(self._class(node) if is_native else self._python_class(node))
        if isinstance(node, ast.FunctionDef):
            marks = _marks(node)
            keyword = "def" if "public" in marks else "cpdef" if marks else "cdef"
            return self._function(node, ast.unparse(self.own(node.name)), keyword)
        own = [name for name, place in self.defined.items() if place is node]
        if isinstance(node, ast.ImportFrom):
            paths = (self.imported[name].rpartition(".") for name in own)
            pairs = zip(paths, own, strict=True)
            return "".join(f"from {p[0]} import {p[2]} as {self.prefix}{n}\n" for p, n in pairs)
        if own and all(self._constant(name) is not None for name in own):
            return ""
        c_type = self.c_type(node.annotation) if isinstance(node, ast.AnnAssign) else "object"
        declarations = "".join(f"cdef {c_type} {self.prefix}{name}\n" for name in own)
        return declarations + self._rewritten(node) + "\n"

    def _rewritten(self, node: ast.AST) -> str:
        return ast.unparse(_Renamer(self, set()).visit(ast.parse(ast.unparse(node))))

    def _python_class(self, node: ast.ClassDef) -> Iterator[str]:
        """A class with a base from outside stays a Python class, with compiled methods."""
        yield f"class {node.name}({', '.join(map(self._rewritten, node.bases))}):\n"
        for member in node.body:
            text = (
                self._function(member, member.name, "def", is_builtin=False)
                if isinstance(member, ast.FunctionDef)
                else ast.unparse(member)
            )
            yield indent(text, "    ") + "\n"

    def _class(self, node: ast.ClassDef) -> Iterator[str]:
        name, marks = node.name, _marks(node)
        bases = [base for base in map(self._rewritten, node.bases) if base in self.unit.classes]
        heirs = [each for each in self.unit.classes if name in self.unit.ancestors(each)]
        overridden = self.unit.methods(heirs)
        inherited = self.unit.methods(self.unit.ancestors(name))
        yield "\n" + "@cython.final\n" * (not heirs) + "@cython.no_gc\n" * ("acyclic" in marks)
        yield "@cython.freelist(8)\n" * (not bases)
        yield f"cdef class {name}({', '.join(bases)}):\n    {ast.get_docstring(node)!a}\n"

        defaults, initializer = [], None
        for member in node.body:
            if isinstance(member, ast.AnnAssign):
                field, c_type = ast.unparse(member.target), self.c_type(member.annotation)
                is_seen = marks & {"public", "shared"} and "." not in c_type
                yield f"    cdef {'readonly ' if is_seen else ''}{c_type} {field}\n"
                value = self._rewritten(member.value) if member.value else "None"
                is_zero = value in ("0", "False") and c_type in _SCALARS.values()
                if value != "None" and not is_zero:  # new memory holds those already
                    defaults.append(f"        self.{field} = {value}\n")
            elif isinstance(member, ast.FunctionDef):
                if member.name == "__init__" and self.unit.is_plain(name):
                    initializer = member
                else:
                    keyword = _method_keyword(member, "public" in marks)
                    is_final = keyword == "cdef" and member.name not in overridden
                    may_inline = is_final and member.name not in inherited
                    text = self._function(member, member.name, keyword, may_inline=may_inline)
                    yield indent("\n@cython.final" * is_final + text, "    ")
        if defaults:
            yield "    def __cinit__(self):\n" + "".join(defaults)
        if self.unit.is_plain(name) and (initializer or not bases):
            yield from self._constructor(name, "".join(bases), initializer)

    def _constructor(
        self, name: str, base: str, initializer: ast.FunctionDef | None
    ) -> Iterator[str]:
        parameters, call = "", ""
        if initializer is not None:
            parameters = self._parameters(initializer.args.args[1:])
            call = f"    {name}__init({', '.join(arg.arg for arg in initializer.args.args)})\n"
            initializer.args.args[0].annotation = ast.Name(name)
            yield self._function(initializer, f"{name}__init", "cdef", base)
        yield f"\ncdef inline {name} {name}__new({parameters}):\n"
        yield f"    cdef {name} self = {name}.__new__({name})\n{call}    return self\n"

    def _parameters(self, arguments: list[ast.arg]) -> str:
        def typed(argument: ast.arg) -> str:
            c_type = self.c_type(argument.annotation)
            return f"{c_type} {argument.arg}" if argument.annotation else argument.arg

        return ", ".join(map(typed, arguments))

    def _function(
        self,
        node: ast.FunctionDef,
        name: str,
        keyword: str,
        base: str = "",
        may_inline: bool = True,
        is_builtin: bool = True,
    ) -> str:
        arguments = [each for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        renamer = _Renamer(self, {a.arg for a in arguments} | set(_stored_names(node)), base)
        ending = ""
        if keyword == "def":  # only a linked class is checked, so that its fields can be read
            for argument in arguments:
                if (c_type := self.c_type(argument.annotation)) in self.unit.classes:
                    argument.arg = f"{c_type} {argument.arg}"
                argument.annotation = None
            kept = "".join(f"@{mark}\n" for mark in _marks(node) - {"public", "shared"})
            if is_builtin:  # the interpreter has a quicker way to call those
                kept = "@cython.binding(False)\n" + kept
            if [argument.arg for argument in arguments] == ["self"]:
                kept = "@cython.always_allow_keywords(False)\n" + kept
            head = f"{kept}def {name}({ast.unparse(renamer.visit(node.args))})"
        else:
            result = self.c_type(node.returns)
            returns = ast.unparse(node.returns) if node.returns else ""
            if keyword == "cdef" and returns == "tuple[int, int]":
                result = "(Py_ssize_t, Py_ssize_t)"
            if returns == "None":
                result, renamer.nothing = "int", ast.Constant(0)
                ending = "" if isinstance(node.body[-1], ast.Raise) else "\nreturn 0"
            is_number = result in ("int", *_SCALARS.values())
            if may_inline and keyword == "cdef" and len(list(ast.walk(node))) < _SMALL:
                keyword = "cdef inline"
            head = f"{keyword} {result} {name}({self._parameters(arguments)})"
            head += " except? -2" * is_number
        docstring = ast.get_docstring(node)
        body = "\n".join(ast.unparse(renamer.visit(each)) for each in node.body[bool(docstring) :])
        lines = [ascii(docstring)] if docstring and keyword == "def" else []
        lines += [f"cdef {c_type} {local}" for local, c_type in renamer.declared.items()]
        head = "@cython.nonecheck(True)\n" * self.checks_none + head
        return f"\n{head}:\n" + indent("\n".join([*lines, body or "pass"]) + ending, "    ") + "\n"


def _method_keyword(method: ast.FunctionDef, is_public: bool) -> str:
    is_generator = any(isinstance(node, ast.Yield) for node in ast.walk(method))
    is_special = method.name.endswith("_") or "property" in _marks(method)
    if is_generator or is_special or (is_public and not method.name.startswith("_")):
        return "def"
    return "cpdef" if _marks(method) else "cdef"


def _stored_names(scope: ast.AST) -> list[str]:
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(getattr(node, "ctx", None), ast.Store)]
