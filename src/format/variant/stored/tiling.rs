//! The readings of some lists and maps in which they tile a grid.

use crate::variant::rules::CAGE;
use crate::variant::{Rule, Shape, Spot, Spots, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Number(i32),
    /// The row and the column of `r4c7` or `D7`, counted as the file counts them but with `A` for 1.
    Cell(i32, i32),
}

impl Token {
    pub fn of(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        if let Ok(number) = word.parse() {
            return Some(Self::Number(number));
        }
        if let Some((row, column)) = word.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
            return Some(Self::Cell(row.parse().ok()?, column.parse().ok()?));
        }
        let row = word.bytes().next().filter(|letter| (b'a'..=b'q').contains(letter))?;
        Some(Self::Cell((row - b'a' + 1).into(), word[1..].parse().ok()?))
    }
}

/// What a file has for one cage. Its sum is among the tokens, unless it was kept apart.
#[derive(Clone)]
pub struct Listing {
    pub sum: Option<i32>,
    pub tokens: Vec<Token>,
}

/// How numbers stand for a cell.
#[derive(Clone, Copy)]
enum Coding {
    /// Two numbers, or a name.
    RowAndColumn,
    /// One number of two figures.
    TwoFigures,
    /// One number, which counts the cells in reading order.
    Place,
}

/// The one reading among some. Where there are several, it is the one whose sums make the grid's total.
pub fn only(mut readings: Vec<Variant>) -> Option<Variant> {
    let mut different: Vec<Variant> = Vec::new();
    while let Some(reading) = readings.pop() {
        readings.retain(|other| *other != reading);
        different.push(reading);
    }
    if different.len() > 1 {
        let total =
            |puzzle: &Variant| puzzle.rules.iter().map(|cage| cage.number_or(0)).sum::<i32>();
        different
            .retain(|puzzle| total(puzzle) == puzzle.shape.house_total() * puzzle.size() as i32);
    }
    different.pop().filter(|_| different.is_empty())
}

/// Every killer that some listings can be taken for.
pub fn killers(listings: &[Listing]) -> Vec<Variant> {
    // How many numbers of a listing come before its cells, as a cage's own number and its sum may, and how many after.
    let layouts: &[(usize, usize)] = if listings.iter().all(|listing| listing.sum.is_some()) {
        &[(0, 0)]
    } else {
        &[(1, 0), (0, 1), (2, 0), (1, 1)]
    };
    let mut killers = Vec::new();
    for &(before, after) in layouts {
        let cages: Option<Vec<(i32, &[Token])>> =
            listings.iter().map(|listing| split(listing, before, after)).collect();
        let (sums, lists): (Vec<i32>, Vec<&[Token]>) = cages.into_iter().flatten().unzip();
        killers.extend(tilings(&lists).iter().filter_map(|parts| killer(parts, &sums)));
    }
    killers
}

fn split(listing: &Listing, before: usize, after: usize) -> Option<(i32, &[Token])> {
    let tokens = &listing.tokens;
    let cells =
        tokens.get(before..tokens.len().checked_sub(after)?).filter(|cells| !cells.is_empty())?;
    let sum = match (before, after) {
        (0, 0) => Token::Number(listing.sum?),
        (_, 0) => tokens[before - 1],
        _ => tokens[tokens.len() - 1],
    };
    if let Token::Number(sum) = sum { Some((sum, cells)) } else { None }
}

/// The cells of each list, under every coding with which each cell of a grid is in just one.
pub fn tilings(lists: &[&[Token]]) -> Vec<Vec<Spots>> {
    let tiling = |coding: Coding| {
        let squares: Vec<Vec<(i32, i32)>> =
            lists.iter().map(|list| squares(list, coding)).collect::<Option<_>>()?;
        let count = squares.iter().map(Vec::len).sum::<usize>();
        let size = Some(count.isqrt())
            .filter(|size| size * size == count && Shape::SIZES.contains(size))?
            as i32;

        // Files count from 0 or from 1, and those that letter their rows may leave out the I.
        let first = squares
            .iter()
            .flatten()
            .map(|square| square.1)
            .min()
            .filter(|first| [0, 1].contains(first))?;
        let top = squares.iter().flatten().map(|square| square.0).min()?;
        let skips_i = squares.iter().flatten().all(|square| square.0 != 9) && top == 1;
        let shape = Shape::usual(size as u8);
        let cell = |&(row, column): &(i32, i32)| match coding {
            Coding::Place => shape.spot((column - first) / size, (column - first) % size),
            _ => Spot::new(
                usize::try_from(row - top - i32::from(skips_i && row > 9)).ok()?,
                usize::try_from(column - first).ok()?,
            ),
        };

        let parts: Vec<Spots> =
            squares.iter().map(|list| list.iter().map(cell).collect()).collect::<Option<_>>()?;
        let covered: Spots = parts.iter().copied().flatten().collect();
        (covered == shape.spots().collect()).then_some(parts)
    };
    [Coding::RowAndColumn, Coding::TwoFigures, Coding::Place]
        .into_iter()
        .filter_map(tiling)
        .collect()
}

fn squares(mut tokens: &[Token], coding: Coding) -> Option<Vec<(i32, i32)>> {
    /// No coding has a greater number, and the bound keeps the arithmetic from overflowing.
    const GREATEST: i32 = 256;
    let mut squares = Vec::new();
    while !tokens.is_empty() {
        let (square, rest) = match (coding, tokens) {
            (
                Coding::RowAndColumn,
                [Token::Cell(row, column), rest @ ..]
                | [Token::Number(row), Token::Number(column), rest @ ..],
            ) => ((*row, *column), rest),
            (Coding::TwoFigures, [Token::Number(both), rest @ ..]) => {
                ((both / 10, both % 10), rest)
            }
            (Coding::Place, [Token::Number(place), rest @ ..]) => ((0, *place), rest),
            _ => return None,
        };
        squares.push(Some(square).filter(|square| square.0.max(square.1) <= GREATEST)?);
        tokens = rest;
    }
    Some(squares)
}

/// The cells with each label of a map, in the order of their first cells. Those of one label must touch.
pub fn parts_of(labels: &[String]) -> Option<Vec<Spots>> {
    let size = Some(labels.len().isqrt())
        .filter(|size| size * size == labels.len() && Shape::SIZES.contains(size))?;
    let groups = Shape::usual(size as u8).groups(&labels.iter().map(Some).collect::<Vec<_>>());
    let parts: Vec<Spots> = groups.iter().map(Spots::from_iter).collect();
    parts.iter().all(|part| part.len() <= size && part.is_joined()).then_some(parts)
}

fn blank_for(parts: &[Spots]) -> Variant {
    Variant::blank(Shape::usual(parts.iter().map(Spots::len).sum::<usize>().isqrt() as u8))
}

/// The killer of some parts and their sums, if each could be a cage.
pub fn killer(parts: &[Spots], sums: &[i32]) -> Option<Variant> {
    let mut puzzle = blank_for(parts);
    for (part, &sum) in parts.iter().zip(sums) {
        if part.len() > puzzle.size() || !(1..=puzzle.shape.house_total()).contains(&sum) {
            return None;
        }
        puzzle.rules.push(Rule::plain(&CAGE, vec![sum], part.iter().collect()));
    }
    // The digits of a full grid are parts of one cell each, and could be taken for their sums.
    (parts.len() == sums.len() && parts.iter().any(|part| part.len() > 1)).then_some(puzzle)
}

/// The empty grid that has some parts as its regions, if each has a cell for every digit.
pub fn jigsaw(parts: &[Spots]) -> Option<Variant> {
    let mut puzzle = blank_for(parts);
    let labels: Vec<Option<usize>> = puzzle
        .shape
        .spots()
        .map(|cell| parts.iter().position(|part| part.contains(cell)))
        .collect();
    puzzle.set_regions(&labels).ok()?;
    (puzzle.shape.regions.len() == puzzle.size()).then_some(puzzle)
}
