"""What each network learns: its samples, and the loss of its outputs. The stages cut the same views."""
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn
from torch.nn import functional

import cells
import networks
from sheets import CELLS, SIDES, SYMBOLS, Cell, Picture, Sheet, plus

# A view, and then its labels.
Sample = tuple


def straightened(grid: cells.Photograph) -> Picture:
    return Picture(grid.pixels, cells.PITCH, cells.EDGE / cells.PITCH)


class Task:
    steps: int
    batch: int

    def __init__(self, artist: cells.Artist, grids: list[cells.Photograph]) -> None:
        self.artist, self.random, self.grids = artist, artist.random, grids

    def samples(self) -> Iterator[Sample]:
        raise NotImplementedError

    def loss(self, model: nn.Module, inputs: torch.Tensor, *labels: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError

    def relabel(self, model: nn.Module, labels: list[torch.Tensor]) -> None:
        """Lets the network, as far as it is trained, supply labels that the data lacks."""


class Symbols(Task):
    """A cell's large symbol, whether it is written, which way up it lies, and whether it has an app's marks."""
    steps, batch = 7000, 256
    SYMBOL, HAND, TURNS, MARKS = slice(0, len(SYMBOLS)), len(SYMBOLS), slice(-5, -1), -1
    # How many views there are of each photographed digit. Real handwriting is the scarcest kind.
    VIEWS = {"newspaper": 4, "digits": 3, "played": 15}

    def samples(self) -> Iterator[Sample]:
        """A sample's last label is its place among the played grids' cells, or -1."""
        for _ in range(220_000):
            yield *self.artist.cell(), -1
        for _ in range(9000):
            sheet = Sheet(self.artist, caged=0.5, noted=0.2, ruled=0.08)
            picture, span = sheet.picture(22), 32 / 28
            for cell, (symbol, kind) in sheet.labels.symbols.items():
                view = picture.view(plus(cell, (1, 1), (1 - span) / 2), (span, 0), (0, span), 32, self.random, 0.03)
                yield view, symbol, kind, cell in sheet.labels.notes, -1
        self.played = [grid for grid in self.grids if grid.kind == "played"]
        for number, grid in enumerate(self.played + [grid for grid in self.grids if grid.kind != "played"]):
            for cell, symbol in enumerate(grid.label):
                digit = 0 if symbol == "." else int(symbol)
                kind = cells.PRINTED if digit and grid.kind == "newspaper" else cells.UNKNOWN
                place = 81 * number + cell if grid.kind == "played" else -1
                for _ in range(self.VIEWS[grid.kind] // (1 if digit else 2)):
                    yield cells.photograph(grid.canvas(cell), self.random, 0.5), digit, kind, False, place

    def relabel(self, model: nn.Module, labels: list[torch.Tensor]) -> None:
        """Says for each cell of the played grids whether it is written, which their labels do not.

        Their clues look the same after a half turn. So a digit opposite a blank is written, and any
        other is of the same kind as the one opposite, which the network judges from the two together.
        """
        start, kinds = cells.EDGE - 4, []
        for grid in self.played:
            views = np.array([grid.canvas(cell)[start:-start, start:-start] for cell in range(81)])
            pixels = functional.avg_pool2d(torch.from_numpy(views * 255), 2)
            odds = model(networks.standardized(pixels))[:, self.HAND].numpy()
            filled = np.array([digit != "." for digit in grid.label])
            both = odds + odds[::-1]
            kind = np.where(abs(both) < 2, cells.UNKNOWN, both > 0)
            kinds.append(np.where(filled, np.where(filled[::-1], kind, cells.WRITTEN), cells.UNKNOWN))
        places = labels[3]
        labels[1] = torch.where(places >= 0, torch.from_numpy(np.concatenate(kinds))[places], labels[1])

    def loss(self, model: nn.Module, inputs: torch.Tensor, *labels: torch.Tensor) -> torch.Tensor:
        symbol, kind, has_marks, _ = labels
        # The first few are turned clockwise, and teach only the turn.
        turns, few = torch.zeros(self.batch, dtype=torch.long), self.batch // 20
        for turn in (1, 2, 3):
            part = slice((turn - 1) * few, turn * few)
            inputs[part], turns[part] = inputs[part].rot90(-turn, (2, 3)), turn
        outputs = model(inputs)
        upright = turns == 0
        known = upright & (kind != cells.UNKNOWN)
        # Each turn is to weigh the same, though few cells are turned.
        balance = torch.tensor([few / (self.batch - 3 * few), 1, 1, 1])
        return torch.stack([
            functional.cross_entropy(outputs[upright, self.SYMBOL], symbol[upright], label_smoothing=0.002),
            0.4 * functional.binary_cross_entropy_with_logits(outputs[known, self.HAND], kind[known].float()),
            0.1 * functional.cross_entropy(outputs[symbol > 0, self.TURNS], turns[symbol > 0], balance),
            0.2 * functional.binary_cross_entropy_with_logits(outputs[:, self.MARKS], has_marks.float()),
        ])


class Sums(Task):
    """The tens and the units of the small number in a cell's corner. An eleventh unit says that there is none."""
    steps, batch = 9000, 128
    CORNER, SPAN, CLOSER = (-0.09, -0.14), 0.72, 0.68

    def view(self, picture: Picture, cell: Cell, zoom: float) -> np.ndarray:
        span = self.SPAN * zoom
        return picture.view(plus(cell, self.CORNER, zoom), (span, 0), (0, span), 32, self.random, 0.022)

    def samples(self) -> Iterator[Sample]:
        for _ in range(26_000):
            sheet = Sheet(self.artist, caged=1, noted=0.2, ruled=0.03)
            labels = sheet.labels
            # Small sums are printed in more pixels, or nobody could read them.
            picture = sheet.picture(min(90, max(30, round(16 / max(labels.reach, 0.2)))))
            for cell in CELLS:
                zoom = self.CLOSER if labels.reach < 0.37 and sheet.chance(0.5) else 1
                if cell in labels.sums:
                    yield self.view(picture, cell, zoom), *divmod(labels.sums[cell], 10)
                    yield self.view(picture, cell, zoom), *divmod(labels.sums[cell], 10)
                elif sheet.chance(0.3):
                    yield self.view(picture, cell, zoom), 0, 10
        for grid in self.grids:
            for cell in range(0, 81, 5):
                yield self.view(straightened(grid), (cell % 9, cell // 9), 1), 0, 10

    def loss(self, model: nn.Module, inputs: torch.Tensor, *labels: torch.Tensor) -> torch.Tensor:
        figures = model(inputs).split([10, 11], 1)
        return torch.stack([functional.cross_entropy(*pair, label_smoothing=0.001) for pair in zip(figures, labels)])


class Sides(Task):
    """Whether a cage's outline runs beside the side between two cells, and whether a line or a sign is on it."""
    steps, batch = 6000, 192
    WIDTH = 0.6

    def view(self, picture: Picture, one: Cell, other: Cell) -> np.ndarray:
        out = plus(other, one, -1)
        across = plus((0, 0), out, self.WIDTH)
        return picture.view(plus(other, across, -0.5), out[::-1], across, 24, self.random, 0.03)

    def samples(self) -> Iterator[Sample]:
        for _ in range(10_000):
            sheet = Sheet(self.artist, caged=0.6, noted=0.25, ruled=0.25)
            picture = sheet.picture(30)
            for side in SIDES:
                yield self.view(picture, *side), side in sheet.labels.outlined, side in sheet.labels.crossed
        for grid in self.grids:
            for line in range(8):
                for place in range(9):
                    yield self.view(straightened(grid), (line, place), (line + 1, place)), False, False
                    yield self.view(straightened(grid), (place, line), (place, line + 1)), False, False

    def loss(self, model: nn.Module, inputs: torch.Tensor, *labels: torch.Tensor) -> torch.Tensor:
        wanted = torch.stack(labels, 1).float()
        return functional.binary_cross_entropy_with_logits(model(inputs), wanted, reduction="none").mean(0)


class Notes(Task):
    """Which of nine digits an app has pencilled in a cell."""
    steps, batch = 6000, 96

    def samples(self) -> Iterator[Sample]:
        for _ in range(13_000):
            sheet = Sheet(self.artist, caged=0.25, noted=1, ruled=0.02)
            picture = sheet.picture(40)
            for cell, (symbol, _) in sheet.labels.symbols.items():
                if symbol == 0:
                    noted = sheet.labels.notes.get(cell, [])
                    view = picture.view(cell, (1, 0), (0, 1), 48, self.random, 0.015)
                    yield view, [digit in noted for digit in range(1, 10)]

    def loss(self, model: nn.Module, inputs: torch.Tensor, *labels: torch.Tensor) -> torch.Tensor:
        return 3 * functional.binary_cross_entropy_with_logits(model(inputs), labels[0].float())[None]


TASKS = {"cell": Symbols, "sum": Sums, "side": Sides, "notes": Notes}
