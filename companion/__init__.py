"""The live table, its journal and the rules. Only `companion.rules.__all__` is public."""
