"""Scores the firmware's throw detector on motion from a physics engine. Needs the `bench` extra, for MuJoCo."""

import argparse
import pickle
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.throws.hands import AWKWARD, HANDLINGS, THROWS, act
from benchmarks.throws.physics import STEP
from benchmarks.throws.sensor import LEAD_IN, Sensor
from firmware_tools.board import throws as firmware

SCORING_SEED = 41  # the detector was tuned on seed 1 alone
FLAT, COCKED = 10, 20  # degrees; between the two, either answer is fair
IN_TIME = 300  # milliseconds


def results(motion, sides, random):
    """Each (result, milliseconds after rest). The die is napping when the motion starts, as it mostly will be."""
    sensor = Sensor(random)
    detector = firmware.Detector(sensor.calibrate(sides))
    stream, found = sensor.stream(motion), []
    jitters = iter(random.integers(0, 2, len(stream)).tolist())
    step, is_napping = int(random.integers(100)), True
    while step < len(stream):
        if (result := detector.feed(*stream[step].tolist())) is not None:
            found.append((result, step + 50 - LEAD_IN - motion.rest / STEP))
        is_napping = is_napping and (step < LEAD_IN - 50 or detector.is_at_rest)
        step += (firmware.NAP_MS if is_napping and detector.is_at_rest else firmware.SAMPLE_MS) + next(jitters)
    return found


def motions(ways, sides, seed, count, cache):
    path = cache and cache / f"d{sides}-{ways[0].__name__}-{seed}-{count}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    made = [act(ways, sides, seed, index) for index in range(count)]
    if path:
        cache.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(made))
    return made


def verdict(motion, found):
    answers = [result for result, _ in found]
    if len(answers) != 1:
        return "doubled" if answers else "missed"
    return {motion.face: "face", firmware.COCKED: "cocked"}.get(answers[0], "wrong face")


def score(sides, options):
    random = np.random.default_rng([options.seed, sides])
    flat, between, cocked, faults, counted = (Counter() for _ in range(5))
    delays = {"a face": [], "cocked": []}
    throws = motions(THROWS, sides, options.seed, options.throws, options.cache)
    for motion in throws + motions(AWKWARD, sides, options.seed, options.throws // 10, options.cache):
        found = results(motion, sides, random)
        said = verdict(motion, found)
        (flat if motion.tilt < FLAT else cocked if motion.tilt > COCKED else between)[said] += 1
        if motion.tilt < FLAT and said != "face":
            faults[f"{motion.kind}: {said}"] += 1
        for result, delay in found:
            delays["cocked" if result == firmware.COCKED else "a face"].append(delay)
    for motion in motions(HANDLINGS, sides, options.seed, options.handlings, options.cache):
        if results(motion, sides, random):
            counted[motion.kind] += 1
    print(f"d{sides}, seed {options.seed}")
    print(f"  flat landings right: {flat['face']} of {flat.total()}, {flat['face'] / flat.total():.2%} {dict(faults)}")
    print(f"  tilted {FLAT} to {COCKED} degrees: {dict(between)}; tilted more: {dict(cocked)}")
    print(f"  handlings counted: {counted.total()} of {options.handlings} {dict(counted)}")
    for said, times in delays.items():
        median, high, most = np.percentile(times or [0], [50, 99, 100])
        late = f"{sum(time > IN_TIME for time in times)} of {len(times)} over {IN_TIME}"
        print(f"  ms from rest to {said}: median {median:.0f}, 99% {high:.0f}, most {most:.0f}; {late}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.throws", description=__doc__)
    parser.add_argument("--seed", type=int, default=SCORING_SEED)
    parser.add_argument("--throws", type=int, default=10_000, help="of each die")
    parser.add_argument("--handlings", type=int, default=1000, help="of each die")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the motion for the next run")
    for die in (6, 12):
        score(die, parser.parse_args())
