//! Writes each stage of reading a picture as a PNG, to show why a grid was misread.
//!
//! ```text
//! cargo run --example stages -- PICTURE FOLDER
//! ```

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [picture, folder] = &std::env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..]
    else {
        bail!("name a picture, and a folder for its stages");
    };
    fs::create_dir_all(folder)?;
    for (name, png) in sudoku::picture::dump(fs::read(picture)?)? {
        fs::write(folder.join(name).with_extension("png"), png)?;
    }
    Ok(())
}
