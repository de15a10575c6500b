//! The state folder: a file for each unfinished game, and for each board with unsaved work.
//!
//! A window locks the file that it plays from, so no two windows ever write the same one.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sudoku::editor::Board;

use crate::output::save::Draft;
use crate::terminal::printable;

/// Version 2 added the rules of a board. Every file of version 1 is one of version 2 as well.
const VERSION: u32 = 2;
pub const GAMES: &str = "games";
pub const UNSAVED: &str = "unsaved";

pub struct Store(pub PathBuf);

/// What the file of a board holds.
#[derive(Serialize, Deserialize)]
pub struct Kept<T> {
    pub board: Board,
    #[serde(flatten)]
    pub about: T,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// One file, which is this window's for as long as this lives.
pub struct Slot {
    pub path: PathBuf,
    _lock: File,
}

impl Store {
    pub fn of_user() -> Result<Self> {
        let folders = etcetera::choose_base_strategy()?;
        Ok(Self(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("sudoku")))
    }

    /// The files on a shelf, the last written first.
    pub fn list(&self, shelf: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.join(shelf)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "json"))
            .collect();
        paths.sort_by_cached_key(|path| {
            Reverse((path.metadata().and_then(|file| file.modified()).ok(), path.clone()))
        });
        paths
    }

    /// A file that is yet to be written, whose name sorts after the older ones.
    pub fn new_slot(&self, shelf: &str) -> Result<Slot> {
        let folder = self.0.join(shelf);
        make_folder(&folder)?;
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Slot::take(&folder.join(format!("{}-{}.json", now.as_nanos(), std::process::id())))?
            .context("a new file is in use")
    }
}

/// Makes a folder, and any above it, for its owner alone. On Windows it takes the rights of the
/// user's own folder.
pub fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).with_context(|| format!("cannot make {}", shown(folder)))
}

impl Slot {
    /// The file, unless another window has it.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        let lock = File::create(path.with_extension("lock"))
            .with_context(|| format!("cannot lock {}", shown(path)))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Self { path: path.to_owned(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", shown(path)))
            }
        }
    }

    /// What the file holds. A damaged one is set aside, and one from a later release is left alone.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let bytes =
            fs::read(&self.path).with_context(|| format!("cannot read {}", shown(&self.path)))?;
        if serde_json::from_slice(&bytes).is_ok_and(|own: Versioned<()>| own.version > VERSION) {
            bail!("{} is from a later release, and was left alone", shown(&self.path));
        }
        serde_json::from_slice(&bytes).map(|own: Versioned<T>| own.content).or_else(|_| {
            let aside = self.path.with_extension("damaged");
            fs::rename(&self.path, &aside)
                .with_context(|| format!("{} is damaged", shown(&self.path)))?;
            bail!("a kept file was damaged, and has been set aside as {}", shown(&aside))
        })
    }

    pub fn write(&self, content: impl Serialize) -> Result<()> {
        let text = serde_json::to_vec(&Versioned { version: VERSION, content })?;
        let write = || {
            let mut draft = Draft::new(&self.path)?;
            draft.write_all(&text)?;
            draft.commit()
        };
        write().with_context(|| format!("cannot write {}", shown(&self.path)))
    }

    /// Deletes the file. If that fails, it is only offered once more.
    pub fn clear(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // While the file exists, another window may be about to lock it, and must find the same
        // lock.
        if !self.path.exists() {
            let _ = fs::remove_file(self.path.with_extension("lock"));
        }
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
