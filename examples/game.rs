//! The heart of a game: makes a puzzle, then judges each move, such as `r1c2 7`.
//!
//!     cargo run --example game

use std::io;

use anyhow::{Context, Result, ensure};
use sudoku::check;
use sudoku::format::Format;
use sudoku::generate::Generator;
use sudoku::grid::{Candidate, Digits, Grid, Symmetry};
use sudoku::logic::Level;

/// The position after a move, if that is right.
fn play(givens: &Digits, grid: &Grid, typed: &str) -> Result<Grid> {
    let (cell, digit) = typed.trim().split_once(' ').context("type a cell and a digit")?;
    let played = Candidate { cell: cell.parse()?, digit: digit.parse()? };
    ensure!(grid.digit(played.cell).is_none(), "{cell} is filled");
    let mut next = grid.clone();
    next.place(played);
    let mistakes = check::mistakes(givens, &next)?;
    ensure!(mistakes.cells().is_empty(), "{mistakes}");
    Ok(next)
}

fn main() -> Result<()> {
    let generator =
        Generator::new(7, Symmetry::Rotate180).with_level(Level::Easy).with_clues(40..=45);
    let givens = generator.puzzles()?.next().context("no puzzle")?;
    let mut grid = Grid::from(givens);
    print!("{}", Format::Grid.write(&grid));
    for typed in io::stdin().lines() {
        match play(&givens, &grid, &typed?) {
            Ok(next) => grid = next,
            Err(reason) => println!("No: {reason}."),
        }
        print!("{}", Format::Grid.write(&grid));
        if grid.digits().is_full() {
            println!("Solved!");
            break;
        }
    }
    Ok(())
}
