//! Where results go, and the care that keeps them from harming an input.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use same_file::Handle;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::input::{Content, Files};
use crate::output::save::{self, Draft};
use crate::terminal::{printable, say};

pub enum Destination {
    Stdout,
    File(Box<Target>),
}

pub struct Target {
    path: PathBuf,
    draft: Draft,
    /// What packs the output of a `.gz` file. Its bytes are moved to the draft as they come.
    packer: Option<GzEncoder<Vec<u8>>>,
    is_empty: bool,
}

/// A path's extension in lower case, or the one before it if that is `.gz`.
pub fn extension(path: Option<&Path>) -> String {
    let inner = path
        .and_then(|path| if is_gzip(path) { path.file_stem().map(Path::new) } else { Some(path) });
    inner.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// Whether `-o` with this path means stdout.
pub fn is_stdout(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path.as_os_str() == "-")
}

impl Destination {
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|_| !is_stdout(path)) else { return Ok(Self::Stdout) };
        if let Some(refusal) = sudoku::format::unwritable(&extension(Some(path))) {
            bail!(refusal);
        }
        let draft = Draft::new(path).with_context(|| cannot_write(path))?;
        let packer = is_gzip(path).then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Ok(Self::File(Box::new(Target { path: path.to_owned(), draft, packer, is_empty: true })))
    }

    /// Refuses to add to a file that is being read, which would never end.
    pub fn check_apart_from(&self, inputs: &Files) -> Result<()> {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        if let (Self::Stdout, Some(stdout)) = (self, Handle::stdout().ok().filter(is_file))
            && let Some(label) = inputs.would_lose(&stdout, None)
        {
            bail!("{label}: the input is also the output; to replace it, use -o");
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Self::File(target) = self else {
            let mut stdout = io::stdout().lock();
            return stdout
                .write_all(bytes)
                .and_then(|()| stdout.flush())
                .context("cannot write the output");
        };
        target.is_empty &= bytes.is_empty();
        let written = match &mut target.packer {
            None => target.draft.write_all(bytes),
            Some(packer) => packer
                .write_all(bytes)
                .and_then(|()| target.draft.write_all(&std::mem::take(packer.get_mut()))),
        };
        written.with_context(|| cannot_write(&target.path))
    }

    /// Replaces the file. If it is one of the `inputs`, and held more than is `kept`, a copy stays
    /// beside it. A file is never replaced by nothing.
    pub fn commit(self, inputs: &Files, kept: Option<Content>) -> Result<()> {
        let Self::File(target) = self else { return Ok(()) };
        let Target { path, mut draft, packer, is_empty } = *target;
        let is_replaced = matches!(draft, Draft::Replacement { .. })
            && fs::metadata(&path).is_ok_and(|old| old.len() > 0);
        if is_replaced && is_empty {
            say(&format!("sudoku: there was nothing to write, so {} is as it was", shown(&path)));
            return Ok(());
        }
        if let Some(packer) = packer {
            draft.write_all(&packer.finish()?).with_context(|| cannot_write(&path))?;
        }
        let old = is_replaced.then(|| Handle::from_path(&path).ok()).flatten();
        let loses = old.is_some_and(|old| inputs.would_lose(&old, kept).is_some());
        without_interruption(|| {
            if loses {
                let copy = save::back_up(&path)
                    .with_context(|| format!("cannot keep a copy of {}", path.display()))?;
                let (path, copy) = (shown(&path), shown(&copy));
                say(&format!("sudoku: {path} held more than was written; the old file is {copy}"));
            }
            draft.commit().with_context(|| cannot_write(&path))
        })
    }

    /// Leaves the file as it was.
    pub fn abandon(self) {
        if let Self::File(target) = self
            && matches!(target.draft, Draft::Replacement { .. })
        {
            say(&format!("sudoku: {} was not written", shown(&target.path)));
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
