//! The inner steps of positions that forcing chains have met. Each costlier rung follows the same
//! assumptions through the same positions before it goes further, and so do many assumptions again
//! once a step has been taken.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Outlook, Trail};
use crate::grid::CellSet;
use crate::logic::find::found::{Found, Rung};
use crate::logic::position::Position;
use crate::logic::{Deadline, Step};

type Places = [CellSet; 9];

/// The steps of the last of so many rungs. Those before it had none.
#[derive(Default)]
struct Tried {
    rungs: usize,
    steps: Vec<Arc<Step>>,
}

/// What was met from the present start, and from the one before it. Anything older is forgotten.
#[derive(Default)]
pub struct Memory {
    start: Places,
    present: FxHashMap<Places, Tried>,
    former: FxHashMap<Places, Tried>,
    /// What finds the inner steps. It has a memory of its own.
    inner: Option<Box<Found>>,
    /// Trails that are done with, to be used again.
    pub(super) trails: Vec<Trail>,
    outlook: Option<(Places, Option<Arc<Outlook>>)>,
}

impl Memory {
    pub fn start_from(&mut self, position: &Position) {
        if self.start != *position.all_places() {
            self.start = *position.all_places();
            self.former = std::mem::take(&mut self.present);
        }
    }

    /// The outlook of a position, which two rungs in a row ask for.
    pub fn outlook(&mut self, position: &Position) -> Option<Arc<Outlook>> {
        let places = *position.all_places();
        self.outlook.take_if(|(own, _)| *own != places);
        self.outlook.get_or_insert_with(|| (places, Outlook::new(position).map(Arc::new))).1.clone()
    }

    /// The steps of the first of the `rungs` that has any. Every list of rungs that is asked about
    /// must start alike.
    pub fn steps(
        &mut self,
        position: &Position,
        rungs: &[Rung],
        deadline: Deadline,
    ) -> &[Arc<Step>] {
        let places = position.all_places();
        let tried = (self.present.entry(*places))
            .or_insert_with(|| self.former.remove(places).unwrap_or_default());
        let found = self.inner.get_or_insert_with(|| Box::new(Found::steps()));
        found.deadline = deadline;
        while tried.steps.is_empty() && tried.rungs < rungs.len() && !deadline.has_passed() {
            found.climb(&rungs[tried.rungs], position);
            tried.rungs += 1;
            tried.steps = found.steps.drain(..).map(Arc::new).collect();
        }
        if tried.rungs <= rungs.len() { &tried.steps } else { &[] }
    }
}
