"""The installed code and tables."""

import codecs
import functools
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from worldgen.base import datafiles

PACKAGE_FOLDER = Path(__file__).parents[1]
# No module with a kernel imports these, as a test checks. So an edit to them cannot change any machine code.
WITHOUT_KERNELS = tuple(f"worldgen.{name}." for name in ("cli", "web", "questions", "text", "exports", "guide"))


def _module_files() -> Iterator[tuple[str, str]]:
    """Yield the dotted name, with its suffix, and the path of each module and stub."""
    for folder, subfolders, file_names in os.walk(PACKAGE_FOLDER):
        subfolders[:] = [name for name in subfolders if name not in ("__pycache__", "static")]
        package = ".".join(Path(folder).relative_to(PACKAGE_FOLDER.parent).parts)
        for name in filter(re.compile(r"\w+\.pyi?").fullmatch, file_names):
            yield f"{package}.{name}", f"{folder}{os.sep}{name}"


def read() -> dict[str, bytes]:
    """Return all that decides an answer, by name. Line ends are `\\n`, however the files were checked out."""
    texts = {name: datafiles.read_bytes(name) for name in datafiles.table_names()}
    for name, path in _module_files():
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - making 400 `Path`s takes longer than reading
            texts[name] = file.read().removeprefix(codecs.BOM_UTF8)
    return {name: text.replace(b"\r\n", b"\n") if b"\r" in text else text for name, text in texts.items()}


installed = functools.cache(read)  # The sources as they were when first asked for.


def _hash(texts: Iterable[tuple[str, bytes]]) -> str:
    digest = hashlib.sha256()
    for name, text in sorted(texts):
        digest.update(b"%b\0%b\0" % (name.encode(), text))
    return digest.hexdigest()


@functools.cache
def fingerprint() -> str:
    """Return a hash that is the same for two installations only if their code and tables are."""
    return _hash(installed().items())


def kernel_key(texts: dict[str, bytes]) -> str:
    """Return a hash of every table, and of every module that a kernel could reach."""
    return _hash((name, text) for name, text in texts.items() if not name.startswith(WITHOUT_KERNELS))


def kernel_names() -> list[str]:
    """Return the dotted name of every kernel, without importing any."""
    return [
        f"{name.removesuffix('.py')}.{function}"
        for name, text in sorted(installed().items())
        for function in re.findall(r"^@kernel\ndef (\w+)", text.decode(), re.MULTILINE)
    ]
