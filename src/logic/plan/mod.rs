//! Choosing the steps that a person is shown.
//!
//! The planner first finds the earliest tier that reaches the goal. At each dead end it then weighs
//! every step up to that tier by what it costs to read and by how much singles and basics remove
//! after it, and follows the best few. Of the routes that arrive, it keeps the cheapest once spare
//! steps are dropped. All its limits count work, not time.

mod aim;
mod catalog;
mod cost;
mod naming;
mod route;
mod showing;

use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use aim::{Aim, towards};
pub use catalog::off_the_scale;
use cost::cost;
use route::Leg;
pub use showing::showing;

use super::position::Position;
use super::scale::{self, ladder::COSTLY};
use super::{Difficulty, Logic, Step};
use crate::grid::{Grid, Order};
use crate::logic::find::found::Found;

/// Which way through a puzzle to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// The least to read, within the tiers that the puzzle needs.
    #[default]
    Clearest,
    /// The fewest steps, with anything up to forcing chains.
    Shortest,
    /// Always the easiest step on the scale.
    Easiest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Solution,
    Digit,
    Aim(Aim),
}

const BASICS: u8 = 2;
const FORCING: u8 = 6;
/// The routes that are followed at once.
const BEAM: usize = 2;
/// After this many dead ends have been looked at, only the best route is followed.
const WIDE_LOOKS: usize = 5;
/// The routes that arrive and are worked out in full, at each dead end.
const ARRIVALS: usize = 4;

struct Planner {
    logic: Logic,
    start: Position,
    path: Path,
    goal: Goal,
    tier: u8,
}

/// A step, and what it costs to read.
type Move = (Rc<Step>, usize);

/// The steps of costly rungs that may be used again, and what was learnt in finding them.
struct Spares {
    moves: Vec<Move>,
    found: Found,
}

/// Some hard steps, and the dead end or the goal that they lead to.
#[derive(Clone)]
struct Route {
    moves: Vec<Rc<Step>>,
    position: Position,
    cost: usize,
    /// What the cheapest of its moves costs.
    cheapest: Option<usize>,
    has_arrived: bool,
}

/// The steps to the goal, or `None` if the techniques run out.
pub fn plan(logic: Logic, grid: &Grid, path: Path, goal: Goal) -> Option<Vec<Step>> {
    if path == Path::Easiest {
        return easiest(logic, grid, goal);
    }
    let mut planner = Planner { logic, start: logic.position(grid), path, goal, tier: FORCING };
    if goal == Goal::Digit
        && let Some(step) =
            route::best_of(catalog::singles().chain(catalog::direct()), &planner.start)
    {
        return Some(vec![step]);
    }
    let needed = planner.needed_tier();
    planner.tier = if path == Path::Shortest && needed > 1 { FORCING } else { needed };
    let steps = planner.with_singles(planner.search()?);
    // A step can spoil a loop or a grave that was needed later, which the easiest steps may leave
    // standing.
    let latest = |steps: &[Step]| steps.iter().map(|step| step.technique.tier()).max();
    if planner.tier < FORCING && latest(&steps) > Some(planner.tier) {
        return easiest(logic, grid, goal)
            .filter(|easiest| latest(easiest) < latest(&steps))
            .or(Some(steps));
    }
    Some(steps)
}

fn easiest(logic: Logic, grid: &Grid, goal: Goal) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut position = logic.position(grid);
    for step in logic.steps(grid) {
        position.apply(&step);
        let is_last = goal.is_met_by(&step, &position);
        steps.push(step);
        if is_last {
            return Some(steps);
        }
    }
    grid.digits().is_full().then_some(steps)
}

impl Goal {
    /// Whether a step, which has led to this position, is the last.
    fn is_met_by(self, step: &Step, position: &Position) -> bool {
        match self {
            Self::Solution => position.blanks().is_empty(),
            Self::Digit => !step.placements.is_empty(),
            Self::Aim(aim) => aim.is_met(position),
        }
    }
}

impl Planner {
    /// The earliest tier whose steps, all taken, reach the goal; or that of forcing chains.
    fn needed_tier(&self) -> u8 {
        let (mut position, mut needed) = (self.start.clone(), 1);
        while !self.take_singles(&mut position) {
            let mut found = self.logic.collect(Found::effects());
            let has_steps = |tier: &u8| {
                found.tier = needed.max(*tier);
                catalog::of_tier(*tier).filter(|rung| self.logic.allows(rung)).any(|rung| {
                    found.climb(rung, &position);
                    !found.effects.is_empty()
                })
            };
            let Some(tier) = (BASICS..FORCING).find(has_steps) else { return FORCING };
            needed = needed.max(tier);
            found.apply(&mut position);
        }
        needed
    }

    /// Whether the quick basics are taken as they come, rather than chosen.
    const fn has_free_basics(&self) -> bool {
        self.tier > BASICS
    }

    /// Takes singles and free basics until there are none, and returns whether the goal is reached.
    fn settle(&self, position: &mut Position, found: &mut Found) -> bool {
        while !self.take_singles(position) {
            found.effects.clear();
            for rung in catalog::quick_basics().filter(|_| self.has_free_basics()) {
                found.climb(rung, position);
                if !found.effects.is_empty() {
                    break;
                }
            }
            if found.effects.is_empty() {
                return false;
            }
            found.apply(position);
        }
        true
    }

    fn search(&self) -> Option<Vec<Leg>> {
        let mut position = self.start.clone();
        let has_arrived = self.settle(&mut position, &mut Found::effects());
        let mut routes =
            vec![Route { moves: Vec::new(), position, cost: 0, cheapest: None, has_arrived }];
        let mut best: Option<(usize, Vec<Leg>)> = None;
        let mut looks = 0;
        let mut spares = Spares { moves: Vec::new(), found: self.logic.collect(Found::steps()) };
        let mut found = self.logic.collect(Found::steps());
        while !routes.is_empty() && !self.logic.is_out_of_time() {
            routes.order_by_key(|route| self.promise(route));
            for route in routes.iter().filter(|route| route.has_arrived).take(ARRIVALS) {
                let legs = self.legs(&route.moves.iter().map(Rc::as_ref).collect::<Vec<_>>());
                let total = legs.iter().map(|leg| cost(&leg.step, self.path)).sum();
                if best.as_ref().is_none_or(|(least, _)| total < *least) {
                    best = Some((total, legs));
                }
            }
            // Any further step costs about as much as the cheapest so far.
            let could_win = |route: &Route| {
                let next = route.cheapest.unwrap_or(0);
                best.as_ref().is_none_or(|(least, _)| route.cost + next < *least)
            };
            let mut seen = FxHashSet::default();
            routes.retain(|route| {
                !route.has_arrived && could_win(route) && seen.insert(*route.position.all_places())
            });
            routes.truncate(if looks < WIDE_LOOKS { BEAM } else { 1 });
            looks += routes.len();
            let mut longer: Vec<Route> = routes
                .iter()
                .flat_map(|route| self.extend(route, self.moves(route, self.tier, &mut found)))
                .collect();
            if let (Some(route), true) = (routes.first(), longer.is_empty() && best.is_none()) {
                longer = self.extend(route, self.last_resorts(route, &mut found, &mut spares));
                looks = WIDE_LOOKS;
            }
            routes = longer;
        }
        best.map(|(_, legs)| legs).filter(|_| !self.logic.is_out_of_time())
    }

    /// What a route has cost and seems likely to; the less the better.
    fn promise(&self, route: &Route) -> usize {
        /// About what it costs to remove one more candidate.
        const EACH_CANDIDATE: usize = 2;
        let rate = if self.path == Path::Shortest { 3 * EACH_CANDIDATE } else { EACH_CANDIDATE };
        route.cost + if route.has_arrived { 0 } else { rate * route.position.count() }
    }

    /// Every step at a route's dead end up to a tier.
    fn moves(&self, route: &Route, tier: u8, found: &mut Found) -> Vec<Move> {
        found.tier = tier;
        for rung in
            (BASICS..=tier).flat_map(catalog::of_tier).filter(|rung| self.logic.allows(rung))
        {
            found.climb(rung, &route.position);
        }
        self.priced(naming::by_simplest_names(std::mem::take(&mut found.steps)))
    }

    /// The steps as moves, cheapest first.
    fn priced(&self, steps: Vec<Step>) -> Vec<Move> {
        let priced = |step: Step| {
            let cost = cost(&step, self.path);
            (Rc::new(step), cost)
        };
        let mut moves: Vec<Move> = steps.into_iter().map(priced).collect();
        moves.order_by_key(|(_, cost)| *cost);
        moves
    }

    /// The steps of the first later tier that has any.
    fn last_resorts(&self, route: &Route, found: &mut Found, spares: &mut Spares) -> Vec<Move> {
        if let Some(steps) = (self.tier + 1..=FORCING)
            .map(|tier| self.moves(route, tier, found))
            .find(|steps| !steps.is_empty())
        {
            return steps;
        }
        spares.moves.retain(|(step, _)| step.proof.is_intact(&route.position));
        if spares.moves.is_empty() {
            let hardest =
                route.moves.iter().map(|step| step.difficulty).max().unwrap_or(Difficulty::ZERO);
            scale::easiest(self.logic, &route.position, &mut spares.found, hardest, |rung| {
                rung.difficulty >= COSTLY
            });
            spares.moves = self.priced(std::mem::take(&mut spares.found.steps));
        }
        spares.moves.clone()
    }

    /// The routes one step longer, by the cheapest step for each effect.
    fn extend(&self, route: &Route, moves: Vec<Move>) -> Vec<Route> {
        let (mut seen, mut found, mut routes) =
            (FxHashSet::default(), Found::effects(), Vec::new());
        for (step, price) in moves {
            let mut position = route.position.clone();
            position.apply(&step);
            if seen.insert(*position.all_places()) {
                let has_arrived = self.settle(&mut position, &mut found);
                let (cost, cheapest) =
                    (route.cost + price, Some(route.cheapest.unwrap_or(price).min(price)));
                let moves = route.moves.iter().cloned().chain([step]).collect();
                routes.push(Route { moves, position, cost, cheapest, has_arrived });
            }
        }
        routes
    }
}
