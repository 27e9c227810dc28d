"""Optimising each kernel once, with all that it calls.

Left alone, numba optimises every function and turns it into machine code, and then does both again inside each caller.
Here a function that only compiled code calls stays a `_Part`: LLVM's text, which a kernel's `_Whole` takes in.
"""

import types
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import codegen, compiler

_CALLED_FROM_PYTHON = "_ZN7cpython"  # How the name of a kernel's entry begins.
# These serve closures, `with`, array expressions and numba's own inlining, none of which a kernel has.
_UNUSED_PASSES = (
    *("with_lifting", "inline_closure_likes", "make_function_op_code_to_jit_function", "inline_inlinables"),
    *("inline_overloads", "nopython_rewrites", "literal_unroll", "LiteralPropagation", "find_literally"),
)


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Tidy a function up before it is copied into its callers."""
        module.data_layout = self._codegen._data_layout
        passes, builder = self._codegen._function_pass_manager(opt=1)
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, builder)


class _Part(_Library):
    # numba would store a pointer in the machine code, which a part does not have.
    codegen = types.SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _Whole(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.name.startswith(_CALLED_FROM_PYTHON):
                self._entry = function.name
            elif not function.is_declaration:
                # Knowing all its callers, LLVM changes its arguments. So no other code may find it by its old name.
                function.linkage, function.name = llvm.Linkage.internal, f"{function.name}.own"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def serialize_using_object_code(self) -> Any:
        """Return what the cache keeps. numba would add LLVM's text too, and spend most of each load on parsing it."""
        outline = ir.Module()
        ir.GlobalVariable(outline, ir.IntType(8), self._entry).initializer = ir.IntType(8)(0)
        return self.name, "object", (self._get_compiled_object(), llvm.parse_assembly(str(outline)).as_bitcode())


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    library_class: type[_Library]

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [(step, text) for step, text in pipeline.passes if step.name() not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class PartCompiler(_Compiler):
    """Compiles a function that only compiled code calls."""

    library_class = _Part


class KernelCompiler(_Compiler):
    """Compiles a function that only Python calls."""

    library_class = _Whole
