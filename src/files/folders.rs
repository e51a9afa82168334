//! What the command does to the files of its folders.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use super::{before_change, folder_of, patiently, replace, temporary_in};
use crate::error::{Error, Result};
use crate::order::Order;

/// Writes a file that appears whole or not at all, and makes its folder if need be.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill).map_err(Error::writing(path))
}

/// The same for content that is ready.
pub fn write_bytes(path: &Path, content: &[u8]) -> Result<()> {
    write_file(path, |out| out.write_all(content))
}

/// The same for a value, as indented JSON.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write_file(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(value)?))
}

/// Moves a file, in place of any that is there, and makes its new folder if need be.
pub fn move_file(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(folder_of(to)).map_err(Error::writing(to))?;
    before_change();
    match patiently(to, || fs::rename(from, to)) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            write_file(to, |out| io::copy(&mut File::open(from)?, out).map(drop))?;
            remove_file(from)
        }
        moved => moved.map_err(Error::writing(to)),
    }
}

/// Gives a plain file a second name, and returns whether the file system could.
pub fn try_link(from: &Path, to: &Path) -> bool {
    before_change();
    fs::symlink_metadata(from).is_ok_and(|from| from.is_file())
        && fs::create_dir_all(folder_of(to)).is_ok()
        && fs::hard_link(from, to).is_ok()
}

/// Removes a file, if it is there.
pub fn remove_file(path: &Path) -> Result<()> {
    before_change();
    match patiently(path, || fs::remove_file(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::writing(path)(error)),
        _ => Ok(()),
    }
}

/// Removes a folder with all that is in it.
pub fn remove_folder(path: &Path) -> Result<()> {
    patiently(path, || fs::remove_dir_all(path)).map_err(Error::writing(path))
}

/// Fails if there is a file that another program keeps from being replaced or removed.
pub fn check_replaceable(path: &Path) -> Result<()> {
    match patiently(path, || open_to_delete(path)) {
        Err(error) if super::is_held(&error) => Err(Error::invalid(
            format!("{} cannot be replaced, for another program has it open or it is read-only", path.display()),
            "close it, and give the same command again; no game is lost",
        )),
        _ => Ok(()),
    }
}

#[cfg(windows)]
fn open_to_delete(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    File::options().access_mode(DELETE).open(path).map(drop)
}

/// Elsewhere a file can be replaced while it is open.
#[cfg(not(windows))]
fn open_to_delete(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove_folder_if_empty(path: &Path) {
    before_change();
    // It fails, as it should, if anything is in there.
    let _ = fs::remove_dir(path);
}

/// Makes a folder for output, and fails now if nothing could be written there later.
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).and_then(|()| temporary_in(path)).map(drop).map_err(|error| unwritable(path, &error))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::invalid(format!("cannot write to the folder {}: {error}", path.display()), "choose another with --out")
}

/// Whether anything has this name, be it a link that leads nowhere.
pub fn is_there(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Whether two paths lead to one file or folder that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Opens a file of this program's own, which may well not be there.
pub fn open_if_there(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(Error::unreadable(path, &error)),
    }
}

/// The names in a folder, in order. One that cannot be read has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).in_order()
}

/// The path of every file under a folder, from there and with `/` between its parts.
pub fn paths_under(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    let path_of =
        |file: DirEntry| Some(file.path().strip_prefix(folder).ok()?.iter().map(OsStr::to_string_lossy).join("/"));
    entries.filter(|entry| !entry.file_type().is_dir()).filter_map(path_of).collect()
}
