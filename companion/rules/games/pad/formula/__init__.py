"""The formulas of a pad. Each is worked out for all the players at once, like a column of a spreadsheet."""
