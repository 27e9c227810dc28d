"""Rounding an estimate, so that it looks no more precise than it is."""


def significant(value: float, digits: int = 2) -> float:
    return float(f"{value:.{digits}g}")
