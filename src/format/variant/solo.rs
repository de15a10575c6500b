//! The game ids of Simon Tatham's Solo, such as `2x2:a1d2b3d3a`.

use super::Fault;
use crate::variant::{Shape, Spot, Values, Variant, rules};

pub fn read(text: &str) -> Option<Result<Variant, Fault>> {
    text.starts_with(|symbol: char| symbol.is_ascii_digit()).then_some(())?;
    let (parameters, body) = text.split_once([':', '#'])?;
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first = digits(parameters);
    let (size, flags) = match parameters[first..].split_at_checked(1)? {
        ("j", _) => parameters.split_at(first),
        ("x", rest) if digits(rest) > 0 => parameters.split_at(first + 1 + digits(rest)),
        _ => return None,
    };
    let is_code = |text: &str| {
        text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b','))
    };
    // A title such as `800x600:24` has no letter or underscore, as any grid with a blank must.
    let is_seed = text[parameters.len()..].starts_with('#');
    (is_code(flags)
        && is_code(body)
        && first <= 2
        && (is_seed || body.len() > 4 || body.contains(char::is_alphabetic)))
    .then_some(())?;
    Some(if is_seed {
        Err("this is a random seed of Solo's, and not a puzzle; copy its game id, which has a colon".to_owned())
    } else {
        game(size, flags, body)
    })
}

fn game(size: &str, flags: &str, body: &str) -> Result<Variant, Fault> {
    // The letters for the rules come first, and a difficulty may have an `x` of its own.
    let flags = &flags[..flags.find(|flag| !"jxk".contains(flag)).unwrap_or(flags.len())];
    let shape = Shape::parse(size)
        .ok_or(format!("the game id's size is {size}, and grids go from 4 to 16"));
    let mut puzzle = Variant::blank(shape?);
    let mut parts = body.split(',');
    let mut part = |name: &str| parts.next().ok_or(format!("the game id has no {name}"));
    for (spot, digit) in puzzle
        .shape
        .spots()
        .zip(numbers(part("givens")?, &puzzle.shape)?)
        .filter(|&(_, digit)| digit != 0)
    {
        puzzle.give(spot, digit)?;
    }
    if flags.contains('j') {
        puzzle.set_regions(&joined(part("regions")?, &puzzle.shape)?)?;
    }
    if flags.contains('x') {
        puzzle.add(&rules::DIAGONAL, None, Vec::new())?;
    }
    if flags.contains('k') {
        let (cages, sums) =
            (joined(part("cages")?, &puzzle.shape)?, numbers(part("sums")?, &puzzle.shape)?);
        let size = puzzle.size();
        for cells in puzzle.shape.groups(&cages) {
            let sum = cells
                .iter()
                .map(|spot| sums[usize::from(spot.row()) * size + usize::from(spot.column())])
                .max();
            puzzle.add(&rules::CAGE, sum, cells)?;
        }
    }
    if parts.next().is_some() {
        return Err("the game id has more parts than its rules need".to_owned());
    }
    Ok(puzzle)
}

/// A number for each cell. A letter skips from 1 to 26 cells, and `_` only parts two numbers.
fn numbers(code: &str, shape: &Shape) -> Result<Vec<i32>, Fault> {
    let mut numbers = Vec::new();
    for run in code.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        match run[0] {
            b'_' => {}
            letter @ b'a'..=b'z' => {
                numbers.extend(std::iter::repeat_n(0, usize::from(letter - b'a') + 1))
            }
            _ => numbers.push(String::from_utf8_lossy(run).parse().unwrap_or(i32::MAX)),
        }
    }
    let cells = usize::from(shape.size).pow(2);
    if numbers.len() == cells {
        Ok(numbers)
    } else {
        Err(format!("the game id has {} cells, not {cells}", numbers.len()))
    }
}

/// A label for each cell, which cells share if open edges join them. The code lists the edges within
/// each row, and then those within each column. A letter is that many open edges and then a wall.
fn joined(code: &str, shape: &Shape) -> Result<Vec<Option<u8>>, Fault> {
    let mut is_open = Vec::new();
    for symbol in code.bytes() {
        match symbol {
            b'_' => {}
            b'a'..=b'x' => {
                is_open.extend(std::iter::repeat_n(true, usize::from(symbol - b'a') + 1))
            }
            _ => return Err(format!("the game id has {:?} among its walls", char::from(symbol))),
        }
        is_open.push(false);
    }
    let across = shape.pairs(&[(0, 1)]);
    let turned = |spot: Spot| Spot::at(spot.column(), spot.row());
    let edges: Vec<[Spot; 2]> =
        across.iter().copied().chain(across.iter().map(|pair| pair.map(turned))).collect();
    if is_open.len() != edges.len() + 1 {
        return Err(format!(
            "the game id has {} edges, not {}",
            is_open.len().saturating_sub(1),
            edges.len()
        ));
    }
    let mut labels = Values::of(shape.size, 0..=255);
    for ([one, other], _) in edges.into_iter().zip(is_open).filter(|&(_, is_open)| is_open) {
        let (kept, gone) = (labels.get(one), labels.get(other));
        for spot in shape.spots() {
            labels.set(spot, if labels.get(spot) == gone { kept } else { labels.get(spot) });
        }
    }
    Ok(shape.spots().map(|spot| Some(labels.get(spot))).collect())
}
