"""Draws the data for one network, trains it, and writes its weights.

    python train.py sum PICTURES MNIST ../../src/picture/stages/weights/sum.bin

docs/model.md says what the two folders hold, and what must be installed.
"""
import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

import cells
import networks
from tasks import TASKS

SEED = 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TASKS)
    for name in ("pictures", "mnist", "weights"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    options = parser.parse_args()
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)

    artist = cells.Artist(options.mnist, np.random.default_rng(SEED))
    task = TASKS[options.network](artist, cells.photographs(options.pictures))
    pixels, *labels = (torch.from_numpy(np.array(part)) for part in zip(*task.samples()))
    print(f"{len(task.grids)} photographs, {len(pixels)} views", flush=True)

    model = networks.build(networks.DESIGNS[options.network])
    if options.start:
        networks.load(model, options.start, networks.standardized(pixels[torch.randint(len(pixels), (1024,))]))
    # Weights that are trained already need only small steps.
    rate = 2e-3 if options.start else 4e-3
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=task.steps, pct_start=0.1)
    losses = []
    for step in range(1, task.steps + 1):
        if step % (task.steps // 8) == 0:
            with torch.no_grad():
                task.relabel(model.eval(), labels)
        batch = torch.randint(len(pixels), (task.batch,))
        parts = task.loss(model.train(), networks.standardized(pixels[batch]), *(label[batch] for label in labels))
        optimizer.zero_grad()
        parts.sum().backward()
        optimizer.step()
        schedule.step()
        with torch.no_grad():
            for norm in networks.of_kind(model, nn.BatchNorm2d):
                norm.weight.clamp_(min=0.01)
        losses.append(parts.detach())
        if step % 500 == 0:
            print(step, torch.stack(losses[-500:]).mean(0).numpy().round(4), flush=True)
            networks.save(model, options.weights)
    networks.save(model, options.weights)


if __name__ == "__main__":
    main()
