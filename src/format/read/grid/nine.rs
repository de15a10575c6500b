//! Which rows, or columns, make up grids when some of them are empty.

/// The places of one grid's rows or columns.
pub type Nine = [usize; 9];

#[derive(Debug, PartialEq, Eq)]
pub enum Readings {
    None,
    One(Vec<Nine>),
    Several,
}

/// Groups places into nines. Each `firm` place must be in a grid; each of the others is either a
/// line of blanks within a grid or padding around it.
pub fn readings(firm: &[bool]) -> Readings {
    let places: Vec<usize> = (0..firm.len()).filter(|&place| firm[place]).collect();
    let (grids, spare) = places.as_chunks::<9>();
    let gaps_only_between_bands = places.chunks(3).all(|band| band[band.len() - 1] - band[0] < 3);
    if spare.is_empty() && (grids.len() == 1 || gaps_only_between_bands) {
        return Readings::One(grids.to_vec());
    }

    // Otherwise a grid is nine places in a row. With several grids, one of mostly empty lines is no
    // reading.
    let fewest = if places.len() < 9 { places.len() } else { 6 };
    let is_grid = |start: usize| {
        firm.get(start..start + 9)
            .is_some_and(|run| run.iter().filter(|&&firm| firm).count() >= fewest)
    };

    // `ways[place]` counts the readings from that place on, as far as two.
    let mut ways = vec![0; firm.len() + 1];
    ways[firm.len()] = 1;
    for place in (0..firm.len()).rev() {
        let as_padding = if firm[place] { 0 } else { ways[place + 1] };
        ways[place] = 2.min(as_padding + if is_grid(place) { ways[place + 9] } else { 0 });
    }

    match ways[0] {
        0 if firm.len() >= 9 && places.len() < 9 => Readings::Several,
        0 => Readings::None,
        1 => {
            let mut grids = Vec::new();
            let mut place = 0;
            while place < firm.len() {
                if is_grid(place) && ways[place + 9] == 1 {
                    grids.push(std::array::from_fn(|offset| place + offset));
                    place += 9;
                } else {
                    place += 1;
                }
            }
            Readings::One(grids)
        }
        _ => Readings::Several,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts(pattern: &str) -> Result<Vec<usize>, Readings> {
        match readings(&pattern.chars().map(|symbol| symbol == '#').collect::<Vec<_>>()) {
            Readings::One(grids) => Ok(grids.iter().map(|grid| grid[0]).collect()),
            other => Err(other),
        }
    }

    #[test]
    fn empty_places_are_dropped_only_where_one_reading_remains() {
        assert_eq!(starts("..#########."), Ok(vec![2]));
        assert_eq!(starts("###.###.###"), Ok(vec![0]));
        assert_eq!(starts(".####.####."), Ok(vec![1]));
        assert_eq!(starts(".########"), Ok(vec![0]));
        assert_eq!(starts("####.####.#########"), Ok(vec![0, 10]));
        assert_eq!(starts(".########."), Err(Readings::Several));
        assert_eq!(starts("###.#.#.###"), Err(Readings::Several));
        assert_eq!(starts("########"), Err(Readings::None));
        assert_eq!(starts("##########........"), Err(Readings::None));
    }
}
