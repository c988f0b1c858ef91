"""A die, a table and a hand in MuJoCo. It gives the force that a sensor in the die feels, and knows no detector."""

import itertools
from dataclasses import dataclass
from functools import cache

import mujoco
import numpy as np
from mujoco import rollout

STEP = 0.001
G = 9.81
MASS = 0.04
_GOLDEN = (1 + 5**0.5) / 2
_CONTROLS = mujoco.mjtState.mjSTATE_XFRC_APPLIED.value | mujoco.mjtState.mjSTATE_EQ_ACTIVE.value
_CONTROLS |= mujoco.mjtState.mjSTATE_MOCAP_POS.value | mujoco.mjtState.mjSTATE_MOCAP_QUAT.value
_STILL_SPEED, _STILL_SPIN = 0.005, 0.3  # metres and radians a second
_CUP = 0.038  # from the middle of two cupped hands to the skin
_ROUNDING = 0.002
_AWAY = (0.0, 0.0, 5.0)
UPRIGHT = np.array([1.0, 0, 0, 0])


def _cycled(a, b):
    return [np.roll((0, s * a, t * b), turn) for turn in range(3) for s in (1, -1) for t in (1, -1)]


def face_normals(sides):
    normals = np.vstack([np.eye(3), -np.eye(3)]) if sides == 6 else np.array(_cycled(_GOLDEN, 1))
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def half_height(sides):
    return 0.0175 if sides == 6 else 0.021


def _numbers(vector):
    return " ".join(map(str, vector))


@cache
def _world(sides):
    corners = np.array([*itertools.product((1, -1), repeat=3), *(_cycled(1 / _GOLDEN, _GOLDEN) if sides == 12 else ())])
    corners = corners * half_height(sides) / (corners @ face_normals(sides)[0]).max()
    shape = 'type="mesh" mesh="die"' if sides == 12 else f'type="box" size="{f"{half_height(6)} " * 3}"'
    # A mesh meets a plane at three points at most, and would wobble on them for ever. So the table meets the corners.
    tips = "".join(
        f'<geom size="{_ROUNDING}" pos="{_numbers(corner * (1 - _ROUNDING / half_height(sides)))}" mass="0"'
        ' contype="0" conaffinity="4"/>'
        for corner in corners
    )
    skin = "".join(
        f'<geom type="box" size=".048 .048 .048" pos="{_numbers(normal * (_CUP + 0.048))}" priority="2"'
        ' solref="-12000 -130" contype="2" conaffinity="0"/>'
        for normal in face_normals(6)
    )
    # Two books with a gap between them.
    books = "".join(
        f'<geom type="box" size=".067 .3 .05" pos="{x} 0 0" priority="1" contype="4" conaffinity="0"/>'
        for x in (-0.083, 0.083)
    )
    edges = "".join(
        f'<geom type="capsule" size=".001" fromto="{x} -.3 .0489 {x} .3 .0489" priority="1" conaffinity="0"/>'
        for x in (-0.149, -0.017, 0.017, 0.149)
    )
    model = mujoco.MjModel.from_xml_string(f"""
        <mujoco>
          <option timestep="{STEP}" tolerance="1e-6" noslip_iterations="5"/>
          <default><geom solimp=".01 .95 .0005"/></default>
          <asset><mesh name="die" vertex="{_numbers(corners.ravel())}"/></asset>
          <worldbody>
            <geom type="plane" size="5 5 1" priority="1" contype="4" conaffinity="0"/>
            <body name="fingers" mocap="true"/>
            <body name="cup" mocap="true" pos="0 0 5">{skin}</body>
            <body name="obstacle" mocap="true" pos="3 0 0">{books}{edges}</body>
            <body name="die">
              <freejoint/><geom {shape} mass="{MASS}" conaffinity="3"/>{tips}<site name="sensor" pos=".001 0 0"/>
            </body>
          </worldbody>
          <equality>
            <weld body1="fingers" body2="die" relpose="0 0 0 1 0 0 0" solref="0.008 1" torquescale=".05"/>
          </equality>
          <sensor><accelerometer site="sensor"/></sensor>
        </mujoco>""")
    return model, mujoco.MjData(model)


def multiply(p, q):
    w = p[..., :1] * q[..., :1] - (p[..., 1:] * q[..., 1:]).sum(-1, keepdims=True)
    return np.concatenate([w, p[..., :1] * q[..., 1:] + q[..., :1] * p[..., 1:] + np.cross(p[..., 1:], q[..., 1:])], -1)


def quaternion(rotation):
    angle = np.linalg.norm(rotation, axis=-1, keepdims=True)
    return np.concatenate([np.cos(angle / 2), rotation * np.sinc(angle / 2 / np.pi) / 2], -1)


def into_die(orientation, vector):
    twice = 2 * np.cross(-orientation[..., 1:], vector)
    return vector + orientation[..., :1] * twice + np.cross(-orientation[..., 1:], twice)


def lying_on(normal, heading):
    """The orientation with that face on top."""
    axis = np.cross(normal, (0, 0, 1))
    axis = axis / np.linalg.norm(axis) if np.linalg.norm(axis) > 1e-9 else np.array([1.0, 0, 0])
    return multiply(quaternion(np.array([0, 0, heading])), quaternion(axis * np.arccos(np.clip(normal[2], -1, 1))))


@dataclass
class Motion:
    kind: str
    force: np.ndarray  # in g, along the die's axes, for each step
    rest: float  # when it last moved, in seconds
    face: int  # the one nearest the top, from 1
    tilt: float  # of that face, in degrees


class Scene:
    """Worked in the table's frame, so that a knock on the table is a force on the die."""

    def __init__(self, sides, random):
        self.sides, self.random = sides, random
        self.model, self.data = _world(sides)
        self.model.site_pos[0] = self.direction() * random.uniform(0, 0.007)
        # From a cloth to bare wood.
        stiffness, damping, friction = random.uniform(6e4, 2.5e5), random.uniform(0.12, 0.5), random.uniform(0.25, 0.9)
        furniture = self.model.geom_priority == 1
        self.model.geom_solref[furniture] = (-stiffness, -2 * damping * stiffness**0.5)
        self.model.geom_friction[furniture, 0] = friction
        self.obstacle = np.array([3.0, 0, 0])
        self._palms = quaternion(self.direction((1, 1, 0)) * random.uniform(0, 0.7))
        pose = [0, 0, half_height(sides), *lying_on(random.choice(face_normals(sides)), random.uniform(0, 6.28))]
        self.state = np.array([0, *pose, *np.zeros(6)])
        self._forces, self._moving = [], []
        self._knock = np.zeros((0, 3))

    @property
    def position(self):
        return self.state[1:4].copy()

    @property
    def orientation(self):
        return self.state[4:8].copy()

    def direction(self, axes=(1, 1, 1)):
        vector = self.random.normal(size=3) * axes
        return vector / np.linalg.norm(vector)

    def times(self, least, most):
        return np.arange(1, round(self.random.uniform(least, most) / STEP) + 1)[:, None] * STEP

    def knock(self, after, strongest):
        """An elbow or a mug makes the table ring."""
        t, random = self.times(0.5, 0.5), self.random
        ring = np.sin(2 * np.pi * random.uniform(15, 60) * t) * np.exp(-t / random.uniform(0.02, 0.08))
        ring = ring * self.direction((0.5, 0.5, 1)) * random.uniform(0.1, strongest) * G
        self._knock = np.vstack([np.zeros((round(after / STEP), 3)), ring])

    def grip(self, moves, turns):
        """The fingers move and turn the die, by so much at each step from where it is."""
        fingers = self.position + moves, multiply(quaternion(turns + self.tremor(len(moves), 15)), self.orientation)
        self._run(len(moves), fingers=(fingers[0] + self.tremor(len(moves)), fingers[1]))

    def cup(self, moves):
        """The die is loose between two hands. This is worked in their frame, or friction would not pass on a tremor."""
        path = moves + self.tremor(len(moves))
        self._knock = np.clip(np.diff(path, 2, axis=0) / STEP**2, -8 * G, 8 * G)
        self._run(len(moves), cup=self.position)

    def tremor(self, steps, scale=1):
        t = np.arange(steps)[:, None] * STEP
        shakes = np.sin(2 * np.pi * self.random.uniform(7, 12, 3) * t) * self.random.uniform(2e-5, 1e-4, 3)
        return scale * (shakes + np.sin(2 * np.pi * self.random.uniform(0.5, 2, 3) * t) * 5e-4)

    def leave(self, seconds):
        self._run(round(seconds / STEP))

    def settle(self):
        for _ in range(40):
            self.leave(0.2)
            if not self._moving[-1].any():
                break
        self.leave(0.3)

    def _run(self, steps, fingers=None, cup=_AWAY):
        table = np.zeros((steps, 3))
        table[: len(self._knock)] = self._knock[:steps]
        self._knock = self._knock[steps:]
        pushes = np.zeros((steps, self.model.nbody, 6))
        pushes[:, -1, :3] = -MASS * table
        places, turns = np.zeros((steps, 3, 3)), np.tile(UPRIGHT, (steps, 3, 1))
        places[:, 1], places[:, 2] = cup, self.obstacle
        turns[:, 1] = self._palms
        if fingers:
            places[:, 0], turns[:, 0] = fingers
        parts = pushes, np.full(steps, float(bool(fingers))), places, turns
        controls = np.hstack([part.reshape(steps, -1) for part in parts])
        states, sensed = rollout.rollout(self.model, self.data, self.state, controls, control_spec=_CONTROLS)
        states, self.state = states[0], states[0, -1]
        self._forces.append((sensed[0] + into_die(states[:, 4:8], table)) / G)
        speed, spin = np.linalg.norm(states[:, 8:11], axis=1), np.linalg.norm(states[:, 11:14], axis=1)
        self._moving.append((speed > _STILL_SPEED) | (spin > _STILL_SPIN))

    def motion(self, kind):
        heights = face_normals(self.sides) @ into_die(self.orientation, np.array([0, 0, 1.0]))
        rest = np.flatnonzero(np.concatenate([[True], *self._moving]))[-1] * STEP
        tilt = np.degrees(np.arccos(min(1, heights.max())))
        return Motion(kind, np.vstack(self._forces).astype(np.float16), rest, int(heights.argmax()) + 1, tilt)
