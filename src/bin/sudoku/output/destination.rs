//! Where results go, and the care that keeps them from harming an input.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::input::{Content, Source};
use crate::output::save::{self, Draft};
use crate::terminal::{printable, say};

/// Extensions that people may expect to work, and under which text would be a broken file.
const UNWRITABLE: [&str; 19] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "xlsx", "xls", "ods", "docx", "doc",
    "odt", "pptx", "zip", "gz", "parquet", "npy",
];

pub enum Destination {
    Stdout,
    File(PathBuf, Draft),
}

/// A path's extension, in lower case.
pub fn extension(path: Option<&Path>) -> String {
    path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether `-o` with this path means stdout.
pub fn is_stdout(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path.as_os_str() == "-")
}

impl Destination {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|_| !is_stdout(path)) else { return Ok(Self::Stdout) };
        let extension = extension(Some(path));
        if UNWRITABLE.contains(&extension.as_str()) {
            bail!(
                "cannot write a .{extension} file; use .svg or .pdf for a picture, .csv for a spreadsheet, or .txt"
            );
        }
        Ok(Self::File(path.to_owned(), Draft::new(path).with_context(|| cannot_write(path))?))
    }

    /// Refuses to add to a file that is being read, which would never end.
    pub fn check_apart_from(&self, sources: &[Source]) -> Result<()> {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        if let (Self::Stdout, Some(stdout)) = (self, Handle::stdout().ok().filter(is_file))
            && let Some(source) = sources.iter().find(|source| source.is(&stdout))
        {
            bail!("{}: the input is also the output; to replace it, use -o", source.label);
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::File(path, draft) => draft.write_all(bytes).with_context(|| cannot_write(path)),
            Self::Stdout => {
                let mut stdout = io::stdout().lock();
                stdout
                    .write_all(bytes)
                    .and_then(|()| stdout.flush())
                    .context("cannot write the output")
            }
        }
    }

    /// Replaces the file. If it is one of the `sources`, and held more than is `kept`, a copy stays
    /// beside it.
    pub fn commit(self, sources: &[Source], kept: Option<Content>) -> Result<()> {
        let Self::File(path, draft) = self else { return Ok(()) };
        let is_file = fs::metadata(&path).is_ok_and(|old| old.is_file());
        let old = is_file.then(|| Handle::from_path(&path).ok()).flatten();
        let loses = old.is_some_and(|old| {
            sources.iter().any(|source| {
                kept.is_none_or(|kept| source.held().exceeds(kept)) && source.is(&old)
            })
        });
        without_interruption(|| {
            if loses && matches!(draft, Draft::Replacement { .. }) {
                let copy = save::back_up(&path)
                    .with_context(|| format!("cannot keep a copy of {}", path.display()))?;
                say(&format!(
                    "sudoku: {} held more than was written; the old file is {}",
                    shown(&path),
                    shown(&copy)
                ));
            }
            draft.commit().with_context(|| cannot_write(&path))
        })
    }

    /// Leaves the file as it was.
    pub fn abandon(self) {
        if let Self::File(path, Draft::Replacement { .. }) = self {
            say(&format!("sudoku: {} was not written", shown(&path)));
        }
    }
}

/// Puts off Ctrl-C and SIGTERM until `work` is done, so that they leave no temporary file.
fn without_interruption(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let outcome = work();
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        signal_hook::low_level::emulate_default_handler(signal as i32)?;
    }
    outcome
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
