"""The shapes of symbols, printed and written. A glyph is a mask from 0 to 1, cut to its ink."""
import subprocess
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

Glyph = np.ndarray

# Debian's font packages. Each is drawn equally often, however many files it has.
PRINT_FONTS = """dejavu-core dejavu-extra liberation2 roboto-unhinted open-sans lato inter urw-base35
    cantarell firacode quicksand comfortaa crosextra-carlito crosextra-caladea oxygen
    paratype cabin karla manrope league-spartan vollkorn freefont-ttf lmodern roboto-slab
    jetbrains-mono b612 sil-andika clear-sans dosis play oldstandard linuxlibertine""".split()
HAND_FONTS = """dkg-handwriting breip bwht femkeklaver humor-sans rufscript sjfonts tomsontalks
    kristi klee yusei-magic""".split()
# These files hold symbols or ornaments where the digits belong.
NOT_DIGITS = ("D050000L", "Symbol", "Math", "math", "_I.otf", "_K.otf", "Z003", "dunh", "Hairline")

# The ways in which people write each digit. A way is some strokes, and a stroke is a curve through
# points in a box 10 wide and 14 high. A point that stands twice is a corner.
STROKES = {
    1: ["5,0 5,14", "1,5 6,0 6,0 6,14", "0,9 6,0 6,0 7,14", "2,3 5,0 5,0 5,14|1,14 9,14"],
    2: ["1,3 5,0 9,3 6,8 1,14 1,14 10,14", "1,3 5,0 8,4 5,12 1,14 1,11 5,12 10,14",
        "1,1 8,0 8,0 1,14 1,14 10,13"],
    3: ["1,2 5,0 8,3 4,7 4,7 9,10 5,14 1,12", "1,0 9,0 9,0 4,6 4,6 9,9 6,14 1,13"],
    4: ["7,14 7,0 7,0 0,10 0,10 10,10", "2,0 1,8 1,8 10,8|8,1 7,14", "5,0 0,10 0,10 10,10|6,6 6,14",
        "1,0 1,6 4,7 8,5|8,0 8,14"],
    5: ["9,0 2,0 2,0 1,6 1,6 6,5 9,10 5,14 1,12", "2,0 2,6 2,6 8,8 7,13 1,13|2,1 10,0",
        "9,0 4,1 2,5 8,9 6,14 1,13"],
    6: ["8,0 3,3 1,10 5,14 9,10 5,7 1,10", "6,0 2,7 2,13 7,13 8,8 3,10 3,14"],
    7: ["0,0 9,0 9,0 4,14", "0,1 9,0 9,0 4,14|2,7 10,7", "1,4 1,0 1,0 9,0 9,0 6,14",
        "0,1 7,0 7,0 7,14|3,8 10,7"],
    8: ["8,2 5,0 2,3 5,7 9,11 5,14 1,11 5,7 9,1", "5,6 2,3 5,0 8,3 5,6|5,6 1,10 5,14 9,10 5,6"],
    9: ["9,2 5,0 1,4 4,7 9,2 9,2 8,14", "9,2 5,0 1,4 4,7 9,3 9,3 9,10 5,14 1,12",
        "8,1 4,0 1,4 5,6 9,2 9,2 3,14"],
}


def trimmed(mask: np.ndarray) -> Glyph:
    x, y, width, height = cv2.boundingRect((mask > 30).astype(np.uint8))
    return mask[y:y + height, x:x + width].astype(np.float32) / 255


class Face:
    """A typeface, whose glyphs are drawn when they are first asked for."""

    def __init__(self, path: str) -> None:
        self.font = ImageFont.truetype(path, 56)
        self.masks: dict[str, np.ndarray] = {}

    def __getitem__(self, text: int | str) -> Glyph:
        text = str(text)
        if text not in self.masks:
            image = Image.new("L", (192, 112))
            ImageDraw.Draw(image).text((16, 10), text, font=self.font, fill=255)
            self.masks[text] = (trimmed(np.asarray(image)) * 255).astype(np.uint8)
        return self.masks[text].astype(np.float32) / 255

    def height(self, text: int | str) -> float:
        """The height of a text, where that of an 8 is 1."""
        return self[text].shape[0] / self[8].shape[0]


def families(packages: list[str]) -> list[list[Face]]:
    """The faces of each package that have ten different digits, small letters and signs."""
    found = []
    for package in packages:
        listing = subprocess.check_output(["dpkg", "-L", f"fonts-{package}"], text=True)
        paths = [path for path in sorted(listing.splitlines()) if path.endswith((".ttf", ".otf"))]
        paths = [path for path in paths if not any(word in path for word in NOT_DIGITS)]
        faces = [(path, Face(path)) for path in paths]
        faces = [(path, face) for path, face in faces
                 if len({face[digit].tobytes() for digit in range(10) if face[digit].size}) == 10
                 and face["a"].size and face["<"].size]
        # Puzzles are seldom set in italics, so an upright face counts five times.
        is_slanted = lambda path: any(word in path.lower() for word in ("ital", "obli", "slant"))
        found.append([face for path, face in faces for _ in range(1 if is_slanted(path) else 5)])
    return found


def mnist(folder: Path) -> dict[int, np.ndarray]:
    images = np.fromfile(folder / "train-images-idx3-ubyte", np.uint8, offset=16).reshape(-1, 28, 28)
    labels = np.fromfile(folder / "train-labels-idx1-ubyte", np.uint8, offset=8)
    return {digit: images[labels == digit] for digit in range(1, 10)}


def from_mnist(image: np.ndarray, random: np.random.Generator) -> Glyph:
    """MNIST's strokes are far thicker than a pen's in a cell, so most are thinned."""
    large = cv2.resize(image, (84, 84), interpolation=cv2.INTER_CUBIC)
    depth = cv2.distanceTransform((large > 110).astype(np.uint8), cv2.DIST_L2, 3)
    deepest_nearby = cv2.dilate(depth, np.ones((5, 5), np.uint8))
    core = (depth > 0) & (depth >= deepest_nearby - random.uniform(0.8, 3))
    return trimmed(core.astype(np.uint8) * 255)


def from_strokes(digit: int, random: np.random.Generator) -> Glyph:
    mask, thickness = np.zeros((110, 100), np.uint8), int(random.integers(2, 8))
    tremor = random.uniform(0.2, 0.8)
    for stroke in random.choice(STROKES[digit]).split("|"):
        names = stroke.split()
        shift = {name: random.normal(0, tremor, 2) for name in names}
        points = [np.array(name.split(","), float) + shift[name] for name in names]
        points = np.array([points[0], *points, points[-1]])
        # This is a Catmull-Rom spline, which passes through every point.
        t = np.linspace(0, 1, 7)[:, None, None]
        a, b, c, d = points[:-3], points[1:-2], points[2:-1], points[3:]
        curve = b + (c - a) * t / 2 + (2 * a - 5 * b + 4 * c - d) * t**2 / 2
        curve += (3 * b - a - 3 * c + d) * t**3 / 2
        pixels = curve.transpose(1, 0, 2).reshape(-1, 2) * 5 + 20
        cv2.polylines(mask, [pixels.astype(np.int32)], False, 255, thickness, cv2.LINE_AA)
    return trimmed(mask)
