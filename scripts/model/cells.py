"""Cells of classic grids to train on: drawn ones, and ones cut from labelled photographs.

A cell is made at twice the network's size, with its neighbours around it, and then seen through a
simulated camera.
"""
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

import glyphs

Random = np.random.Generator
T = TypeVar("T")

# The network sees a cell 28 pixels wide, with 2 more on each side.
INPUT, PITCH = 32, 56
CANVAS = 96
EDGE = (CANVAS - PITCH) // 2
PRINTED, WRITTEN, UNKNOWN = 0, 1, -1


def stamp(canvas: np.ndarray, glyph: np.ndarray, centre: np.ndarray, height: float, ink: float,
          stretch: float = 1, slant: float = 0) -> None:
    """Draws a glyph. Its centre and its height are in cells, from the middle of the canvas."""
    rows = max(3, round(height * PITCH))
    columns = max(2, round(glyph.shape[1] * rows / glyph.shape[0] * stretch))
    small = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
    x, y = CANVAS / 2 + centre * PITCH - (columns / 2 + slant * rows / 2, rows / 2)
    mask = cv2.warpAffine(small, np.array([[1, slant, x], [0, 1, y]]), (CANVAS, CANVAS))
    canvas += (ink - canvas) * mask


class Artist:
    """Draws cells as newspapers, players and apps fill them."""

    def __init__(self, mnist: Path, random: Random) -> None:
        self.random, self.mnist = random, glyphs.mnist(mnist)
        self.printed = glyphs.families(glyphs.PRINT_FONTS)
        self.written = glyphs.families(glyphs.HAND_FONTS)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.random.integers(len(items))]

    def handwriting(self, digit: int) -> np.ndarray:
        source = self.random.random()
        if source < 0.45:
            return glyphs.from_mnist(self.pick(self.mnist[digit]), self.random)
        if source < 0.85:
            return glyphs.from_strokes(digit, self.random)
        return self.pick(self.pick(self.written))[digit]

    def cell(self) -> tuple[np.ndarray, int, int, bool]:
        """A cell, its large digit or 0, whether that is printed or written, and whether it has an app's marks."""
        random, uniform = self.random, self.random.uniform
        is_screen = random.random() < 0.4
        paper, ink = uniform(0.65, 1), uniform(0, 0.4)
        if is_screen and random.random() < 0.3:
            paper, ink = uniform(0, 0.45), uniform(0.6, 1)
        canvas = self.background(paper, ink, is_screen)
        if is_screen and random.random() < 0.12:
            ink = self.highlight(canvas, paper, ink)
        face = self.pick(self.pick(self.printed))
        digit = 0 if random.random() < 0.28 else int(random.integers(1, 10))
        is_written = not is_screen and random.random() < 0.55
        has_small_digits = digit == 0 and random.random() < 0.6
        if has_small_digits:
            if is_written:
                self.notes(canvas, paper + (ink - paper) * uniform(0.4, 1))
            else:
                self.marks(canvas, face, paper + (ink - paper) * uniform(0.4, 1))
        if not is_screen and random.random() < (0.15 if digit else 0.5):
            self.ghost(canvas, face, ink - paper)
        if digit and is_written:
            if random.random() < 0.15:
                self.notes(canvas, paper + (ink - paper) * uniform(0.2, 0.8))
            stamp(canvas, self.handwriting(digit), random.normal(0, 0.06, 2), uniform(0.48, 0.88),
                  paper + (ink - paper) * uniform(0.45, 1), uniform(0.7, 1.2), random.normal(-0.08, 0.16))
        elif digit:
            stamp(canvas, face[digit], random.normal(0, (0.025, 0.04)), uniform(0.34, 0.78),
                  paper + (ink - paper) * uniform(0.55, 1), uniform(0.82, 1.15))
        seen = photograph(canvas, random, 0.4 if is_screen else 1)
        return seen, digit, UNKNOWN if digit == 0 else int(is_written), has_small_digits and not is_written

    def ghost(self, canvas: np.ndarray, face: glyphs.Face, contrast: float) -> None:
        """Draws a digit that has been rubbed out, or one that shows through from the back of the page."""
        random, layer = self.random, np.zeros_like(canvas)
        digit = int(random.integers(1, 10))
        if random.random() < 0.35:
            glyph, strength = self.handwriting(digit), random.uniform(0.02, 0.13)
        else:
            glyph, strength = face[digit][:, ::-1], random.uniform(0.03, 0.33)
        stamp(layer, glyph, random.normal(0, 0.12, 2), random.uniform(0.45, 0.75), 1)
        canvas += contrast * strength * cv2.GaussianBlur(layer, (0, 0), random.uniform(0.5, 2))

    def background(self, paper: float, ink: float, is_screen: bool) -> np.ndarray:
        random, canvas = self.random, np.full((CANVAS, CANVAS), paper, np.float32)
        has_lines, faintness = random.random() < 0.92, random.uniform(0.1 if is_screen else 0.4, 1)
        for turn in range(4):
            view = np.rot90(canvas, turn)
            if random.random() < 0.25:
                view[:EDGE] = np.clip(paper + random.normal(0, 0.2), 0, 1)
        for turn in range(4):
            is_thick = random.random() < 0.35
            width = int(random.integers(3, 8) if is_thick else random.integers(1, 4))
            start, gap = EDGE - width // 2, EDGE + 8 if is_screen and random.random() < 0.05 else 0
            if has_lines or is_thick:
                shade = ink if is_thick else paper + (ink - paper) * faintness
                np.rot90(canvas, turn)[start:start + width, gap:CANVAS - gap] = shade
        return canvas

    def highlight(self, canvas: np.ndarray, paper: float, ink: float) -> float:
        """Draws an app's disc, tile or cursor, and returns an ink that shows on it."""
        random, middle = self.random, CANVAS // 2
        shade, radius = random.uniform(0, 1), int(random.integers(22, 28))
        thickness = -1 if random.random() < 0.7 else int(random.integers(2, 5))
        if random.random() < 0.5:
            cv2.circle(canvas, (middle, middle), radius, shade, thickness)
        else:
            cv2.rectangle(canvas, (middle - radius,) * 2, (middle + radius,) * 2, shade, thickness)
        if thickness > 0:
            return ink
        is_dark_on_it = shade > 0.72 or shade > 0.35 and random.random() < 0.5
        return random.uniform(0, shade - 0.3) if is_dark_on_it else random.uniform(shade + 0.25, 1)

    def marks(self, canvas: np.ndarray, face: glyphs.Face, ink: float) -> None:
        """Draws an app's pencil marks, as a keypad or in a row."""
        random = self.random
        digits = sorted(random.choice(9, self.pick([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9]), replace=False))
        height, spread, top = random.uniform(0.13, 0.27), random.uniform(0.25, 0.33), self.pick([0, 0, -0.3])
        in_a_row = random.random() < 0.25 and len(digits) < 6
        for place, digit in enumerate(digits):
            centre = (np.array([(place - (len(digits) - 1) / 2) * height * 0.75, top]) if in_a_row
                      else np.array([digit % 3 - 1, digit // 3 - 1]) * spread)
            stamp(canvas, face[digit + 1], centre, height, ink)

    def notes(self, canvas: np.ndarray, ink: float) -> None:
        """Draws a player's small digits along the top or the foot of the cell."""
        random = self.random
        count, height = int(random.integers(1, 5)), random.uniform(0.18, 0.36)
        x, y = random.uniform(-0.35, 0.35 - 0.2 * (count - 1)), self.pick([-1, -1, -1, 1]) * (0.44 - height / 2)
        for place in range(count):
            centre = np.array([x + place * height * 0.7, y]) + random.normal(0, 0.025, 2)
            stamp(canvas, self.handwriting(int(random.integers(1, 10))), centre, height, ink, 0.85)


def photograph(canvas: np.ndarray, random: Random, roughness: float) -> np.ndarray:
    """The network's view of a canvas: a little out of place, unevenly lit, blurred and noisy."""
    linear = np.eye(2) * random.uniform(0.93, 1.07) + random.normal(0, 0.03 * roughness, (2, 2))
    shift = INPUT - linear @ np.full(2, CANVAS / 2) + random.normal(0, 2.2, 2)
    image = cv2.warpAffine(canvas, np.column_stack([linear, shift]), (2 * INPUT,) * 2,
                           borderMode=cv2.BORDER_REPLICATE)
    if random.random() < 0.5 * roughness:
        light = random.uniform(1 - random.uniform(0, 0.5), 1, (3, 3)).astype(np.float32)
        image *= cv2.resize(light, image.shape)
    if random.random() < 0.6:
        image = cv2.GaussianBlur(image, (0, 0), 0.3 + random.random() ** 2 * 2.4 * roughness)
    side = int(random.integers(15, 44))
    image = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
    image = image * random.uniform(1 - 0.7 * roughness, 1)
    image += random.normal(0, random.uniform(0, 0.02) * roughness, image.shape).astype(np.float32)
    pixels = np.clip(image * 255, 0, 255).astype(np.uint8)
    if random.random() < 0.4:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(45, 95))]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_GRAYSCALE)
    return cv2.resize(pixels, (INPUT, INPUT))


@dataclass
class Photograph:
    """A labelled grid, straightened."""
    kind: str
    label: str
    pixels: np.ndarray

    def canvas(self, cell: int) -> np.ndarray:
        y, x = cell // 9 * PITCH, cell % 9 * PITCH
        return self.pixels[y:y + CANVAS, x:x + CANVAS].astype(np.float32) / 255


def outline(image: np.ndarray) -> np.ndarray | None:
    """The corners of the largest square frame that is ruled inside, for a grid with none labelled."""
    ink = cv2.adaptiveThreshold(image, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 15)
    contours, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = np.bincount(tree[0, :, 3] + 1, minlength=len(contours) + 1)[1:]
    frame = cv2.convexHull(contours[holes.argmax()])
    corners = cv2.approxPolyDP(frame, 0.02 * cv2.arcLength(frame, True), True)[:, 0].astype(np.float32)
    if len(corners) != 4 or cv2.contourArea(frame) > 1.04 * cv2.contourArea(corners):
        return None
    corners = np.roll(corners, -corners.sum(1).argmin(), 0)
    # The frame's middle lies a little inside its outer edge.
    return corners + (corners.mean(0) - corners) * 0.012


def photographs(folder: Path) -> list[Photograph]:
    """The pictures that `labels.tsv` marks `train`. No other is opened."""
    found = []
    for line in (folder / "labels.tsv").read_text().splitlines()[1:]:
        name, use, label, *rest = line.split("\t")
        if use != "train":
            continue
        image = cv2.imread(str(folder / name), cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION)
        fractions = np.array(" ".join(rest).split(), np.float32).reshape(-1, 2)
        corners = fractions * image.shape[::-1] if len(fractions) else outline(image)
        if corners is None:
            continue
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * 18 * PITCH + 2 * EDGE
        matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), square.astype(np.float32))
        side = 9 * PITCH + 2 * EDGE
        large = cv2.warpPerspective(image, matrix, (2 * side,) * 2, borderMode=cv2.BORDER_REPLICATE)
        pixels = cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)
        found.append(Photograph(name.split("/")[0], label, pixels))
    return found
