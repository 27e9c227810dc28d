"""Valheim 1.0 worlds from their seed, bit for bit. The names in `__all__` are the public interface.

They are listed in `__init__.pyi` and imported on first use, so that the command line starts quickly.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__} - {"_", "lazy_loader"})
