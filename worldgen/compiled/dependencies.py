"""What can end up in a kernel's machine code, found by parsing the sources.

numba inlines the functions that a kernel calls and freezes the constants that it reads. So we start at the kernel and
follow each name to the top-level statement that defines it, through every form of import. The kernel's key is a hash
of those statements and of the tables that they name. Comments, docstrings and error messages do not count.
"""

import ast
import functools
import hashlib
import importlib.util
from collections import defaultdict
from collections.abc import Iterator

from worldgen.compiled.sources import Sources

_KERNEL = "worldgen.compiled.jit.kernel"
# These store machine code and report on it, but have no say in what it is.
_BYSTANDERS = ("worldgen.compiled.cache", "worldgen.compiled.notice")


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class _WithoutProse(ast.NodeTransformer):
    """Removes what only people read."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if _is_docstring(node) else node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.Raise(exc=None, cause=None)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        return ast.Assert(test=node.test, msg=None)


def _dotted(node: ast.AST) -> str | None:
    """Return `a.b.c` for a name with attributes, and None for any other expression."""
    if isinstance(node, ast.Attribute):
        owner = _dotted(node.value)
        return owner and f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def _mentions(node: ast.AST) -> Iterator[str]:
    """Yield the dotted names in a statement."""
    if name := _dotted(node):
        yield name
    else:
        for child in ast.iter_child_nodes(node):
            yield from _mentions(child)


def _imports_in(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """Yield the imports at any depth. Only statements can hold one, so this skips expressions, which are the bulk."""
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, block, ()):
            if isinstance(child, ast.Import | ast.ImportFrom):
                yield child
            else:
                yield from _imports_in(child)


def _names_defined(node: ast.stmt) -> list[str]:
    """Return what a statement defines, or nothing if it may do more than that, as a loop or `a.b = c` does."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    parts = [part for target in targets for part in ast.walk(target)]
    if any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts):
        return []
    return [part.id for part in parts if isinstance(part, ast.Name)]


class _Statement:
    """One top-level statement."""

    def __init__(self, module: "_Module", node: ast.stmt) -> None:
        self.place = module.name, node.lineno, node.col_offset
        self.defines = _names_defined(node)
        self._module, self._node = module, node

    @functools.cached_property
    def _code(self) -> ast.AST:
        return _WithoutProse().visit(self._node)

    @functools.cached_property
    def uses(self) -> list[str]:
        """The full dotted names of what it mentions, in order."""
        return [full for name in _mentions(self._code) for full in sorted(self._module.full_names(name))]

    @functools.cached_property
    def texts(self) -> list[str]:
        """The strings in it, some of which name a table."""
        constants = (node.value for node in ast.walk(self._code) if isinstance(node, ast.Constant))
        return [value for value in constants if isinstance(value, str)]

    @functools.cached_property
    def form(self) -> bytes:
        """Its meaning, without its layout."""
        return f"{self._module.name} {ast.dump(self._code)} {self.uses}\n".encode()

    @property
    def is_kernel(self) -> bool:
        """Whether it defines a function with `@kernel`."""
        decorators = self._node.decorator_list if isinstance(self._node, ast.FunctionDef) else []
        return any(_KERNEL in self._module.full_names(_dotted(decorator) or "") for decorator in decorators)


class _Module:
    """One parsed file."""

    def __init__(self, listed_as: str, text: str) -> None:
        self.name, tree = listed_as.removesuffix(".__init__"), ast.parse(text)
        self.imports: defaultdict[str, set[str]] = defaultdict(set)  # From a name here to its full dotted names.
        for found in _imports_in(tree):
            self._note_import(found, package=listed_as.rpartition(".")[0])
        code = (
            node for node in tree.body if not (isinstance(node, ast.Import | ast.ImportFrom) or _is_docstring(node))
        )
        self.statements = [_Statement(self, node) for node in code]
        self._defined = {name for statement in self.statements for name in statement.defines}
        # Such a module can teach numba a type or an operator, which kernels then use without naming it.
        self._extends_numba = any(full.startswith("numba") for names in self.imports.values() for full in names)

    def _note_import(self, node: ast.Import | ast.ImportFrom, package: str) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                self.imports[alias.asname or alias.name].add(f"{origin}.{alias.name}")
            elif alias.asname:
                self.imports[alias.asname].add(alias.name)
            else:
                top = alias.name.partition(".")[0]
                self.imports[top].add(top)

    def full_names(self, dotted: str) -> set[str]:
        """Return what a name in this module can stand for. A local variable or a builtin gives nothing."""
        first = dotted.partition(".")[0]
        found = {full + dotted.removeprefix(first) for full in self.imports.get(first, ())}
        found |= {star.removesuffix("*") + dotted for star in self.imports.get("*", ())}
        return found | {f"{self.name}.{dotted}"} if first in self._defined else found

    def needed_for(self, dotted: str) -> tuple[list[_Statement], set[str]]:
        """Return the statements that decide what a name here is, and the full names that it may be imported from."""
        first = dotted.partition(".")[0]
        if self._extends_numba or not first:  # No name means that the module itself is handed around.
            return self.statements, set().union(*self.imports.values())
        needed = [statement for statement in self.statements if first in statement.defines or not statement.defines]
        return needed, self.full_names(dotted)


class _Package:
    """All modules, each parsed when it is first reached."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._listed_as = {name.removesuffix(".__init__"): name for name in sources.modules}
        self._parsed: dict[str, _Module] = {}

    def module(self, name: str) -> _Module:
        if name not in self._parsed:
            self._parsed[name] = _Module(self._listed_as[name], self._sources.modules[self._listed_as[name]])
        return self._parsed[name]

    def _owner(self, full_name: str) -> str:
        """Return the module that a full name lies in, or nothing for one outside the package."""
        while full_name and full_name not in self._listed_as:
            full_name = full_name.rpartition(".")[0]
        return full_name

    def key_of(self, kernel: str) -> str:
        seen, pending, reached = set[str](), {kernel}, set[_Statement]()
        while pending:
            seen.add(full_name := pending.pop())
            owner = self._owner(full_name)
            if owner and owner not in _BYSTANDERS:
                statements, origins = self.module(owner).needed_for(full_name[len(owner) + 1 :])
                reached.update(statements)
                pending |= origins.union(*(statement.uses for statement in statements)) - seen
        digest = hashlib.sha256(kernel.encode())
        for statement in sorted(reached, key=lambda statement: statement.place):
            digest.update(statement.form)
            for text in statement.texts:
                digest.update(self._sources.tables.get(text, "").encode())
        return digest.hexdigest()


def kernel_keys(sources: Sources) -> dict[str, str]:
    """Return a hash for each kernel, by its full dotted name. It changes whenever the machine code could."""
    package, kernels = _Package(sources), []
    for listed_as, text in sources.modules.items():
        if "kernel" in text:  # Parsing the others is left until a kernel reaches them.
            module = package.module(listed_as.removesuffix(".__init__"))
            kernels += [f"{module.name}.{found.defines[0]}" for found in module.statements if found.is_kernel]
    return {kernel: package.key_of(kernel) for kernel in kernels}
