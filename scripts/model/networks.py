"""The layers of the four networks, and their files. network.rs reads those, and has the same layers."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

# A file opens with this, whose last character is the version of its layout.
MAGIC = b"SDN2"


@dataclass
class Design:
    # The pixels along the side of a view.
    side: int
    # Each 3x3 convolution's channels, and whether the picture is halved after it.
    convolutions: list[tuple[int, bool]]
    hidden: int
    outputs: int


DESIGNS = {
    "cell": Design(32, [(16, True), (32, True), (48, False), (48, True), (64, False)], 96, 32),
    "sum": Design(32, [(16, True), (32, False), (32, True), (48, True), (64, False)], 96, 21),
    "side": Design(24, [(8, True), (16, True), (24, True)], 32, 2),
    "notes": Design(48, [(12, True), (24, True), (40, False), (48, True), (48, True)], 96, 9),
}


def build(design: Design) -> nn.Sequential:
    layers, inputs, side = [], 1, design.side
    for channels, halves in design.convolutions:
        layers += [nn.Conv2d(inputs, channels, 3, padding=1, bias=False)]
        layers += [nn.MaxPool2d(2)] * halves + [nn.BatchNorm2d(channels), nn.ReLU()]
        inputs, side = channels, side // 2 if halves else side
    head = [nn.Flatten(), nn.Dropout(0.1), nn.Linear(inputs * side**2, design.hidden), nn.ReLU()]
    model = nn.Sequential(*layers, *head, nn.Linear(design.hidden, design.outputs))
    return model.to(memory_format=torch.channels_last)


def standardized(pixels: torch.Tensor) -> torch.Tensor:
    """Takes out brightness and contrast. The 4 keeps a blank view's noise from looking like ink."""
    values = pixels.float()[:, None]
    spread = values.std((2, 3), correction=0, keepdim=True)
    values = (values - values.mean((2, 3), keepdim=True)) / (spread + 4)
    return values.contiguous(memory_format=torch.channels_last)


def of_kind(model: nn.Sequential, kind: type) -> list:
    return [layer for layer in model if isinstance(layer, kind)]


def save(model: nn.Sequential, path: Path) -> None:
    """Writes each layer as a matrix from inputs to outputs and then its biases, in little-endian
    bfloat16. Inputs go by row, column and channel, and each normalization is folded in."""
    parts = []
    for convolution, norm in zip(of_kind(model, nn.Conv2d), of_kind(model, nn.BatchNorm2d)):
        # The scale is applied after pooling, so only a positive one can be folded in before it.
        scale = norm.weight / (norm.running_var + norm.eps).sqrt()
        assert (scale > 0).all()
        parts += [convolution.weight.permute(2, 3, 1, 0) * scale, norm.bias - norm.running_mean * scale]
    hidden, last = of_kind(model, nn.Linear)
    by_place = hidden.weight.reshape(hidden.out_features, norm.num_features, -1).permute(2, 1, 0)
    parts += [by_place, hidden.bias, last.weight.T, last.bias]
    numbers = torch.cat([part.detach().flatten() for part in parts]).to(torch.bfloat16)
    path.write_bytes(MAGIC + numbers.view(torch.int16).numpy().astype("<i2").tobytes())


@torch.no_grad()
def load(model: nn.Sequential, path: Path, sample: torch.Tensor) -> None:
    """Takes a file's weights, to go on training from them. A `sample` of inputs unfolds the normalizations."""
    numbers = torch.from_numpy(np.fromfile(path, "<i2", offset=len(MAGIC))).view(torch.bfloat16).float()

    def take(*shape: int) -> torch.Tensor:
        nonlocal numbers
        part, numbers = numbers.split([int(np.prod(shape)), len(numbers) - int(np.prod(shape))])
        return part.reshape(shape)

    for layer in model:
        if isinstance(layer, nn.Conv2d):
            layer.weight.copy_(take(3, 3, layer.in_channels, layer.out_channels).permute(3, 2, 0, 1))
        elif isinstance(layer, nn.BatchNorm2d):
            channels = layer.num_features
            layer.weight.copy_((sample.var((0, 2, 3)) + layer.eps).sqrt())
            layer.bias.copy_(take(channels) + sample.mean((0, 2, 3)))
        elif isinstance(layer, nn.Linear):
            matrix = take(layer.in_features // channels, channels, layer.out_features)
            layer.weight.copy_(matrix.permute(2, 1, 0).flatten(1))
            layer.bias.copy_(take(layer.out_features))
            channels = layer.out_features
        sample = layer(sample)
