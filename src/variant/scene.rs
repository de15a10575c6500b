//! What a puzzle's rules look like: walls, shades, lines and badges, placed by cells.
//!
//! A rule becomes these once. The terminal's board, the web page, SVG, PNG and PDF each draw them in their
//! own way, and know no rule. Colour is never all that tells two lines apart: each has a tag too.

pub use crate::variant::rules::Badge;
use crate::variant::rules::{self, Look};
use crate::variant::{Rule, Spot, Spots, Variant};

/// Everything that is drawn of a puzzle, but for its digits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The number of rows and of columns.
    pub size: usize,
    /// Each box or region, which has a wall around it.
    pub regions: Vec<Spots>,
    /// The rows and the columns of a box, if the regions are boxes.
    pub boxes: Option<(u8, u8)>,
    /// The cells that are shaded.
    pub shaded: Spots,
    /// The clues, in the puzzle's order.
    pub figures: Vec<Figure>,
}

/// One thing that is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A dashed outline, and the label in its first cell, which may be empty.
    Cage(Spots, String),
    /// A plain outline, which parts shaded groups that touch.
    Outline(Spots),
    /// A line through the middles of some cells, each of which touches the next.
    Line(Vec<Spot>, Line),
    /// A circle or a pill on some cells, and the arrow that leaves it through others.
    Arrow(Vec<Spot>, Vec<Spot>),
    /// A shape in a cell.
    InCell(Spot, Badge),
    /// The only digits that a cell may have.
    Digits(Spot, String),
    /// A small text in a cell's corner.
    Tag(Spot, String),
    /// A shape on the side between two cells, and the number beside it, which may be empty.
    OnSide([Spot; 2], Badge, String),
    /// The digits in a circle on the corner that some cells share.
    OnCorner(Vec<Spot>, String),
    /// A text between two cells, or in one.
    Label(Vec<Spot>, String),
    /// A text outside the grid, which looks in at a cell by a step down and across.
    Outside(Spot, (i32, i32), String),
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Wide and grey, from a bulb in its first cell.
    Thermo,
    /// The same, in outline.
    HollowThermo,
    /// Wide, in this colour.
    Wide([u8; 3]),
    /// Narrow, in this colour, between shapes at its ends.
    Narrow([u8; 3]),
    /// Thin, from edge to edge of the grid.
    Diagonal,
}

impl Scene {
    /// The scene of a puzzle.
    pub fn of(puzzle: &Variant) -> Self {
        Self::of_rules(&puzzle.rules, puzzle)
    }

    /// The scene of just one of a puzzle's rules.
    pub(crate) fn of_one(rule: &Rule, puzzle: &Variant) -> Self {
        Self::of_rules(std::slice::from_ref(rule), puzzle)
    }

    fn of_rules(rules: &[Rule], puzzle: &Variant) -> Self {
        let regions = puzzle.shape.regions.iter().map(|region| region.iter().collect()).collect();
        let boxes = puzzle.shape.box_sides.filter(|_| puzzle.shape.has_boxes());
        let mut scene =
            Self { size: puzzle.size(), regions, boxes, shaded: Spots::EMPTY, figures: Vec::new() };
        // Clones have the letters that they would have among all the puzzle's rules.
        let earlier = puzzle.rules.iter().take_while(|rule| Some(*rule) != rules.first());
        let taken: usize = earlier
            .filter(|rule| rule.kind.look == Look::Clones)
            .map(|rule| rule.cells.len() / 2)
            .sum();
        let mut twins = ('a'..='z').cycle().skip(taken);
        for rule in rules {
            scene.add(rule, puzzle, &mut twins);
        }
        scene
    }

    /// Whether a wall parts two cells.
    pub fn has_wall(&self, one: Spot, other: Spot) -> bool {
        self.regions.iter().any(|region| region.contains(one) != region.contains(other))
    }

    /// Whether any clue stands outside the grid, and so needs a margin.
    pub fn has_margin(&self) -> bool {
        self.figures.iter().any(|figure| matches!(figure, Figure::Outside(..)))
    }

    /// Whether any cell has a cage's outline in it.
    pub fn has_cages(&self) -> bool {
        self.figures.iter().any(|figure| matches!(figure, Figure::Cage(..)))
    }

    fn add(&mut self, rule: &Rule, puzzle: &Variant, twins: &mut impl Iterator<Item = char>) {
        let cells = &rule.cells;
        let all: Spots = cells.iter().collect();
        let numbers = rule.numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(",");
        let digits =
            || rule.numbers.iter().map(|&digit| puzzle.symbols.character(digit as u8)).collect();

        match rule.kind.look {
            // A ban between just two cells has no usual sign, so it is written out.
            Look::Unseen if cells.len() == 2 => {
                self.figures.push(Figure::Label(cells.clone(), format!("not {numbers}")))
            }
            Look::Unseen => {}
            Look::Diagonals => {
                for diagonal in rule.groups(puzzle) {
                    self.figures.push(Figure::Line(diagonal.iter().collect(), Line::Diagonal));
                }
            }
            Look::Shaded => {
                self.shaded =
                    rule.groups(puzzle).into_iter().fold(self.shaded, |all, group| all | group);
                self.figures.extend((!cells.is_empty()).then_some(Figure::Outline(all)));
            }
            Look::Cage => {
                let may_repeat = if *rule.kind == rules::SUM { "*" } else { "" };
                let label =
                    if rule.number_or(0) == 0 { String::new() } else { numbers + may_repeat };
                self.figures.push(Figure::Cage(all, label));
            }
            Look::Tagged(tag) => {
                // Where every number is one figure, they need no commas.
                let is_short = rule.numbers.iter().all(|&number| number < 10);
                let numbers = if is_short { numbers.replace(',', "") } else { numbers };
                self.figures.push(Figure::Cage(all, format!("{tag}{numbers}")));
            }
            Look::InCells(badge) => {
                if matches!(badge, Badge::Chevrons { .. } | Badge::Text(_)) {
                    self.shaded = self.shaded | all;
                }
                for &cell in cells {
                    self.figures.push(match badge {
                        Badge::Numbers => Figure::Digits(cell, digits()),
                        Badge::Text(text) => Figure::Tag(cell, text.to_owned()),
                        shape => Figure::InCell(cell, shape),
                    });
                }
            }
            Look::OnSide(badge) => {
                self.figures.push(Figure::OnSide([cells[0], cells[1]], badge, numbers))
            }
            Look::Quadruple => self.figures.push(Figure::OnCorner(cells.clone(), digits())),
            Look::Clones => {
                self.shaded = self.shaded | all;
                let (originals, copies) = cells.split_at(cells.len() / 2);
                for ((&original, &copy), letter) in originals.iter().zip(copies).zip(twins) {
                    self.figures
                        .extend([original, copy].map(|cell| Figure::Tag(cell, letter.to_string())));
                }
            }
            Look::Thermo => {
                let line = if *rule.kind == rules::SLOW_THERMO {
                    Line::HollowThermo
                } else {
                    Line::Thermo
                };
                self.figures.push(Figure::Line(cells.clone(), line));
            }
            Look::Arrow => {
                let (pill, shaft) = cells.split_at(rule.number_or(1) as usize);
                self.figures.push(Figure::Arrow(pill.to_vec(), shaft.to_vec()));
            }
            Look::Line { colour, tag, ends } => {
                let line = if ends.is_some() { Line::Narrow(colour) } else { Line::Wide(colour) };
                let number = if rule.numbers.len() == 1 { &numbers } else { "" };
                let touch = |one: &Spot, next: &Spot| {
                    let (down, across) = one.step_to(*next);
                    down.abs().max(across.abs()) <= 1
                };
                for piece in cells.chunk_by(touch) {
                    self.figures.push(Figure::Line(piece.to_vec(), line));
                    self.figures.push(Figure::Label(
                        piece[..piece.len().min(2)].to_vec(),
                        format!("{tag}{number}"),
                    ));
                }
                if let Some(badge) = ends {
                    self.figures.extend(
                        [cells[0], cells[cells.len() - 1]].map(|end| Figure::InCell(end, badge)),
                    );
                }
            }
            Look::Outside(tag) => {
                self.figures.push(Figure::Outside(
                    cells[0],
                    rule.direction(&puzzle.shape),
                    format!("{tag}{numbers}"),
                ));
            }
        }
    }
}
