//! Replacing a file all at once, or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// A file being written. Dropped without [`commit`](Self::commit), it leaves the old file as it was.
pub enum Draft {
    /// A new file beside the target, which will take its place.
    Replacement { file: NamedTempFile, target: PathBuf },
    /// A device or a pipe, which cannot be replaced and is written directly.
    Stream(File),
}

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (target, is_descriptor) = follow_links(path)?;
        let old = fs::metadata(path).ok();
        if is_descriptor || old.as_ref().is_some_and(|old| !old.is_file()) {
            return OpenOptions::new().append(true).open(path).map(Self::Stream);
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any new file is, so that the umask decides its permissions.
        let file = tempfile::Builder::new().prefix(".sudoku-").make_in(folder, |path| File::create_new(path))?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and for anyone else it is already theirs to write.
                let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Replacement { file, target })
    }

    pub fn commit(self) -> io::Result<()> {
        if let Self::Replacement { file, target } = self {
            file.as_file().sync_all()?;
            file.persist(target)?;
        }
        Ok(())
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Replacement { file, .. } => file.as_file_mut(),
            Self::Stream(file) => file,
        }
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

/// Where a path leads, whether or not a file is there yet, and whether it goes through an open file
/// descriptor as `/dev/stdout` does. The file behind one of those is the shell's, and not ours to replace.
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
