"""Bench tools for the person who wires the table up."""
