"""Turning kernels into machine code. Only helper processes and tests import it, and nothing else imports numba."""
