"""Write data/samples.json: how much each of the game's variants changes. It takes about ten minutes."""

from pathlib import Path

import msgspec

from worldgen.game.tables.variant_file import load_variant_table
from worldgen.guide.measuring import measure

OUTPUT = Path(__file__).parents[1] / "data" / "samples.json"
SEEDS = range(1000, 1050)
CREDIT = "Our own measurement, by tools/sample_variants.py. worldgen/guide/samples.py describes the fields."

if __name__ == "__main__":
    table = load_variant_table()
    samples = measure(table, table, SEEDS)
    rows = ",\n".join(f'  "{name}": {msgspec.json.encode(it).decode()}' for name, it in samples.items())
    OUTPUT.write_text(f'{{\n "credit": "{CREDIT}",\n "variants": {{\n{rows}\n }}\n}}\n', encoding="utf-8")
