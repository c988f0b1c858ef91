"""python -m scripts.camera_weights finder|reader PHOTOS. It needs torch and onnx beside the camera extra."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.camera.photos import is_held_back, pipped_frames
from hardware.camera import networks
from scripts.camera_weights.samples import TILE, Samples


def layer(inputs, outputs, stride=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """For each cell: whether a die's middle is there, the step to that middle, and the die's size."""

    def __init__(self):
        super().__init__()
        self.near = nn.Sequential(layer(3, 8, 2), layer(8, 16, 2), layer(16, 16))
        self.wide = nn.Sequential(layer(16, 32, 2), layer(32, 32), layer(32, 32, dilation=2), nn.Conv2d(32, 16, 1))
        self.head = nn.Sequential(layer(16, 16), nn.Conv2d(16, 4, 1))
        self.head[1].bias.data[0] = -4

    def forward(self, pictures):
        near = self.near(pictures / 64 - 2)
        return self.head(near + functional.interpolate(self.wide(near), scale_factor=2.0))


class Reader(nn.Module):
    """One to six pips, some other die, or no die."""

    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(
            *(layer(3, 16), layer(16, 24, 2), layer(24, 24), layer(24, 48, 2), layer(48, 48), layer(48, 64, 2)),
            *(layer(64, 64), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, networks.CLASSES)),
        )

    def forward(self, crops):
        return self.layers(crops)


def as_tensors(pictures, wanted):
    return torch.from_numpy(pictures).permute(0, 3, 1, 2), torch.from_numpy(np.array(wanted))


def finder_loss(model, samples):
    tiles, maps = zip(*(samples.tile() for _ in range(16)), strict=True)
    pictures, wanted = as_tensors(np.array(tiles, np.float32), maps)
    found = model(pictures)
    heat, logits, weight = wanted[:, 0], found[:, 0], wanted[:, 4:]
    missed = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    astray = (found[:, 1:] - wanted[:, 1:4]).abs() * weight * torch.tensor([1.0, 1.0, 3.0])[:, None, None]
    return (4 * (missed * (logits.sigmoid() - heat) ** 2).sum() + 0.25 * astray.sum()) / len(found)


def reader_loss(model, samples):
    real, chosen = samples.real_crops(24)
    crops, classes = zip(*real, *(samples.other_crop() for _ in range(24)), strict=True)
    pictures, wanted = as_tensors(networks.evened(np.array(crops)), classes)
    found = model(pictures)
    doubts = functional.cross_entropy(found.detach(), wanted, reduction="none").numpy()
    samples.hardness[chosen] += 0.2 * (doubts[: len(chosen)] - samples.hardness[chosen])
    return functional.cross_entropy(found, wanted, label_smoothing=0.004)


def export(model, name, side):
    free = {"pictures": {0: "count"} if name == "reader" else {2: "rows", 3: "columns"}}
    example = torch.zeros(1, 3, side, side)
    path = networks.WEIGHTS / f"{name}.onnx"
    torch.onnx.export(model.eval(), example, path, input_names=["pictures"], dynamic_axes=free, dynamo=False)
    model.train()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["finder", "reader"])
    parser.add_argument("photos", type=Path, help="frames of pipped dice, with labels.csv")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=6e-3)
    parser.add_argument("--state", type=Path, help="where to keep the weights meanwhile, and to go on from")
    given = parser.parse_args()
    torch.manual_seed(16)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    frames = enumerate(pipped_frames(given.photos).items())
    samples = Samples([(cv2.imread(str(path)), dice) for index, (path, dice) in frames if not is_held_back(index)])
    if given.name == "finder":
        model, loss_of, side = Finder(), finder_loss, TILE
    else:
        model, loss_of, side = Reader(), reader_loss, networks.CROP
        samples.look_through(networks.Networks())
    if given.state and given.state.exists():
        model.load_state_dict(torch.load(given.state))
    model.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, given.rate, total_steps=given.steps, pct_start=0.1)
    losses = []
    for step in range(1, given.steps + 1):
        loss = loss_of(model, samples)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        rates.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == given.steps:
            print(f"step {step}: loss {np.mean(losses[-500:]):.3f}, {time.process_time():.0f} s of CPU", flush=True)
            export(model, given.name, side)
            if given.state:
                torch.save(model.state_dict(), given.state)


if __name__ == "__main__":
    main()
