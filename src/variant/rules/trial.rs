//! A full grid under one clue, and the words in which each rule's plain test is written.
//!
//! These tests share nothing with the mechanisms that rules compile to, and so can check them.

use super::Rule;
use crate::variant::{Spot, Values, Variant};

pub struct Trial<'a> {
    pub rule: &'a Rule,
    pub puzzle: &'a Variant,
    pub grid: &'a Values,
}

impl Trial<'_> {
    pub fn size(&self) -> i32 {
        self.puzzle.shape.size.into()
    }

    pub fn at(&self, spot: Spot) -> i32 {
        self.grid.get(spot).into()
    }

    pub fn digits_in(&self, cells: &[Spot]) -> Vec<i32> {
        cells.iter().map(|&spot| self.at(spot)).collect()
    }

    /// The digits of the clue's cells, in order.
    pub fn digits(&self) -> Vec<i32> {
        self.digits_in(&self.rule.cells)
    }

    /// The digits of the clue's cells, where a cell that is listed twice counts once.
    pub fn digits_once(&self) -> Vec<i32> {
        self.digits_in(&self.rule.different_cells())
    }

    pub fn sum_of(&self, cells: &[Spot]) -> i32 {
        self.digits_in(cells).iter().sum()
    }

    /// The sum of all the clue's cells.
    pub fn sum(&self) -> i32 {
        self.sum_of(&self.rule.cells)
    }

    pub fn differ_in(&self, cells: &[Spot]) -> bool {
        all_differ(&self.digits_in(cells))
    }

    pub fn have_one_sum(&self, parts: &[Vec<Spot>]) -> bool {
        parts.iter().all(|part| self.sum_of(part) == self.sum_of(&parts[0]))
    }

    /// Whether each digit of the clue and the next pass a test.
    pub fn each_step(&self, test: impl Fn(i32, i32) -> bool) -> bool {
        self.digits().windows(2).all(|pair| test(pair[0], pair[1]))
    }

    /// Whether every two cells of the grid that are one of these steps apart pass a test.
    pub fn each_pair(&self, steps: &[(i32, i32)], test: impl Fn(i32, i32) -> bool) -> bool {
        let pairs = self.puzzle.shape.pairs(steps);
        pairs.into_iter().all(|[one, other]| test(self.at(one), self.at(other)))
    }

    /// The lower and the higher of a line's two ends, and the digits between them.
    pub fn ends(&self) -> (i32, i32, Vec<i32>) {
        let digits = self.digits();
        let first = digits[0];
        let last = digits[digits.len() - 1];
        (first.min(last), first.max(last), digits[1..digits.len() - 1].to_vec())
    }

    /// Whether any `count` cells in a row of the line are in different groups.
    pub fn cycles(&self, count: usize, group_of: impl Fn(i32) -> i32) -> bool {
        let groups: Vec<i32> = self.digits().into_iter().map(group_of).collect();
        groups.windows(count.min(groups.len())).all(all_differ)
    }

    /// Whether the digit of each of the clue's cells says where in its house its own place stands.
    pub fn indexes(&self, house_of: impl Fn(Spot) -> Vec<Spot>) -> bool {
        self.rule.cells.iter().all(|&spot| {
            let house = house_of(spot);
            let target = house[self.at(spot) as usize - 1];
            house[self.at(target) as usize - 1] == spot
        })
    }
}

pub fn all_differ(digits: &[i32]) -> bool {
    (0..digits.len()).all(|place| !digits[..place].contains(&digits[place]))
}
