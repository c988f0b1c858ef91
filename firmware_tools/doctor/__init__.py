"""Finds out what is plugged in, and what is wrong. docs/doctor.md is its manual."""
