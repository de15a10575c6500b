//! Colouring: one digit's strong links join its places into clusters of two colours, of which one
//! is true throughout.

use crate::grid::{CellSet, Digit, House};
use crate::logic::Proof;
use crate::logic::find::found::Found;
use crate::logic::position::Position;

/// Fewer cells than this are one strong link, or two that a locked candidate explains.
const SMALLEST: usize = 4;

type Cluster = [CellSet; 2];

/// The cells that see any of a colour.
fn seen_by(colour: CellSet) -> CellSet {
    colour.iter().map(|cell| cell.peers()).collect()
}

fn clusters(position: &Position, digit: Digit) -> Vec<Cluster> {
    let links = House::all().map(|house| house.cells() & position.places(digit));
    let links: Vec<CellSet> = links.filter(|places| places.len() == 2).collect();
    let (mut left, mut clusters) = (links.iter().copied().collect::<CellSet>(), Vec::new());
    while let Some(first) = left.first() {
        let mut cluster = [CellSet::from(first), CellSet::EMPTY];
        while let Some(&link) =
            links.iter().find(|&&link| (link & (cluster[0] | cluster[1])).len() == 1)
        {
            let known = usize::from((link & cluster[0]).is_empty());
            cluster[1 - known] |= link - cluster[known];
        }
        left -= cluster[0] | cluster[1];
        clusters.push(cluster);
    }
    clusters
}

/// What sees both colours goes, and so does a colour that sees itself.
pub fn simple(position: &Position, found: &mut Found) {
    for digit in Digit::all() {
        for [one, other] in clusters(position, digit)
            .into_iter()
            .filter(|[one, other]| (*one | *other).len() >= SMALLEST)
        {
            let mut report = |victims: CellSet, cluster: Cluster| {
                found.eliminate(position.candidates_in(victims, digit), || Proof::Coloring {
                    digit,
                    clusters: vec![cluster],
                });
            };
            report((seen_by(one) & seen_by(other)) - one - other, [one, other]);
            for cluster in [[one, other], [other, one]] {
                if !(seen_by(cluster[0]) & cluster[0]).is_empty() {
                    report(cluster[0], cluster);
                }
            }
        }
    }
}

/// Where a colour of one cluster sees a colour of another, one of the two opposite colours is true.
/// In each proof, the first colours are those that see each other.
pub fn multiple(position: &Position, found: &mut Found) {
    for digit in Digit::all() {
        let clusters = clusters(position, digit);
        let turned: Vec<Cluster> =
            clusters.iter().flat_map(|&[one, other]| [[one, other], [other, one]]).collect();
        for (place, &one) in turned.iter().enumerate() {
            for &other in turned.iter().filter(|other| {
                !other.contains(&one[0]) && !(seen_by(one[0]) & other[0]).is_empty()
            }) {
                let sees_both = !(seen_by(one[0]) & other[1]).is_empty();
                let victims = match sees_both {
                    true => one[0],
                    false if turned[..place].contains(&other) => continue,
                    false => {
                        (seen_by(one[1]) & seen_by(other[1]))
                            - one[0]
                            - one[1]
                            - other[0]
                            - other[1]
                    }
                };
                found.eliminate(position.candidates_in(victims, digit), || Proof::Coloring {
                    digit,
                    clusters: vec![one, other],
                });
            }
        }
    }
}
