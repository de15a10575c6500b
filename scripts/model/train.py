"""Draws the data, trains the network that reads a cell, and writes its weights.

    python train.py PICTURES MNIST ../../src/picture/stages/weights.bin

docs/model.md says what the two folders hold, and what must be installed.
"""
import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

import cells

SEED = 1
DRAWN = 500_000
# How many views there are of each photographed digit. Real handwriting is the scarcest kind.
VIEWS = {"newspaper": 6, "digits": 6, "played": 24}
BATCH = 256
# Each convolution's channels, and whether the picture is halved after it. network.rs has the same.
CONVOLUTIONS = [(16, True), (32, True), (48, False), (48, True), (64, False)]
HIDDEN = 96
# The outputs are a blank and nine digits, then handwriting, then four quarter turns.
DIGITS, HAND, TURNS = slice(0, 10), 10, slice(11, 15)
# The weights' file opens with this, whose last character is the version of its layout.
MAGIC = b"SDN1"


def network() -> nn.Sequential:
    layers, inputs, side = [], 1, cells.INPUT
    for channels, halves in CONVOLUTIONS:
        layers += [nn.Conv2d(inputs, channels, 3, padding=1, bias=False)]
        layers += [nn.MaxPool2d(2)] * halves + [nn.BatchNorm2d(channels), nn.ReLU()]
        inputs, side = channels, side // 2 if halves else side
    head = [nn.Flatten(), nn.Dropout(0.1), nn.Linear(inputs * side**2, HIDDEN), nn.ReLU()]
    return nn.Sequential(*layers, *head, nn.Linear(HIDDEN, TURNS.stop))


def standardized(pixels: torch.Tensor) -> torch.Tensor:
    """Takes out brightness and contrast. The 4 keeps a blank cell's noise from looking like ink."""
    values = pixels.float()[:, None]
    spread = values.std((2, 3), correction=0, keepdim=True)
    return (values - values.mean((2, 3), keepdim=True)) / (spread + 4)


def label_handwriting(model: nn.Module, played: list[cells.Photograph]) -> np.ndarray:
    """Says for each cell of the played grids whether it is written, which their labels do not.

    Their clues look the same after a half turn. So a digit opposite a blank is written, and any
    other is of the same kind as the one opposite, which the network judges from the two together.
    """
    start, kinds = cells.EDGE - 4, []
    model.eval()
    for grid in played:
        views = np.array([grid.canvas(cell)[start:-start, start:-start] for cell in range(81)])
        pixels = functional.avg_pool2d(torch.from_numpy(views * 255), 2)
        with torch.no_grad():
            odds = model(standardized(pixels))[:, HAND].numpy()
        filled = np.array([digit != "." for digit in grid.label])
        both = odds + odds[::-1]
        kind = np.where(abs(both) < 2, cells.UNKNOWN, both > 0)
        kinds.append(np.where(filled, np.where(filled[::-1], kind, cells.WRITTEN), cells.UNKNOWN))
    model.train()
    return np.concatenate(kinds)


def save(model: nn.Sequential, path: Path) -> None:
    """Writes each layer as a matrix from inputs to outputs and then its biases, in little-endian
    floats. Inputs go by row, column and channel, and each normalization is folded in."""
    parts = []
    of_kind = lambda kind: [layer for layer in model if isinstance(layer, kind)]
    for convolution, norm in zip(of_kind(nn.Conv2d), of_kind(nn.BatchNorm2d)):
        # The scale is applied after pooling, so only a positive one can be folded in before it.
        scale = norm.weight / (norm.running_var + norm.eps).sqrt()
        assert (scale > 0).all()
        parts += [convolution.weight.permute(2, 3, 1, 0) * scale, norm.bias - norm.running_mean * scale]
    hidden, last = of_kind(nn.Linear)
    by_place = hidden.weight.reshape(HIDDEN, CONVOLUTIONS[-1][0], -1).permute(2, 1, 0)
    parts += [by_place, hidden.bias, last.weight.T, last.bias]
    path.write_bytes(MAGIC + b"".join(part.detach().numpy().astype("<f4").tobytes() for part in parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pictures", "mnist", "weights"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--steps", type=int, default=12_000)
    options = parser.parse_args()
    random = np.random.default_rng(SEED)
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)

    artist, grids = cells.Artist(options.mnist, random), cells.photographs(options.pictures)
    played = [grid for grid in grids if grid.kind == "played"]
    # A sample's last value is its place among the played grids' cells, or -1.
    samples = [(*artist.cell(), -1) for _ in range(DRAWN)]
    for number, grid in enumerate(played + [grid for grid in grids if grid.kind != "played"]):
        for cell, symbol in enumerate(grid.label):
            digit = 0 if symbol == "." else int(symbol)
            kind = cells.PRINTED if digit and grid.kind == "newspaper" else cells.UNKNOWN
            place = 81 * number + cell if grid.kind == "played" else -1
            for _ in range(VIEWS[grid.kind] // (1 if digit else 3)):
                samples.append((cells.photograph(grid.canvas(cell), random, 0.5), digit, kind, place))
    pixels, digits, kinds, places = (torch.from_numpy(np.array(part)) for part in zip(*samples))
    print(f"{len(grids)} photographs, {len(samples)} cells", flush=True)

    model = network().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=options.steps, pct_start=0.1)
    losses = []
    for step in range(1, options.steps + 1):
        if step % (options.steps // 4) == 0:
            labels = torch.from_numpy(label_handwriting(model, played))
            kinds = torch.where(places >= 0, labels[places], kinds)
        batch = torch.randint(len(pixels), (BATCH,))
        inputs, digit, kind = standardized(pixels[batch]), digits[batch], kinds[batch]
        # The first few are turned clockwise, and teach only the turn.
        turns, few = torch.zeros(BATCH, dtype=torch.long), BATCH // 20
        for turn in (1, 2, 3):
            part = slice((turn - 1) * few, turn * few)
            inputs[part], turns[part] = inputs[part].rot90(-turn, (2, 3)), turn
        outputs = model(inputs.contiguous(memory_format=torch.channels_last))
        upright = turns == 0
        known = upright & (kind != cells.UNKNOWN)
        # Each turn is to weigh the same, though few cells are turned.
        balance = torch.tensor([few / (BATCH - 3 * few), 1, 1, 1])
        parts = torch.stack([
            functional.cross_entropy(outputs[upright, DIGITS], digit[upright], label_smoothing=0.002),
            functional.binary_cross_entropy_with_logits(outputs[known, HAND], kind[known].float()),
            functional.cross_entropy(outputs[digit > 0, TURNS], turns[digit > 0], balance),
        ])
        optimizer.zero_grad()
        (parts @ torch.tensor([1, 0.4, 0.1])).backward()
        optimizer.step()
        schedule.step()
        with torch.no_grad():
            for layer in model:
                if isinstance(layer, nn.BatchNorm2d):
                    layer.weight.clamp_(min=0.01)
        losses.append(parts.detach())
        if step % 500 == 0:
            print(step, torch.stack(losses[-500:]).mean(0).numpy().round(4), flush=True)
            save(model, options.weights)
    save(model, options.weights)


if __name__ == "__main__":
    main()
