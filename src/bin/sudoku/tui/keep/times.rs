//! The best time at each level.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sudoku::logic::Level;

use super::game::{Kind, Score, clock};
use super::store::{Slot, Store, make_folder};

#[derive(Default, Serialize, Deserialize)]
struct Times {
    /// In seconds.
    best: BTreeMap<Level, u32>,
}

impl Store {
    fn times(&self) -> Result<(Slot, Times)> {
        make_folder(&self.0)?;
        let slot = Slot::take(&self.0.join("times.json"))?.context("another window has them")?;
        let times = if slot.path.exists() { slot.read()? } else { Times::default() };
        Ok((slot, times))
    }

    pub fn best_times(&self) -> String {
        let line = |(level, seconds): (&Level, &u32)| format!("\n{level} {}", clock(*seconds));
        match self.times() {
            Ok((_, times)) if times.best.is_empty() => {
                "There are no best times yet. A new game that is solved with no hint sets one."
                    .into()
            }
            Ok((_, times)) => {
                times.best.iter().map(line).fold("Best times:".to_owned(), |all, own| all + &own)
            }
            Err(error) => format!("The best times cannot be read: {error:#}."),
        }
    }

    /// Enters the time of a finished game if it counts, and returns any sentence to say of that.
    pub fn enter_time(&self, score: Score) -> String {
        let Score { kind: Kind::Level(level), hints: 0, is_brought: false, seconds } = score else {
            return String::new();
        };
        let enter = || -> Result<String> {
            let (slot, mut times) = self.times()?;
            if let Some(&best) = times.best.get(&level).filter(|&&best| best <= seconds) {
                return Ok(format!("Your best is {}. ", clock(best)));
            }
            times.best.insert(level, seconds);
            slot.write(times)?;
            Ok(format!("That is your best {level} time. "))
        };
        enter().unwrap_or_else(|error| format!("The time was NOT kept: {error:#}. "))
    }
}
