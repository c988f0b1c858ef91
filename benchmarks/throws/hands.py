"""What people do with a die: the ways to throw it, and the ways to handle it without throwing it."""

import numpy as np

from benchmarks.throws.physics import STEP, Scene, face_normals, half_height, lying_on, multiply

UP = np.array([0, 0, 1.0])
FLAT = (1, 1, 0)


def _smooth(t):
    """From 0 to 1 with the least jerk, as an arm moves."""
    u = t / t[-1]
    return u**3 * (10 - 15 * u + 6 * u**2)


def _lift(scene, least=0.04, most=0.15):
    random, along = scene.random, _smooth(scene.times(0.3, 0.6))
    move = UP * random.uniform(least, most) + scene.direction(FLAT) * random.uniform(0, 0.08)
    scene.grip(along * move, along * scene.direction() * random.uniform(0, 1.5 if least > 0.02 else 0.2))


def _shaking(scene):
    t = scene.times(0.4, 0.9)
    return np.sin(2 * np.pi * scene.random.uniform(3, 6) * t) * np.abs(np.sin(np.pi * t / t[-1])) ** 0.5


def _shake(scene):
    wave = _shaking(scene)
    scene.grip(wave * scene.direction() * scene.random.uniform(0.01, 0.035), wave * scene.direction() * 0.5)


def _rattle(scene, then_hold=0.0):
    moves = _shaking(scene) * scene.direction() * scene.random.uniform(0.015, 0.035)
    scene.cup(np.vstack([moves, np.zeros((round(then_hold / STEP), 3))]))


def _release(scene, speeds, spins, rises, obstacles=0.25):
    random, t = scene.random, scene.times(0.12, 0.22)
    heading = scene.direction(FLAT)
    velocity = heading * random.uniform(*speeds) + UP * random.uniform(*rises)
    axis = np.cross(UP, heading) + 0.7 * scene.direction()
    spin = axis / np.linalg.norm(axis) * random.uniform(*spins)
    gathering = np.cumsum(np.minimum(1, t / (t[-1] - 0.03)), axis=0) * STEP
    scene.grip(gathering * velocity, gathering * spin)
    if random.random() < obstacles:  # a board, a book or the game's box is in the way
        thickness = random.choice([0.003, 0.012, 0.02, 0.06])
        side = np.sign(heading[0]) * (0.15 + random.uniform(0.05, 0.18))
        scene.obstacle = np.array([scene.position[0] + side, scene.position[1], thickness - 0.05])
    if random.random() < 0.25:
        scene.knock(random.uniform(0.2, 1.2), 0.6)
    scene.settle()


def toss(scene):
    _lift(scene)
    _release(scene, (0.2, 1.0), (5, 30), (-0.2, 0.6))


def shake_and_toss(scene):
    _lift(scene, 0.07)
    _shake(scene)
    _release(scene, (0.2, 1.0), (5, 30), (-0.2, 0.6))


def rattle_and_toss(scene):
    _lift(scene, 0.1, 0.18)
    _rattle(scene)
    _release(scene, (0.2, 1.0), (5, 30), (-0.2, 0.6))


def low_roll(scene):
    _lift(scene, 0.015, 0.03)
    _release(scene, (0.4, 0.9), (10, 30), (0, 0.1))


def drop(scene):
    _lift(scene, 0.06)
    _release(scene, (0, 0.15), (2, 12), (-0.1, 0.1))


def into_a_gap(scene):
    """Ordinary throws almost never land cocked."""
    _lift(scene, 0.08)
    scene.obstacle = np.array([*scene.position[:2], scene.random.uniform(0.008, 0.02) - 0.05])
    _release(scene, (0, 0.05), (2, 12), (-0.1, 0.1), obstacles=0)


def _set_down(scene, any_face=False):
    """It meets the table a little askew and still moving, or is let go just above it."""
    random, normals = scene.random, face_normals(scene.sides)
    inverse = scene.orientation * (1, -1, -1, -1)
    ways = [
        multiply(lying_on(random.choice(normals), random.uniform(0, 6.28)), inverse)
        for _ in range(1 if any_face else 12)
    ]
    turn = max(ways, key=lambda way: abs(way[0]))
    turn = turn * np.sign(turn[0])
    rotation = turn[1:] / np.linalg.norm(turn[1:]) * 2 * np.arccos(min(1, turn[0]))
    t = scene.times(0.35, 0.9)
    haste = random.uniform(0, 0.4)
    descent = (1 - haste) * _smooth(t) + haste * (t / t[-1]) ** 2
    height = half_height(scene.sides) + random.uniform(-0.002, 0.004) - scene.position[2]
    askew = scene.direction(FLAT) * random.uniform(0, 0.15)
    lingering = ((0, len(scene.times(0.02, 0.15))), (0, 0))
    moves, turns = descent * UP * height, _smooth(t) * (rotation + askew)
    scene.grip(np.pad(moves, lingering, "edge"), np.pad(turns, lingering, "edge"))
    scene.settle()


def _hold(scene):
    still = 0 * scene.times(0.5, 1.5) * UP
    scene.grip(still, still)


def move(scene):
    _lift(scene)
    _set_down(scene)


def turn_over(scene):
    _lift(scene)
    _set_down(scene, any_face=True)


def hold(scene):
    _lift(scene)
    _hold(scene)
    _set_down(scene)


def shake_and_set_down(scene):
    _lift(scene, 0.07)
    _shake(scene)
    if scene.random.random() < 0.5:
        _hold(scene)
    _set_down(scene)


def rattle_and_set_down(scene):
    _lift(scene, 0.1, 0.18)
    _rattle(scene, then_hold=scene.random.uniform(0.1, 1.2))
    _set_down(scene)


def slide(scene):
    along = _smooth(scene.times(0.25, 0.8))
    moves = along * scene.direction(FLAT) * scene.random.uniform(0.03, 0.25)
    scene.grip(moves, along * UP * scene.random.uniform(-1, 1))
    scene.settle()


def nudge(scene):
    """A sleeve or a finger tips it, sometimes onto the next face."""
    along, heading = _smooth(scene.times(0.15, 0.4)), scene.direction(FLAT)
    angle, size = scene.random.uniform(0.1, 0.9), half_height(scene.sides)
    scene.grip(along * angle * size * (heading + 0.4 * UP), along * angle * np.cross(UP, heading))
    scene.settle()


def thump(scene):
    """A fist on the table, which can make the die hop."""
    scene.knock(0, 3)
    scene.settle()


THROWS = (toss, shake_and_toss, rattle_and_toss, low_roll, drop)
AWKWARD = (into_a_gap,)
HANDLINGS = (move, turn_over, hold, shake_and_set_down, rattle_and_set_down, slide, nudge, thump)


def act(ways, sides, seed, index):
    scene = Scene(sides, np.random.default_rng([seed, sides, len(ways), index]))
    way = ways[index % len(ways)]
    scene.leave(0.05)
    way(scene)
    return scene.motion(way.__name__.replace("_", " "))
