//! A path that shows the techniques which a learner asks for.

use super::route::Leg;
use super::{FORCING, Goal, Path, Planner, plan};
use crate::grid::Grid;
use crate::logic::{Logic, Step, Technique};

/// The steps to the solution, by way of as many of the `wanted` techniques as can be met.
pub fn showing(logic: Logic, grid: &Grid, path: Path, wanted: &[Technique]) -> Option<Vec<Step>> {
    let missing = |steps: &[Step]| -> Vec<Technique> {
        wanted.iter().copied().filter(|&own| !steps.iter().any(|step| step.is_of(own))).collect()
    };
    let usual = plan(logic, grid, path, Goal::Solution)?;
    if missing(&usual).is_empty() {
        return Some(usual);
    }
    let (mut steps, mut reached) = (Vec::new(), grid.clone());
    while let Some(stretch) = up_to_one_of(logic, &reached, &missing(&steps)) {
        stretch.iter().for_each(|step| step.apply(&mut reached));
        steps.extend(stretch);
    }
    if !reached.digits().is_full() {
        steps.extend(plan(logic, &reached, path, Goal::Solution)?);
    }
    if missing(&steps).len() >= missing(&usual).len() {
        return Some(usual);
    }
    let start = logic.position(grid);
    let (mut position, mut legs) = (start.clone(), Vec::new());
    for step in steps {
        let before = position.clone();
        position.apply(&step);
        legs.extend((!step.technique.is_single()).then(|| Leg::new(step, &before)));
    }
    let planner = Planner { logic, start, path, goal: Goal::Solution, tier: FORCING };
    Some(planner.with_singles(planner.without_spares(legs, wanted)))
}

/// The easiest steps as far as one of some techniques. Best is a place where nothing easier helps,
/// and next the first place where singles run out and it can be used at all.
fn up_to_one_of(logic: Logic, grid: &Grid, techniques: &[Technique]) -> Option<Vec<Step>> {
    if techniques.is_empty() {
        return None;
    }
    let mut steps = Vec::new();
    for step in logic.steps(grid) {
        let is_wanted = techniques.iter().any(|&technique| step.is_of(technique));
        steps.push(step);
        if is_wanted {
            return Some(steps);
        }
    }
    let mut grid = grid.clone();
    for (taken, step) in steps.iter().enumerate() {
        if !step.technique.is_single()
            && let Some(own) = logic.available(&grid, techniques).into_iter().next()
        {
            return Some(steps[..taken].iter().cloned().chain([own]).collect());
        }
        step.apply(&mut grid);
    }
    None
}
