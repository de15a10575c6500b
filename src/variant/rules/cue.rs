//! How a rule is known where it is only drawn: by a kind of mark, and by the words of the puzzle's rules.

/// A kind of mark, as a setter's drawing has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// No mark at all, for a rule of the whole grid.
    Nothing,
    Line,
    /// A line from a filled bulb.
    Thermo,
    /// An arrow from a circle, and one from a pill.
    Arrow,
    PillArrow,
    /// A line between two circles, and one between two diamonds.
    RingedLine,
    DiamondLine,
    /// A line from corner to corner of the grid.
    Falling,
    Rising,
    Cage,
    /// Shaded cells that touch, and two such patches of one shape.
    Shade,
    Twins,
    /// Shaded cells with points on their sides.
    Inward,
    Outward,
    Disc,
    Square,
    /// All the hollow circles that no line joins.
    Rings,
    /// On the side between two cells.
    WhiteDot,
    BlackDot,
    Letters(&'static str),
    /// A sign that opens toward the first of two cells.
    Chevron,
    /// A text on the corner between four cells.
    Corner,
    /// A text that looks along a row or a column, and one with an arrow along a diagonal.
    Outside,
    Slanted,
}

/// Where a clue's numbers come from.
#[derive(Clone, Copy, Debug)]
pub enum Numbers {
    /// The mark's text is its number, if it has either.
    Written,
    /// Each figure of the mark's text is one.
    Figures,
    Fixed(&'static [i32]),
    /// The rules give one after some words, or else it has its usual one.
    After(&'static [&'static str]),
}

/// One way in which setters draw and word a rule.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub sign: Sign,
    /// One sentence of the rules has all the parts of any of these, which `+` joins, and none that follows a `-`.
    pub words: &'static [&'static str],
    /// Whether the sign means this where the rules say nothing.
    pub is_usual: bool,
    pub numbers: Numbers,
    /// How many of the mark's cells the clue takes, if not all.
    pub reach: Option<usize>,
}

impl Cue {
    pub const fn new(sign: Sign, words: &'static [&'static str]) -> Self {
        Self { sign, words, is_usual: false, numbers: Numbers::Written, reach: None }
    }

    pub const fn usual(self) -> Self {
        Self { is_usual: true, ..self }
    }

    pub const fn with(self, numbers: Numbers) -> Self {
        Self { numbers, ..self }
    }

    pub const fn reaching(self, cells: usize) -> Self {
        Self { reach: Some(cells), ..self }
    }

    /// Whether a sentence, in small letters and with spaces for hyphens, has its words.
    pub fn is_in(&self, sentence: &str) -> bool {
        self.words.iter().any(|words| {
            let mut parts = words.split('-');
            let wanted = parts.next().unwrap_or_default();
            wanted.split('+').all(|part| sentence.contains(part))
                && !parts.any(|part| sentence.contains(part))
        })
    }
}
