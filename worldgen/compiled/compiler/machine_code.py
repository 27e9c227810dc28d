"""Optimising a kernel's module for one target."""

import hashlib
from collections import Counter
from typing import Any

import llvmlite.binding as llvm

from worldgen.compiled.targets import Target

_LEAST_SHARED = 4096  # Characters of a table's text.


def _share_tables(module: Any) -> None:
    """Name each large table by its content, so that the linker can share it among the kernels."""
    copies = Counter[str]()  # One kernel can have several.
    for table in list(module.global_variables):
        content = str(table).partition(" constant ")[2]
        if len(content) >= _LEAST_SHARED:
            copies[content] += 1
            name = f"table_{hashlib.sha256(content.encode()).hexdigest()[:16]}_{copies[content]}"
            table.name, table.linkage = name, llvm.Linkage.available_externally
            text = f"@{name} = weak_odr hidden unnamed_addr constant {content.strip()}"
            shared = llvm.parse_assembly(text if "apple" in module.triple else f"${name} = comdat any\n{text}, comdat")
            shared.triple, shared.data_layout = module.triple, module.data_layout
            module.link_in(shared)


def object_of(bitcode: bytes, symbol: str, target: Target) -> bytes:
    """Return an object file in which only one symbol is visible."""
    module, machine = llvm.parse_bitcode(bitcode), target.machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = llvm.Linkage.internal
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    if target.is_linked:
        _share_tables(module)
    return machine.emit_object(module)
