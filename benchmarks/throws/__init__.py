"""The throw detector of our own die, scored on motion from a physics engine."""
