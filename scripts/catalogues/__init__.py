"""Keeps the translations in step with the source. Run it as scripts/translations."""
