"""The systems and processors for which kernels can be built."""

from typing import Any, NamedTuple

# What kernels call in the system's C library. The second line is for processors without SSE4.1.
MATH_FUNCTIONS = (
    *("acos", "atan2", "cos", "fmod", "hypot", "pow", "sin"),
    *("ceil", "ceilf", "floor", "floorf", "rint"),
)


class Target(NamedTuple):
    """A system and a processor, by LLVM's names."""

    triple: str
    processor: str
    features: str = ""
    is_linked: bool = True  # Whether a linker takes the code. If not, llvmlite loads it as it is.

    def machine(self) -> Any:
        """Return LLVM's description of it."""
        import llvmlite.binding as llvm

        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        linked = {"reloc": "pic", "codemodel": "small"}
        loaded = {"reloc": "static" if self.triple.startswith("x86") else "default", "jit": True}
        return llvm.Target.from_triple(self.triple).create_target_machine(
            self.processor, self.features, opt=3, **(linked if self.is_linked else loaded)
        )
