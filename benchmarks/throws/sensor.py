"""What an accelerometer makes of the force on it."""

import numpy as np

from benchmarks.throws.physics import STEP, face_normals, into_die, quaternion

LEAD_IN = 500  # steps of lying still


class Sensor:
    """A cheap accelerometer, glued in at any angle and set to 44 Hz and ±4 g, as the firmware sets both kinds."""

    def __init__(self, random):
        self.random = random
        self.mount = quaternion(random.normal(size=3) * 2)
        self.gain = random.uniform(0.97, 1.03, 3)
        self.offset = random.uniform(-80, 80, 3)
        self.noise = random.uniform(3, 10)
        t = np.arange(30) * STEP
        response = np.exp(-2 * np.pi * 31 * t) * np.sin(2 * np.pi * 31 * t)  # second-order Butterworth
        self.response = response / response.sum()

    def read(self, force):
        read = into_die(self.mount, force) * 1000 * self.gain + self.offset
        return np.clip(read + self.random.normal(0, self.noise, read.shape), -4000, 4000).astype(int)

    def calibrate(self, sides):
        """On another day, and on a table that is not quite level."""
        slopes = quaternion(self.random.normal(0, np.radians(0.7), (sides, 3)))
        faces = self.read(into_die(slopes, face_normals(sides))).tolist()
        self.offset += self.random.uniform(-20, 20, 3)
        return faces

    def stream(self, motion):
        force = np.vstack([np.tile(motion.force[20], (LEAD_IN, 1)), motion.force[20:]]).astype(float)
        return self.read(np.stack([np.convolve(axis, self.response)[30 : len(axis)] for axis in force.T], 1))
