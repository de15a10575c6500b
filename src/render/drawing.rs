//! A picture as a list of strokes, shapes and letters, which any file format can take. `y` grows
//! downwards.

pub type Point = (f32, f32);
pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0x00; 3];
pub const WHITE: Rgb = [0xff; 3];

/// How letters are set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// Bold and black.
    Given,
    /// Regular and blue.
    Entry,
    /// Regular and grey.
    Mark,
    /// Bold and white, for the number on a link.
    Badge,
}

impl Face {
    pub const fn rgb(self) -> Rgb {
        match self {
            Self::Given => BLACK,
            Self::Entry => [0x1a, 0x56, 0xb0],
            Self::Mark => [0x44; 3],
            Self::Badge => WHITE,
        }
    }

    pub const fn is_bold(self) -> bool {
        matches!(self, Self::Given | Self::Badge)
    }
}

/// How a stroke is drawn. With a `dash` of 0 it is whole.
#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f32,
    pub dash: f32,
    /// Whether its ends and corners are round. They are otherwise cut off square at its points.
    pub is_round: bool,
}

impl Pen {
    pub const fn round(colour: Rgb, width: f32) -> Self {
        Self { colour, width, dash: 0.0, is_round: true }
    }
}

pub enum Item {
    /// Straight lines through some points.
    Stroke(Vec<Point>, Pen),
    /// A quadratic curve: its start, the point that bends it, and its end.
    Curve([Point; 3], Pen),
    /// A filled polygon.
    Fill(Vec<Point>, Rgb),
    /// One line of letters, whose baseline has its middle or else its start at `at`.
    Text { text: String, at: Point, size: f32, face: Face, is_centred: bool },
    /// Another drawing, scaled and then moved to a corner.
    Inset { items: Vec<Item>, corner: Point, scale: f32 },
    /// The arrows that lead to one link of a chain, which a web page can pick out by its number.
    Link(usize, Vec<Item>),
    /// The arrows of a chain within that link, which only a web page shows, and only while it has the link picked out.
    Within(usize, Vec<Item>),
}

#[derive(Default)]
pub struct Drawing {
    pub size: Point,
    /// What it shows, for someone who cannot see it.
    pub description: String,
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn stroke(&mut self, points: &[Point], pen: Pen) {
        self.items.push(Item::Stroke(points.to_vec(), pen));
    }

    /// A disc, which is a round stroke of next to no length: some printers leave out one of none.
    pub fn disc(&mut self, (x, y): Point, radius: f32, colour: Rgb) {
        self.stroke(&[(x, y), (x + 0.02, y)], Pen::round(colour, 2.0 * radius));
    }

    pub fn fill(&mut self, points: &[Point], colour: Rgb) {
        self.items.push(Item::Fill(points.to_vec(), colour));
    }

    pub fn centred(&mut self, text: &str, at: Point, size: f32, face: Face) {
        self.items.push(Item::Text { text: text.to_owned(), at, size, face, is_centred: true });
    }

    /// Digits or capitals with their very middle at a point.
    pub fn in_the_middle(&mut self, text: &str, (x, y): Point, size: f32, face: Face) {
        /// The height of a digit, as a share of the font size.
        const DIGIT_HEIGHT: f32 = 0.71;
        self.centred(text, (x, y + DIGIT_HEIGHT * size / 2.0), size, face);
    }

    pub fn text(&mut self, text: &str, at: Point, size: f32, face: Face) {
        self.items.push(Item::Text { text: text.to_owned(), at, size, face, is_centred: false });
    }

    pub fn inset(&mut self, other: Self, corner: Point, scale: f32) {
        self.items.push(Item::Inset { items: other.items, corner, scale });
    }
}
