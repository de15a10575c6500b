//! Puzzles in photographs, screenshots and PDFs.
//!
//! [`Reader`](crate::format::Reader) takes pictures as it takes text, and [`read`] is the same work
//! with nothing else around it. The stages each have a file: `decode` gives pixels, `find` gives
//! the grids, `mesh` follows their lines, `cells` cuts them up, `network` reads each cell, `drawn`
//! finds the regions and the cages, `givens` tells the puzzle from the player's entries, and `settle`
//! lets the rules speak on doubtful cells.
//!
//! ```no_run
//! # #[cfg(feature = "pictures")]
//! for grid in sudoku::picture::read(std::fs::read("photo.jpg")?) {
//!     let grid = grid?;
//!     println!("{} (look again at {})", grid.position.values(), grid.sighting.doubtful);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pictures")]
mod stages;

#[cfg(feature = "pictures")]
pub use stages::{Error, Reading, dump, read};

use crate::variant::Spots;

/// Where a grid was seen, and how sure its reading is.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The page, counted from 1.
    pub page: usize,
    /// The grid's corners as `[x, y]` in pixels, clockwise from its own top left.
    pub corners: [[i32; 2]; 4],
    /// The cells that a person should look at, for a digit, a sum or a wall.
    pub doubtful: Spots,
    /// The cells where the rules overrode the likeliest reading.
    pub corrected: Spots,
    /// What is drawn in the grid that stands for a rule and is not read.
    #[serde(skip)]
    pub unread: Option<&'static str>,
}

impl Sighting {
    /// What a person should be told before they trust the reading.
    pub fn cautions(&self) -> Vec<String> {
        let mut cautions = Vec::new();
        if !self.corrected.is_empty() {
            cautions
                .push(format!("{} read unclearly, and the rules chose the number", self.corrected));
        }
        if !self.doubtful.is_empty() {
            cautions.push(format!("{} may be misread; compare with the picture", self.doubtful));
        }

        cautions
    }
}

/// Whether a file that starts with these bytes is a PNG, a JPEG, a WebP or a PDF.
#[cfg(feature = "pictures")]
pub(crate) fn is_picture(head: &[u8]) -> bool {
    let signatures: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"%PDF-"];
    signatures.iter().any(|signature| head.starts_with(signature))
        || head.starts_with(b"RIFF") && head.ends_with(b"WEBP")
}
