//! Replacing a file all at once, or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// A file being written. Dropped without [`commit`](Self::commit), it leaves the old file as it
/// was.
pub enum Draft {
    /// A nameless file, so that not even a killed run leaves anything behind, and the file it will
    /// replace.
    Replacement { file: File, target: PathBuf },
    /// A device or a pipe, which cannot be replaced and is written directly.
    Stream(File),
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (target, is_descriptor) = follow_links(path)?;
        if is_descriptor || fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            return OpenOptions::new().append(true).open(path).map(Self::Stream);
        }
        if fs::metadata(&target).is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(Self::Replacement { file: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    pub fn commit(self) -> io::Result<()> {
        let Self::Replacement { mut file, target } = self else { return Ok(()) };
        // Made as any new file is, so that the umask decides its permissions if there is no old
        // one.
        let mut named = tempfile::Builder::new()
            .prefix(".sudoku-")
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; for anyone else, it becomes their own.
                let _ = fchown(named.as_file(), Some(old.uid()), Some(old.gid()));
            }
            named.as_file().set_permissions(old.permissions())?;
        }
        file.rewind()?;
        io::copy(&mut file, named.as_file_mut())?;
        named.as_file().sync_all()?;
        named.persist(&target)?;
        sync_folder(&target);
        Ok(())
    }

    fn file(&mut self) -> &mut File {
        let (Self::Replacement { file, .. } | Self::Stream(file)) = self;
        file
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

/// Copies a file to the first free name of `NAME.bak`, `NAME.2.bak` and so on, and returns that.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(path)?;
    let mut copy = tempfile::Builder::new().prefix(".sudoku-").tempfile_in(folder_of(path))?;
    io::copy(&mut old, copy.as_file_mut())?;
    copy.as_file().set_permissions(old.metadata()?.permissions())?;
    copy.as_file().sync_all()?;
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".{number}.bak") });
        match copy.persist_noclobber(&name) {
            Ok(_) => {
                sync_folder(path);
                return Ok(name.into());
            }
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => copy = taken.file,
            Err(failure) => return Err(failure.error),
        }
        number += 1;
    }
}

/// Makes a new name last through a power cut. Windows cannot open a folder as a file, and some file
/// systems cannot sync one, so a failure here is no failure of the save.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path leads, whether or not a file is there yet, and whether it goes through an open file
/// descriptor as `/dev/stdout` does. The file behind one of those is the shell's, and not ours to
/// replace.
fn follow_links(path: &Path) -> io::Result<(PathBuf, bool)> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor => path.set_file_name(next),
            _ => return Ok((path, is_descriptor)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
