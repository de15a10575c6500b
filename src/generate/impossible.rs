//! Requests that contradict themselves, or a known bound.

use super::Generator;
use crate::grid::{CellSet, House, HouseKind, Symmetry};
use crate::logic::{Difficulty, Technique};

/// Proved by McGuire, Tugemann and Civario in 2012.
const FEWEST_CLUES: usize = 17;
const HARDEST_KNOWN: Difficulty = Difficulty(119);

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// A range ends below its start.
    #[error("a range runs from its lower end to its higher")]
    EmptyRange,
    /// No puzzle has that many clues, or that few.
    #[error("a puzzle with one solution has from {FEWEST_CLUES} to 81 clues")]
    Clues,
    /// The symmetry's groups of cells cannot add up to that number of clues.
    #[error("with the symmetry {0}, the number of clues is a multiple of 4, or one more")]
    CluesForSymmetry(Symmetry),
    /// The pattern has this number of cells, which is outside the range of clues.
    #[error("the pattern has {0} cells, which is not the number of clues asked for")]
    PatternSize(usize),
    /// The pattern lacks the symmetry.
    #[error("the pattern does not have the symmetry {0}")]
    PatternSymmetry(Symmetry),
    /// Two empty lines of one band or stack could be exchanged in any solution.
    #[error("the pattern has no clue in {0} or {1}, so any solution could swap them")]
    EmptyLines(House, House),
    /// The technique only teaches.
    #[error(
        "`rate` never names {0}, since it is not on the rating scale; `sudoku learn {0}` has exercises"
    )]
    OffTheScale(Technique),
    /// The level, the technique and the ratings have no rating in common. This says what each
    /// allows.
    #[error("no puzzle can be rated like that: {0}")]
    Rating(String),
}

impl Generator {
    /// Fails if the request contradicts itself or a known bound. One that passes may still be very
    /// rare.
    pub fn check(&self) -> Result<(), Impossible> {
        if self.clue_range().is_empty() || self.ratings.is_some_and(|(least, most)| least > most) {
            return Err(Impossible::EmptyRange);
        }
        let mut counts =
            (FEWEST_CLUES..=81).filter(|count| self.clue_range().contains(count)).peekable();
        counts.peek().ok_or(Impossible::Clues)?;
        if self.symmetry == Symmetry::Rotate90 && counts.all(|count| count % 4 > 1) {
            return Err(Impossible::CluesForSymmetry(self.symmetry));
        }
        self.pattern.map_or(Ok(()), |pattern| self.check_pattern(pattern))?;
        self.check_rating()
    }

    fn check_pattern(&self, pattern: CellSet) -> Result<(), Impossible> {
        if pattern.len() < FEWEST_CLUES {
            return Err(Impossible::Clues);
        }
        if !self.clue_range().contains(&pattern.len()) {
            return Err(Impossible::PatternSize(pattern.len()));
        }
        if !self.symmetry.holds_for(pattern) {
            return Err(Impossible::PatternSymmetry(self.symmetry));
        }
        let lines = HouseKind::Row.houses().chain(HouseKind::Column.houses());
        let empty: Vec<House> = lines.filter(|line| (line.cells() & pattern).is_empty()).collect();
        match empty.windows(2).find(|pair| pair[0].index() / 3 == pair[1].index() / 3) {
            Some(pair) => Err(Impossible::EmptyLines(pair[0], pair[1])),
            None => Ok(()),
        }
    }

    fn check_rating(&self) -> Result<(), Impossible> {
        if let Some(technique) = self.technique.filter(|technique| !technique.is_on_the_scale()) {
            return Err(Impossible::OffTheScale(technique));
        }
        let ratings = || (0..=HARDEST_KNOWN.0).map(Difficulty);
        let techniques =
            if self.technique.is_some() { self.technique.as_slice() } else { Technique::ALL };
        let blanks = 81 - self.pattern.map_or(*self.clue_range().start(), CellSet::len);
        let is_possible = |rating: Difficulty| match blanks {
            0 => rating == Difficulty::ZERO && self.technique.is_none(),
            // Of so few blanks, some house has just one.
            1..=3 => {
                Technique::FullHouse.can_cost(rating) && techniques.contains(&Technique::FullHouse)
            }
            _ => techniques.iter().any(|technique| technique.can_cost(rating)),
        };
        if ratings().any(|rating| self.difficulties().contains(&rating) && is_possible(rating)) {
            return Ok(());
        }
        let span = |holds: &dyn Fn(&Difficulty) -> bool| match (
            ratings().find(holds),
            ratings().rfind(holds),
        ) {
            (Some(least), Some(most)) if least < most => format!("{least} to {most}"),
            (least, _) => least.unwrap_or(Difficulty::ZERO).to_string(),
        };
        let parts = [
            self.level
                .map(|level| format!("{level} is {}", span(&|rating| rating.level() == level))),
            self.technique.map(|technique| {
                format!("{technique} is {}", span(&|&rating| technique.can_cost(rating)))
            }),
            self.ratings.map(|(least, most)| format!("the range is {least} to {most}")),
            (blanks <= 3).then(|| "a grid so full takes no more than full-house".to_owned()),
            (self.level.is_none() && self.technique.is_none() && blanks > 3)
                .then(|| "no known puzzle has such a rating".to_owned()),
        ];
        Err(Impossible::Rating(parts.into_iter().flatten().collect::<Vec<_>>().join(", but ")))
    }
}
