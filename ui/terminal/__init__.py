"""The terminal build: play by typing, the JSON mode for scripts, and what commands print."""
