//! The game ids of Simon Tatham's Solo, such as `2x2:a1d2b3d3a`.

use super::Fault;
use super::build::joined;
use crate::grid::Order;
use crate::variant::{Shape, Spot, Variant, rules};

/// Whether a game id has this character after its colon.
pub fn is_own(symbol: u8) -> bool {
    matches!(symbol, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',')
}

/// The size that opens a game id, as in `3x3` or the `9` of `9j`, and what follows it.
fn split_size(code: &str) -> Option<(&str, &str)> {
    let figures = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first = figures(code);
    let end = match code[first..].split_at_checked(1)? {
        ("j", _) => first,
        ("x", rest) if matches!(figures(rest), 1 | 2) => first + 1 + figures(rest),
        _ => return None,
    };
    matches!(first, 1 | 2).then(|| code.split_at(end))
}

/// Whether a word opens as a game id does. A title such as `16x16:` or `4x4:12` does not go on as one.
pub fn is_one(word: &str) -> bool {
    let Some((_, rest)) = split_size(word) else { return false };
    let Some((flags, body)) = rest.split_once([':', '#']) else { return false };
    let is_seed = rest[flags.len()..].starts_with('#');
    let strangers = body.bytes().filter(|&symbol| !is_own(symbol)).count();
    let has_letter = body.contains(|symbol: char| symbol.is_ascii_lowercase() || symbol == '_');
    let is_body = has_letter && body.contains(char::is_numeric) && strangers <= 1;
    flags.bytes().all(is_own) && (is_body || is_seed && body.len() > 4)
}

/// Whether a line is a game id with a slip in its opening. Digits and letters alternate in one as they
/// do in no title, and it has underscores or letters beyond those of a hash.
pub fn is_damaged(line: &str) -> bool {
    /// The givens of a 9x9 grid take about this many characters.
    const SHORTEST: usize = 40;
    let code = line.as_bytes();
    let strangers = code.iter().filter(|&&symbol| !is_own(symbol)).count();
    let changes =
        code.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    let has_opening = code.iter().take(6).any(|symbol| b":xj".contains(symbol));
    let has_code = line.contains('_') || line.contains(':');
    code.len() >= SHORTEST
        && strangers <= 2
        && 8 * changes.count() > code.len()
        && has_opening
        && has_code
}

/// The rules that a game id's letters ask for.
#[derive(Default)]
struct Flags {
    is_jigsaw: bool,
    has_diagonals: bool,
    is_killer: bool,
}

impl Flags {
    fn read(letters: &str) -> Result<Self, Fault> {
        let mut flags = Self::default();
        let mut letters = letters.chars().peekable();
        while let Some(letter) = letters.next() {
            match letter {
                'j' => flags.is_jigsaw = true,
                'x' => flags.has_diagonals = true,
                'k' => flags.is_killer = true,
                // A difficulty has a second letter, and so has the symmetry `md`. Neither is a rule.
                'd' => drop(letters.next()),
                'm' => drop(letters.next_if_eq(&'d')),
                'a' | 'r' | '0'..='9' => {}
                _ => return Err(format!("the game id has {letter:?} among its parameters")),
            }
        }

        Ok(flags)
    }
}

pub fn read(code: &str) -> Result<Variant, Fault> {
    const DAMAGED: &str = "this looks like a game id of Solo's, which opens as 3x3k: or 9j: does";
    let (size, rest) = split_size(code).ok_or(DAMAGED)?;
    if rest.contains('#') && !rest.contains(':') {
        return Err("this is a random seed of Solo's, and not a puzzle; copy its game id, which has a colon".to_owned());
    }

    let (letters, body) = rest.split_once(':').ok_or(DAMAGED)?;
    let flags = Flags::read(letters)?;
    let shape = Shape::parse(size)
        .ok_or_else(|| format!("the game id's size is {size}, and grids go from 4x4 to 16x16"))?;

    let mut puzzle = Variant::blank(shape.clone());
    let mut parts = body.split(',');
    let mut part = |name: &str| parts.next().ok_or_else(|| format!("the game id has no {name}"));
    for (spot, digit) in numbers(part("givens")?, &shape)? {
        puzzle.give(spot, digit)?;
    }

    if flags.is_jigsaw {
        let regions = walled(part("regions")?, &shape)?;
        let region_of = |spot: Spot| regions.iter().position(|region| region.contains(&spot));
        puzzle.set_regions(&shape.spots().map(region_of).collect::<Vec<_>>())?;
    }

    if flags.has_diagonals {
        puzzle.add(&rules::DIAGONAL, None, Vec::new())?;
    }
    if flags.is_killer {
        let cages = walled(part("cages")?, &shape)?;
        add_cages(&mut puzzle, cages, &numbers(part("sums")?, &shape)?)?;
    }

    match parts.next() {
        Some(_) => Err("the game id has more parts than its rules need".to_owned()),
        None => Ok(puzzle),
    }
}

fn add_cages(
    puzzle: &mut Variant,
    cages: Vec<Vec<Spot>>,
    sums: &[(Spot, i32)],
) -> Result<(), Fault> {
    for cells in cages {
        let inside: Vec<&(Spot, i32)> =
            sums.iter().filter(|(spot, _)| cells.contains(spot)).collect();
        let [&(_, sum)] = inside[..] else {
            return Err(format!("the cage at {} has {} sums, not one", cells[0], inside.len()));
        };
        puzzle.add(&rules::CAGE, [sum], cells)?;
    }
    Ok(())
}

/// The cells that have a number. A letter skips from 1 to 26 cells, and `_` only parts two numbers.
fn numbers(code: &str, shape: &Shape) -> Result<Vec<(Spot, i32)>, Fault> {
    let mut cells: Vec<Option<i32>> = Vec::new();
    for run in code.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
        match run[0] {
            b'_' => {}
            letter @ b'a'..=b'z' => {
                cells.resize(cells.len() + usize::from(letter - b'a') + 1, None)
            }
            b'0'..=b'9' => {
                cells.push(Some(String::from_utf8_lossy(run).parse().unwrap_or(i32::MAX)))
            }
            other => {
                return Err(format!("the game id has {:?} among its numbers", char::from(other)));
            }
        }
    }

    let expected = usize::from(shape.size).pow(2);
    if cells.len() != expected {
        return Err(format!("the game id has {} cells, not {expected}", cells.len()));
    }

    Ok(shape.spots().zip(cells).filter_map(|(spot, number)| Some((spot, number?))).collect())
}

/// The groups of cells that open edges join. The code lists the edges within each row, and then those
/// within each column. A letter is that many open edges and then a wall.
fn walled(code: &str, shape: &Shape) -> Result<Vec<Vec<Spot>>, Fault> {
    let mut is_open = Vec::new();
    for symbol in code.bytes() {
        match symbol {
            b'_' => {}
            b'a'..=b'x' => is_open.resize(is_open.len() + usize::from(symbol - b'a') + 1, true),
            _ => return Err(format!("the game id has {:?} among its walls", char::from(symbol))),
        }
        is_open.push(false);
    }

    // One more wall ends the code.
    is_open.pop();

    let across = shape.pairs(&[(0, 1)]);
    let down = across.iter().map(|pair| pair.map(|spot| Spot::at(spot.column(), spot.row())));
    let edges: Vec<[Spot; 2]> = across.iter().copied().chain(down).collect();
    if is_open.len() != edges.len() {
        return Err(format!("the game id has {} edges, not {}", is_open.len(), edges.len()));
    }

    let mut lines: Vec<Vec<Spot>> = shape.spots().map(|spot| vec![spot]).collect();
    lines.extend(
        edges
            .into_iter()
            .zip(is_open)
            .filter(|&(_, is_open)| is_open)
            .map(|(edge, _)| edge.to_vec()),
    );
    let mut groups = joined(&lines, |_, _| true);
    for group in &mut groups {
        group.order();
    }

    Ok(groups)
}
