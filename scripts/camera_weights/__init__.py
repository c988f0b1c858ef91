"""Trains the camera's two networks. docs/camera.md says how to run it."""
