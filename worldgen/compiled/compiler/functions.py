"""Compiled functions as numba sees them, and as LLVM's modules before any optimisation.

Left alone, numba optimises every function for this processor and turns it into machine code, and then does both again
inside each caller. Here it only types and lowers them, so that one module serves every target.
"""

import functools
import types
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import codegen, compiler
from numba.core.registry import cpu_target

# These serve closures, `with`, array expressions and numba's own inlining, none of which a kernel has.
_UNUSED_PASSES = (
    *("with_lifting", "inline_closure_likes", "make_function_op_code_to_jit_function", "inline_inlinables"),
    *("inline_overloads", "nopython_rewrites", "literal_unroll", "LiteralPropagation", "find_literally"),
)
# Compiled code allocates nothing, so it needs no reference counting. That would cost two atomic operations an array.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [(step, text) for step, text in pipeline.passes if step.name() not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]


@functools.cache  # A type holds only a weak reference to it.
def dispatcher_of(function: Callable[..., Any], is_inlined: bool) -> Any:
    """Return numba's object for a function that only compiled code calls."""
    dispatcher = numba.njit(function, pipeline_class=_Compiler, forceinline=is_inlined, **_OPTIONS)
    # Left alone, numba compiles the function again for every integer or boolean constant that it is called with.
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template_for(tuple(map(numba.types.unliteral, args)), kws)
    return dispatcher


def type_of(function: Callable[..., Any], is_inlined: bool) -> Any:
    """Return numba's type of such a function."""
    return numba.typeof(dispatcher_of(function, is_inlined))


class Lowered(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One function's module, and the functions that it calls."""

    # numba would store a pointer in the machine code, of which there is none.
    codegen = types.SimpleNamespace(set_env=lambda name, environment: None)

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def linked(self) -> Any:
        """Return one module with this function and all that it calls."""
        reached, module = [self], llvm.parse_assembly("")
        for library in reached:
            module.link_in(library._final_module, preserve=True)
            reached += [
                called
                for called in dict.fromkeys(library._linking_libraries)
                if isinstance(called, Lowered) and called not in reached
            ]
        return module


@functools.cache
def only_lower() -> None:
    """Make numba stop at `Lowered` in this process, for its own functions too. It can then run nothing."""
    cpu_target.target_context.refresh()  # This compiles numba's runtime, which must have machine code.
    codegen.JITCPUCodegen._library_class = Lowered
    # For each operator and call that it meets, numba tries dozens of templates. That takes a third of its time.
    resolve = cpu_target.typing_context.resolve_function_type
    resolve_once = functools.cache(lambda function, arguments: resolve(function, arguments, {}))
    cpu_target.typing_context.resolve_function_type = lambda function, arguments, keywords: (
        resolve(function, arguments, keywords)
        if keywords or isinstance(function, str)
        else resolve_once(function, tuple(arguments))
    )
