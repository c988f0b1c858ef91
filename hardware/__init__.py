"""Drivers that turn pins and bytes into events, and push images and sounds out. They know no game."""
