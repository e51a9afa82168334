//! Small operations on files, with errors that name the file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};
use crate::report::Document;

/// Writes a file that appears whole or not at all.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || {
        let mut out = BufWriter::with_capacity(1 << 16, AtomicWriteFile::open(path)?);
        fill(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    };
    write().map_err(Error::writing(path))
}

/// Makes a folder for output, and fails now if nothing could be written there later.
pub fn make_folder(path: &Path) -> Result<()> {
    let probe = || AtomicWriteFile::open(path.join("puluc-probe"))?.discard();
    fs::create_dir_all(path).and_then(|()| probe()).map_err(|error| unwritable(path, &error))
}

/// Removes the numbered pictures of an earlier command, if its `witness` file shows that this program wrote them.
pub fn clear_numbered(folder: &Path, prefix: &str, witness: &str) -> Result<()> {
    let is_numbered = |name: &&String| {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".png"));
        stem.and_then(|stem| stem.strip_prefix(prefix)).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    names_in(folder)
        .iter()
        .filter(is_numbered)
        .filter(|_| folder.join(witness).exists())
        .try_for_each(|name| remove(&folder.join(name)))
}

/// Whether two paths lead to one file or folder that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::invalid(format!("cannot write to the folder {}: {error}", path.display()), "choose another with --out")
}

/// Opens a file of this program's own, which may well not be there.
pub fn open_if_there(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Err(error) if [io::ErrorKind::NotFound, io::ErrorKind::NotADirectory].contains(&error.kind()) => Ok(None),
        opened => opened.map(Some).map_err(|error| Error::unreadable(path, &error)),
    }
}

/// The names in a folder, in order. One that cannot be read has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) } {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(error)),
        _ => Ok(()),
    }
}

/// Writes documents into a folder.
pub fn write_documents(folder: &Path, documents: &[Document]) -> Result<()> {
    for document in documents {
        let path = folder.join(&document.path);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent).map_err(Error::writing(parent))?;
        }
        write_file(&path, |out| out.write_all(&document.content))?;
    }
    Ok(())
}
