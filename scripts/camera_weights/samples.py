"""What the networks learn from: drawn dice of every sort, and real photos of pipped ones, both shaken up."""

import colorsys
import math
from dataclasses import replace

import cv2
import numpy as np

from hardware.camera.networks import CLASSES, CROP, CROP_REACH, NO_DIE, OTHER_DIE, STRIDE, USUAL_SIZE
from hardware.sim import painted_dice as paint

TILE = 96  # the finder learns on tiles this wide
SPRITE = 44
random = np.random.default_rng(16)
between, chance = random.uniform, random.random
NOISE = random.normal(0, 1, (256, 256, 3)).astype(np.float32)


def pick(choices):
    return choices[random.integers(len(choices))]


def any_colour():
    kind = chance()
    if kind < 0.35:
        return tuple(np.clip((between(190, 250) if kind < 0.23 else between(15, 60)) + between(-12, 8, 3), 0, 255))
    return tuple(255 * part for part in colorsys.hsv_to_rgb(chance(), between(0.2, 1), between(0.2, 1)))


def ink_for(body):
    while True:
        ink = any_colour()
        if np.abs(np.subtract(ink, body)).max() > 70:
            return ink


def clouds(side, grain):
    return cv2.resize(random.normal(0, 1, (grain, grain, 3)).astype(np.float32), (side, side), interpolation=2)


def any_design(is_pipped):
    body, kind = any_colour(), chance()
    ink = ink_for(body)
    if is_pipped:
        spread = between(0.42, 0.6)
        pip, ace = between(0.13, min(0.23, spread * 0.46)), pick([1, 1, 1, between(1, 1.8)])
        design = paint.pipped(body, ink, pip=pip, spread=spread, ace=ace)
        if chance() < 0.15:  # some faces have their own ink, as red ones and fours do
            other = paint.pipped(body, ink_for(body), pip=pip, spread=spread, ace=ace)
            design = replace(design, pictures=tuple(map(pick, zip(design.pictures, other.pictures, strict=True))))
    elif kind < 0.55:
        sides = pick([6, 6, 6, 8, 12, 12, 20, 20])
        names = [str(face + 1) for face in range(sides)] if chance() < 0.85 else random.choice(list("AXOS?+-0#"), sides)
        design = paint.lettered(list(names), body, ink, height=between(0.5, 0.9), bold=int(random.integers(4)))
    elif kind < 0.8:
        palette = {name: any_colour() for name in "abcdef"}
        names = [name + pick(["", "", "/" + pick("abcdef")]) for name in palette]
        design = paint.coloured(names, body, reach=between(0.55, 1.1), is_round=chance() < 0.5, palette=palette)
    else:
        design = paint.pictured(int(random.integers(1 << 30)), body, [ink, pick([ink, ink_for(body)])])
    marbling = between(4, 18) * (chance() < 0.35)
    pictures = tuple(np.clip(each + marbling * clouds(paint.FACE, 5)[..., :1], 0, 255) for each in design.pictures)
    return replace(design, pictures=pictures, roundness=chance())


def with_glints(die):
    """Streaks of light along the edges, and a sheen, which are no pips."""
    shine, middle = np.zeros(die.shape[:2], np.uint8), len(die) // 2
    for _ in range(random.integers(4)):
        start, reach = between(0, 360), round(SPRITE * between(0.28, 0.42))
        cv2.ellipse(shine, (middle, middle), (reach, reach), 0, start, start + between(5, 70), between(60, 255), 1, 16)
    if chance() < 0.3:
        shine = np.maximum(shine, np.clip(clouds(len(die), 3)[..., 0] * 50, 0, 110).astype(np.uint8))
    die[..., :3] = die[..., :3] + (255 - die[..., :3]) * (shine[..., None] / 255)
    return die


def sprite_bank(designs):
    """Sprites for each class of die."""
    bank = [[] for _ in range(OTHER_DIE + 1)]
    for index in range(designs):
        is_pipped = index % 5 < 3
        design = any_design(is_pipped)
        for face in random.permutation(len(design.names))[:6]:
            lean = np.clip(random.normal(0, pick([0.02, 0.15, 0.22]), 2), -0.38, 0.38)
            die = paint.sprite(design, face, SPRITE, between(0, math.tau), tuple(lean))
            bank[face if is_pipped else OTHER_DIE].append(with_glints(die) if chance() < 0.6 else die)
    return bank


def any_ground(side):
    """Felt, card or wood, with a tray's walls, print, stains and sometimes a hand. Or a die from too near."""
    if chance() < 0.12:
        face = pick(any_design(chance() < 0.6).pictures)
        matrix = turned(*between(8, paint.FACE - 8, 2), between(1.7, 6), side)
        border = pick([cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT])
        near = cv2.warpAffine(face, matrix, (side, side), None, cv2.INTER_CUBIC, border, any_colour())
        return np.clip(near, 0, 255).astype(np.uint8)
    ground = np.float32(any_colour()) + clouds(side, 3)[..., :1] * between(0, 14)
    if chance() < 0.5:
        grain = cv2.resize(NOISE[: pick([4, side // 2, side]), : pick([side // 3, side])], (side, side))
        ground += grain[..., :1] * between(1, 12)
    ground = np.clip(ground, 0, 255).astype(np.uint8)
    for _ in range(pick([0, 0, 1, 2, 4])):
        first, last = (random.integers(-side // 2, side * 3 // 2, 2).tolist() for _ in range(2))
        kind = chance()
        if kind < 0.4:
            cv2.line(ground, first, last, any_colour(), int(random.integers(1, 14)), cv2.LINE_AA)
        elif kind < 0.65:
            cv2.rectangle(ground, first, (first[0] + 2 * side, first[1] + 2 * side), any_colour(), pick([-1, 3, 8]))
        elif kind < 0.85:
            cv2.circle(ground, first, int(random.integers(1, 9)), any_colour(), -1, cv2.LINE_AA)
        else:
            cv2.putText(ground, str(random.integers(1 << 20)), first, 0, between(0.3, 0.7), any_colour())
    if chance() < 0.2:
        put_any_hand(ground, between(0, side, 2), between(8, 30))
    return ground


def put_any_hand(scene, near, size):
    """With one of its fingertips about there."""
    heading, skin = between(0, math.tau), np.array([0.6, 0.75, 1]) * between(80, 240) + between(-10, 10, 3)
    back, aside = pick([(0.7, -0.8), (0.35, 0), (0.6, 0.8), (1.2, 1.6), (2.4, -2.2), between(0, 4, 2) - (0, 2)])
    cos, sin = math.cos(heading), math.sin(heading)
    tip = near[0] + size * (back * cos + aside * sin), near[1] + size * (back * sin - aside * cos)
    paint.put_hand(scene, tip, heading, size, tuple(skin))


def photographed(picture, is_real):
    """Under another light, through another lens."""
    if chance() < (0.3 if is_real else 0):
        picture = picture[..., random.permutation(3)]
    if is_real and chance() < 0.05:
        picture = 255 - picture
    picture = picture.astype(np.float32)
    if chance() < (0.12 if is_real else 0.6):
        picture = cv2.GaussianBlur(picture, (0, 0), between(0.3, 0.8 if is_real else 1.1))
    top, left = random.integers(256 - len(picture), size=2)
    picture *= (between(0.65, 1.25) * between(0.87, 1.13, 3)).astype(np.float32)
    picture += NOISE[top : top + len(picture), left : left + len(picture)] * between(0, 4) + between(-10, 20)
    picture = np.clip(picture, 0, 255).astype(np.uint8)
    if not is_real and chance() < 0.5:
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, [1, int(between(50, 95))])[1], cv2.IMREAD_COLOR)
    return picture


def turned(x, y, scale, side):
    """The matrix that brings that point to the middle of a square, at any angle and perhaps mirrored."""
    linear = cv2.getRotationMatrix2D((0, 0), between(0, 360), scale)[:, :2] * [pick([1, -1]), between(0.92, 1.08)]
    return np.c_[linear, (side - 1) / 2 - linear @ (x, y)]


def resized(die, size):
    side = max(4, round(len(die) * size / SPRITE))
    return cv2.resize(die, (side, side), interpolation=cv2.INTER_AREA)


class Samples:
    """`photos` are pairs of a picture and its dice, each as (x, y, size, pips)."""

    def __init__(self, photos, designs=2000):
        self.photos = photos
        self.halves = [cv2.resize(photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for photo, _ in photos]
        self.dice, self.decoys = [], []
        self.bank = sprite_bank(designs)
        self.grounds = [any_ground(TILE) for _ in range(3000)]

    def look_through(self, networks):
        """The reader learns on what the finder will hand it: the dice as that frames them, and its mistakes."""
        for photo, dice in self.photos:
            spots = networks.find(photo, 320)
            for x, y, size, pips in dice:
                near = [spot for spot in spots if math.hypot(spot.x - x, spot.y - y) < 0.35 * size]
                self.dice.append((photo, (near[0].x, near[0].y, near[0].size, pips) if near else (x, y, size, pips)))
            for spot in spots:
                if all(math.hypot(spot.x - x, spot.y - y) > 0.6 * size for x, y, size, _ in dice):
                    self.decoys.append((photo, (spot.x, spot.y, spot.size)))
        self.hardness = np.ones(len(self.dice))

    def any_sprite(self):
        return pick(self.bank[OTHER_DIE if chance() < 0.5 else random.integers(6)])

    def real_crops(self, count):
        """Crops of real dice with their classes, and which dice they are. Hard ones come more often."""
        odds = self.hardness.clip(max=0.8) + 0.08
        chosen = random.choice(len(self.dice), count, p=odds / odds.sum())
        dice = [self.dice[index] for index in chosen]
        return [(photographed(self._cut(photo, *die[:3]), True), die[3] - 1) for photo, die in dice], chosen

    def other_crop(self):
        """A drawn one, or a real one of no die, with its class."""
        if chance() < 0.06:
            photo, dice = pick(self.photos)
            x, y = between(0, len(photo), 2) if chance() < 0.6 else pick(dice)[:2] + between(-35, 35, 2)
            if self.decoys and chance() < 0.5:
                photo, spot = pick(self.decoys)
                return photographed(self._cut(photo, *spot), True), NO_DIE
            if all(math.hypot(x - die[0], y - die[1]) > 0.55 * die[2] for die in dice):
                return photographed(self._cut(photo, x, y, between(25, 50)), True), NO_DIE
        label = random.choice(CLASSES, p=[0.095] * 6 + [0.3, 0.13])
        scene, size = pick(self.grounds).copy(), between(24, 46)
        for _ in range(pick([0, 0, 1, 2])):
            angle, apart = between(0, math.tau), size * between(0.78, 1.1)
            near = resized(self.any_sprite(), size * between(0.8, 1.1))
            paint.put(scene, near, 48 + apart * math.cos(angle), 48 + apart * math.sin(angle))
        if label != NO_DIE:
            paint.put(scene, resized(pick(self.bank[label]), size), 48, 48, between(0, 0.6))
        elif chance() < 0.5:
            put_any_hand(scene, (48, 48), size * between(0.5, 1.3))
            if chance() < 0.3:  # at the picture's edge, beyond which its last row is repeated
                edge = random.integers(50, 62)
                scene[edge:] = scene[edge]
        return photographed(self._cut(scene, 47.5, 47.5, size), False), label

    def _cut(self, picture, x, y, size):
        x, y = random.normal((x, y), 0.03 * size)
        matrix = turned(x, y, CROP / (size * CROP_REACH * math.exp(random.normal(0, 0.08))), CROP)
        return cv2.warpAffine(picture, matrix, (CROP, CROP), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    def tile(self):
        """A tile for the finder, and five maps: heat, the step to the middle (two), the size, and where those count."""
        is_real = chance() < 0.4
        scene, dice = self._real_tile() if is_real else self._drawn_tile()
        cells = TILE // STRIDE
        maps = np.zeros((5, cells, cells), np.float32)
        rows, columns = (np.mgrid[:cells, :cells] + 0.5) * STRIDE - 0.5
        for x, y, size in dice:
            heat = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * max(2.6, 0.16 * size) ** 2))
            if (peak := heat.max()) > 0.3:
                heat /= peak
                own = heat > maps[0]
                wanted = heat, (x - columns) / STRIDE, (y - rows) / STRIDE, math.log(size / USUAL_SIZE) + 0 * heat
                maps[:, own] = np.array([*wanted, heat * (heat > 0.3) * (0.3 if is_real else 1)])[:, own]
        return photographed(scene, is_real), maps

    def _real_tile(self):
        index = random.integers(len(self.photos))
        photo, dice = self.photos[index]
        x, y = pick(dice)[:2] + between(-70, 70, 2) if chance() < 0.7 else between(0, len(photo), 2)
        scale = math.exp(between(math.log(0.36), math.log(0.7 if chance() < 0.8 else 1.2)))
        matrix = turned(x, y, scale, TILE)
        halved = np.c_[matrix[:, :2] * 2, matrix @ (0.5, 0.5, 1)]
        source, placing = (self.halves[index], halved) if scale < 0.65 else (photo, matrix)
        scene = cv2.warpAffine(source, placing, (TILE, TILE), borderMode=cv2.BORDER_REPLICATE)
        return scene, [(*(matrix @ (die[0], die[1], 1)), die[2] * scale) for die in dice]

    def _drawn_tile(self):
        scene, dice = pick(self.grounds).copy(), []
        usual, shadow = math.exp(between(math.log(11), math.log(52))), between(-0.1, 0.6)
        for _ in range(pick([0, 2, 4, 6, 9])):
            size, (x, y) = usual * between(0.85, 1.15), between(0, TILE, 2)
            if dice and chance() < 0.4:
                angle, (x, y, other) = between(0, math.tau), pick(dice)
                x, y = (x, y) + (size + other) * between(0.4, 0.5) * np.array([math.cos(angle), math.sin(angle)])
            if all(math.hypot(x - die[0], y - die[1]) > 0.39 * (size + die[2]) for die in dice):
                paint.put(scene, resized(self.any_sprite(), size), x, y, max(0, shadow))
                dice.append((x - 0.5, y - 0.5, size))
        return scene, dice
