"""The machinery under the kernels: compiling, caching, SIMD lanes and threads. It knows nothing of the game."""
