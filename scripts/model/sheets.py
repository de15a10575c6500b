"""Small grids in many publishers' styles, with cages, walls, marks and other rules drawn in them.

A sheet is drawn large, spoilt as a screen or a camera would spoil it, and then cut into the views that the
networks see. Lengths here are in cells, from the grid's top left corner.
"""
from dataclasses import dataclass, field

import cv2
import numpy as np

import glyphs
from cells import PRINTED, UNKNOWN, WRITTEN, Artist, Random

Cell = tuple[int, int]
Point = tuple[float, float]

SIZE, PITCH, MARGIN = 4, 96, 0.375
CELLS = [(x, y) for y in range(SIZE) for x in range(SIZE)]
SIDES = [(cell, other) for cell in CELLS for other in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1))
         if other in CELLS]
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
# What a cell may hold, in the order of the network's outputs. The last stands for any other text.
SYMBOLS = ["", *"1234567890ABCDEFG", *map(str, range(10, 17)), "?"]


@dataclass
class Picture:
    """Pixels in which a grid stands upright, `margin` cells from their edge."""
    pixels: np.ndarray
    pitch: float
    margin: float

    def view(self, corner: Point, across: Point, down: Point, side: int, random: Random,
             error: float) -> np.ndarray:
        """A parallelogram as a square, and out of place by about `error` cells, as a mesh would have it."""
        axes = np.array([across, down]).T @ (np.eye(2) + random.normal(0, 0.6 * error, (2, 2)))
        middle = np.add(corner, np.add(across, down) / 2) + random.normal(0, error, 2)
        linear = axes * self.pitch / (2 * side)
        shift = (middle + self.margin) * self.pitch - 0.5 - linear @ np.full(2, side - 0.5)
        large = cv2.warpAffine(self.pixels, np.column_stack([linear, shift]), (2 * side,) * 2,
                               flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)


@dataclass
class Labels:
    """What was drawn on a sheet."""
    symbols: dict[Cell, tuple[int, int]] = field(default_factory=dict)
    notes: dict[Cell, list[int]] = field(default_factory=dict)
    sums: dict[Cell, int] = field(default_factory=dict)
    # How far the sums reach from their cells' corners.
    reach: float = 0
    outlined: set[tuple[Cell, Cell]] = field(default_factory=set)
    crossed: set[tuple[Cell, Cell]] = field(default_factory=set)


def plus(one: Point, other: Point, times: float = 1) -> Point:
    return one[0] + times * other[0], one[1] + times * other[1]


def middle(cell: Cell) -> Point:
    return plus(cell, (0.5, 0.5))


def pixel(place: Point) -> tuple[int, int]:
    return round((place[0] + MARGIN) * PITCH), round((place[1] + MARGIN) * PITCH)


class Sheet:
    """One grid, in a style that is chosen at random."""

    def __init__(self, artist: Artist, caged: float, noted: float, ruled: float) -> None:
        """The three numbers are the chances that it has cages, an app's pencil marks, and other rules."""
        self.artist, self.random, self.labels = artist, artist.random, Labels()
        self.is_screen = self.chance(0.65)
        self.paper, self.ink = self.uniform(190, 255), self.uniform(0, 90)
        if self.is_screen and self.chance(0.25):
            self.paper, self.ink = self.uniform(0, 80), self.uniform(160, 255)
        self.canvas = np.full((pixel((SIZE + MARGIN,) * 2)), self.paper, np.float32)
        self.face = artist.pick(artist.pick(artist.printed))
        self.has_cages = self.chance(caged)

        parts = self.partition()
        has_outlines = self.has_cages and self.chance(0.88)
        self.tints(parts, is_by_part=self.chance(0.25) or self.has_cages and not has_outlines)
        self.blank = self.canvas.copy()
        if self.chance(ruled):
            self.lines_through_cells()
        self.grid_lines(parts if not has_outlines and self.chance(0.3) else None)
        if self.has_cages:
            cages = [part for part in parts if self.chance(0.6)] if self.chance(0.08) else parts
            if has_outlines:
                self.outlines(cages)
            self.sums(cages)
        if self.chance(ruled):
            self.signs_between_cells()
        self.digits(has_notes=self.chance(noted))
        if self.is_screen and self.chance(0.15):
            self.cursor()

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def uniform(self, least: float, most: float) -> float:
        return least + (most - least) * self.random.random()

    def shade(self, faintest: float) -> float:
        """The ink, or a paler one."""
        return self.paper + (self.ink - self.paper) * min(1, self.uniform(faintest, 1.3))

    def bar(self, start: Point, end: Point, width: int, shade: float) -> None:
        """Draws a level or an upright line, `width` pixels wide."""
        (left, top), (right, bottom) = pixel(start), pixel(end)
        (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
        back = width // 2
        self.canvas[top - back:bottom - back + width, left - back:right - back + width] = shade

    def stamp(self, glyph: glyphs.Glyph, centre: Point, height: float, ink: float, stretch: float = 1) -> None:
        rows = max(3, round(height * PITCH))
        columns = min(PITCH, max(2, round(glyph.shape[1] * rows / glyph.shape[0] * stretch)))
        x, y = pixel(centre)
        area = self.canvas[max(0, y - rows // 2):, max(0, x - columns // 2):][:rows, :columns]
        mask = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
        area += (ink - area) * mask[:area.shape[0], :area.shape[1]]

    def partition(self) -> list[list[Cell]]:
        part_of = {cell: [cell] for cell in CELLS}
        for place in self.random.permutation(len(SIDES))[:self.random.integers(7, 16)]:
            one, other = (part_of[cell] for cell in SIDES[place])
            if one is not other and len(one) + len(other) <= 6:
                one += other
                part_of.update(dict.fromkeys(other, one))
        return [part for cell, part in part_of.items() if part[0] == cell]

    def tints(self, parts: list[list[Cell]], is_by_part: bool) -> None:
        """Colours the parts, highlights a row and a column, and gives the paper a grain."""
        patches = [(part, self.uniform(0, 0.35)) for part in parts] if is_by_part else []
        if self.chance(0.3):
            x, y = self.artist.pick(CELLS)
            patches.append(([cell for cell in CELLS if cell[0] == x or cell[1] == y], self.uniform(0.03, 0.2)))
        for cells, depth in patches:
            for cell in cells:
                (left, top), (right, bottom) = pixel(cell), pixel(plus(cell, (1, 1)))
                area = self.canvas[top:bottom, left:right]
                area += (self.ink - area) * depth
        if self.chance(0.15):
            grain = self.random.normal(0, self.uniform(1, 7), (200, 200)).astype(np.float32)
            self.canvas += cv2.resize(grain, self.canvas.shape)

    def grid_lines(self, regions: list[list[Cell]] | None) -> None:
        """Draws the thin lines, and heavy ones around boxes, a jigsaw's regions or the given `regions`."""
        thin, heavy = int(self.random.integers(1, 5)), int(self.random.integers(3, 10))
        pale, dark = self.shade(0.08), self.shade(0.4)
        column, row = self.random.integers(0, 3, 2)
        if self.chance(0.96):
            for line in range(SIZE + 1):
                self.bar((line, 0), (line, SIZE), thin, pale)
                self.bar((0, line), (SIZE, line), thin, pale)
        if regions is None and self.chance(0.85):
            for line in range(SIZE + 1):
                if line % 3 == column:
                    self.bar((line, 0), (line, SIZE), heavy, dark)
                if line % 3 == row:
                    self.bar((0, line), (SIZE, line), heavy, dark)
            return
        for region in regions or self.partition():
            for start, end in self.edges(region, 0, 0):
                self.bar(start, end, heavy, dark)

    def edges(self, part: list[Cell], inset: float, gap: float) -> list[tuple[Point, Point]]:
        """The lines around a part. Some publishers leave a `gap` where one passes from cell to cell."""
        found = []
        for cell in part:
            for out in STEPS:
                if plus(cell, out) in part:
                    continue
                ends = []
                for along in ((out[1], -out[0]), (-out[1], out[0])):
                    if plus(cell, along) not in part:
                        reach = 0.5 - inset
                    elif gap or plus(plus(cell, along), out) not in part:
                        reach = 0.5 - gap
                    else:
                        reach = 0.5 + inset
                    ends.append(plus(plus(middle(cell), out, 0.5 - inset), along, reach))
                found.append(tuple(sorted(ends)))
        return found

    def outlines(self, cages: list[list[Cell]]) -> None:
        inset, width = self.uniform(0.05, 0.14), int(self.random.integers(1, 4))
        gap, shade = inset * self.chance(0.15), self.shade(0.15)
        dash = self.artist.pick([0.005, self.uniform(0.02, 0.06), self.uniform(0.04, 0.14), 2])
        space = self.uniform(0.5, 1.2) * min(dash, 0.1) + (width + 1) / PITCH
        for cage in cages:
            for start, end in self.edges(cage, inset, gap):
                length = end[0] - start[0] + end[1] - start[1]
                along = ((end[0] - start[0]) / length, (end[1] - start[1]) / length)
                for at in np.arange(self.uniform(0, space) * (dash < 1), length, dash + space):
                    self.bar(plus(start, along, at), plus(start, along, min(length, at + dash)), width, shade)
            self.labels.outlined |= {(one, other) for one, other in SIDES if (one in cage) != (other in cage)}

    def sums(self, cages: list[list[Cell]]) -> None:
        face = self.face if self.chance(0.5) else self.artist.pick(self.artist.pick(self.artist.printed))
        height, stretch, ink = self.uniform(0.085, 0.27), self.uniform(0.8, 1.12), self.shade(0.45)
        left = self.uniform(0.02, 0.17)
        top = np.clip(left + self.uniform(-0.07, 0.06), 0.005, 0.18)
        # Most publishers clear the outline from behind a sum, and a few set it on a dark tag.
        clearing, is_tagged = self.uniform(0.01, 0.07) * self.chance(0.85), self.chance(0.03)
        for cage in cages:
            cell = min(cage, key=lambda cell: cell[::-1])
            total = int(self.random.integers(1, self.artist.pick([10, 20, 30, 46, 46, 100])))
            glyph, tall = face[total], height * face.height(total)
            wide = min(0.5, tall * stretch * glyph.shape[1] / glyph.shape[0])
            start = pixel(plus(cell, (max(0.03, left - clearing), max(0.03, top - clearing))))
            end = pixel(plus(cell, (left + wide + clearing, top + tall + clearing)))
            area = np.s_[start[1]:end[1], start[0]:end[0]]
            if clearing:
                self.canvas[area] = ink if is_tagged else self.blank[area]
            self.stamp(glyph, plus(cell, (left + wide / 2, top + tall / 2)), tall,
                       self.paper if is_tagged and clearing else ink, wide * glyph.shape[0] / glyph.shape[1] / tall)
            self.labels.sums[cell] = total
            self.labels.reach = max(self.labels.reach, left + wide, top + tall)

    def lines_through_cells(self) -> None:
        """Draws thermometers, arrows and their like, and perhaps a diagonal."""
        width, shade = int(self.random.integers(2, 32)), self.shade(0.15)
        shade = shade if width < 8 else self.paper + (shade - self.paper) * 0.6
        for _ in range(2):
            cell = self.artist.pick(CELLS)
            if self.chance(0.4):
                cv2.circle(self.canvas, pixel(middle(cell)), int(self.uniform(28, 40)), shade,
                           -1 if width > 8 else width)
            for _ in range(4):
                other = plus(cell, self.artist.pick([*STEPS, (1, 1), (-1, 1)]))
                if other in CELLS:
                    cv2.line(self.canvas, pixel(middle(cell)), pixel(middle(other)), shade, width)
                    self.labels.crossed.add(tuple(sorted((cell, other))))
                    cell = other
        if self.chance(0.5):
            left = self.artist.pick([0, SIZE])
            cv2.line(self.canvas, pixel((left, 0)), pixel((SIZE - left, SIZE)), self.shade(0.2), min(width, 4))

    def signs_between_cells(self) -> None:
        """Draws dots, or letters and signs such as X and <."""
        radius, ink, are_dots = self.uniform(0.07, 0.17), self.shade(0.6), self.chance(0.55)
        for one, other in SIDES:
            if not self.chance(0.25):
                continue
            centre = plus(middle(one), plus(other, one, -1), 0.5)
            if are_dots or self.chance(0.5):
                fill = ink if are_dots and self.chance(0.5) else self.paper
                cv2.circle(self.canvas, pixel(centre), round(radius * PITCH), fill, -1)
            if are_dots:
                cv2.circle(self.canvas, pixel(centre), round(radius * PITCH), ink, 2)
            else:
                glyph = np.rot90(self.face[self.artist.pick("XVV<>")], self.random.integers(4))
                self.stamp(np.ascontiguousarray(glyph), centre, 2 * radius + 0.04, ink)
            self.labels.crossed.add((one, other))

    def digits(self, has_notes: bool) -> None:
        """Fills cells with large symbols, and some of the rest with pencil marks."""
        alphabet = self.artist.pick([range(1, 10)] * 4 + [range(1, 18)] * 2 + [[*range(1, 10), *range(18, 26)]])
        is_small_case, filled = self.chance(0.4), self.uniform(0, 0.4 if has_notes else 1)
        height, ink = self.uniform(0.28, 0.66), self.shade(0.5)
        offset = plus((self.uniform(0, 0.08),) * 2 if self.has_cages else (0, 0), self.random.normal(0, 0.015, 2))
        layout = NoteLayout(self)
        for cell in CELLS:
            centre = plus(middle(cell), offset)
            if not self.chance(filled):
                self.labels.symbols[cell] = 0, UNKNOWN
                if has_notes and self.chance(0.85):
                    self.labels.notes[cell] = layout.draw(cell)
            elif not self.is_screen and len(alphabet) == 9 and self.chance(0.4):
                digit = self.artist.pick(alphabet)
                self.stamp(self.artist.handwriting(digit), plus(centre, self.random.normal(0, 0.04, 2)),
                           self.uniform(0.45, 0.7), self.shade(0.45), self.uniform(0.7, 1.1))
                self.labels.symbols[cell] = digit, WRITTEN
            else:
                symbol = self.artist.pick(alphabet)
                text = self.other_text() if SYMBOLS[symbol] == "?" else SYMBOLS[symbol]
                text = text.lower() if is_small_case else text
                glyph = self.face[text]
                # A wide text is set smaller, so that it stays in its cell.
                tall = min(height * self.face.height(text), 0.78 * glyph.shape[0] / glyph.shape[1])
                self.stamp(glyph, centre, tall, ink)
                self.labels.symbols[cell] = symbol, PRINTED

    def other_text(self) -> str:
        """What a word puzzle or a calendar has in its cells. Letters that pass for digits are left out."""
        if self.chance(0.3):
            return str(self.random.integers(17, 32))
        return "".join(self.artist.pick("HKMNPRTUVWXY") for _ in range(self.artist.pick([1, 1, 1, 2, 3])))

    def cursor(self) -> None:
        cell, inset = self.artist.pick(CELLS), self.uniform(-0.02, 0.04)
        width, shade = int(self.random.integers(3, 9)), self.shade(0.3)
        for start, end in self.edges([cell], inset, 0):
            self.bar(start, end, width, shade)

    def picture(self, smallest: int) -> Picture:
        """The sheet as a screen or a camera gives it, with at least so many pixels to a cell."""
        side = round(smallest * (PITCH / smallest) ** self.random.random() * (SIZE + 2 * MARGIN))
        image = cv2.resize(self.canvas, (side, side), interpolation=cv2.INTER_AREA)
        if self.chance(0.25 if self.is_screen else 0.8):
            image = cv2.GaussianBlur(image, (0, 0), self.uniform(0.3, 0.5 + side / 350))
        if not self.is_screen:
            light = self.random.uniform(self.uniform(0.5, 1), 1, (3, 3)).astype(np.float32)
            image = image * cv2.resize(light, image.shape) * self.uniform(0.55, 1)
            image += self.random.standard_normal(image.shape, np.float32) * self.uniform(0, 4)
        pixels = np.clip(image, 0, 255).astype(np.uint8)
        if self.chance(0.45):
            quality = [cv2.IMWRITE_JPEG_QUALITY, int(self.random.integers(45, 95))]
            pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_GRAYSCALE)
        return Picture(pixels, side / (SIZE + 2 * MARGIN), MARGIN)


class NoteLayout:
    """Where one app sets its pencil marks: as a keypad, packed in rows, in the middle, or in the corners."""
    CORNERS = [(0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)]

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.ink = sheet, sheet.shade(0.35)
        self.kind = sheet.artist.pick(["keypad"] * 5 + ["middle"] * 2 + ["packed", "corners"])
        # In a killer the marks keep clear of the sum.
        self.spread = sheet.uniform(0.17, 0.23) if sheet.has_cages else sheet.uniform(0.24, 0.33)
        self.centre = (sheet.uniform(0.5, 0.58), 0.82 - self.spread) if sheet.has_cages else (0.5, 0.5)
        self.height = self.spread * sheet.uniform(0.45, 0.85)

    def draw(self, cell: Cell) -> list[int]:
        sheet = self.sheet
        count = sheet.artist.pick([1, 2, 2, 2, 3, 3, 4, 4, 5, *([6, 7, 9] if self.kind == "keypad" else [])])
        digits = sorted(sheet.random.choice(9, count, replace=False) + 1)
        for place, digit in enumerate(digits):
            if self.kind == "middle":
                offset = (place - (count - 1) / 2) * self.height * 0.78, 0
            else:
                slot = digit - 1 if self.kind == "keypad" else place
                column, row = self.CORNERS[place] if self.kind == "corners" else (slot % 3, slot // 3)
                offset = (column - 1) * self.spread, (row - 1) * self.spread
            sheet.stamp(sheet.face[digit], plus(plus(cell, self.centre), offset), self.height, self.ink)
        return digits
