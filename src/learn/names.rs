//! The names that people give to techniques.

use crate::logic::Technique::{self, *};

/// Names in common use beside our own, in lower case and with only their letters and digits.
const OTHER_NAMES: [(&str, Technique); 36] = [
    ("lastdigit", FullHouse),
    ("lastfreecell", FullHouse),
    ("single", HiddenSingle),
    ("crosshatching", HiddenSingle),
    ("solecandidate", NakedSingle),
    ("obvioussingle", NakedSingle),
    ("lockedcandidate", Pointing),
    ("pointingpair", Pointing),
    ("pointingtriple", Pointing),
    ("boxlinereduction", Claiming),
    ("pair", NakedPair),
    ("obviouspair", NakedPair),
    ("triple", NakedTriple),
    ("nakedquadruple", NakedQuad),
    ("hiddenquadruple", HiddenQuad),
    ("kite", TwoStringKite),
    ("2stringkite", TwoStringKite),
    ("turbot", TurbotFish),
    ("crane", TurbotFish),
    ("ywing", XyWing),
    ("sashimixwing", FinnedXWing),
    ("sashimiswordfish", FinnedSwordfish),
    ("ur", UniqueRectangle),
    ("hiddenuniquerectangle", HiddenRectangle),
    ("bug1", Bug),
    ("coloring", SimpleColoring),
    ("singleschain", SimpleColoring),
    ("xcycle", XChain),
    ("wxyzwing", AlsWing),
    ("niceloop", Aic),
    ("alternatinginferencechain", Aic),
    ("als", AlsXz),
    ("almostlockedset", AlsXz),
    ("ape", AlignedPairExclusion),
    ("thorshammer", Tridagon),
    ("forcingchain", CellForcingChain),
];

/// A name that is no technique's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no technique has that name; the nearest is {nearest}, and `sudoku learn` lists them all")]
#[non_exhaustive]
pub struct UnknownTechnique {
    /// The technique whose name is most like it.
    pub nearest: Technique,
}

/// A name without what varies between writers: case, spaces, hyphens, a plural and a British `u`.
fn stem(name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    letters.to_ascii_lowercase().replace("colour", "color").trim_end_matches('s').to_owned()
}

/// The technique that goes by a name, such as `X Wing`, `y-wing` or `kite`.
pub fn technique_called(name: &str) -> Result<Technique, UnknownTechnique> {
    let own = Technique::ALL.iter().filter(|&&own| own != Search).map(|&own| (own.name(), own));
    let wanted = stem(name);
    let mut best = (0.0, FullHouse);
    for (known, technique) in own.chain(OTHER_NAMES) {
        if stem(known) == wanted {
            return Ok(technique);
        }
        let likeness = strsim::jaro_winkler(&stem(known), &wanted);
        if likeness > best.0 {
            best = (likeness, technique);
        }
    }
    Err(UnknownTechnique { nearest: best.1 })
}
