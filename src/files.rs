//! Small operations on files. Each either happens whole or not at all, however the process ends.

#[cfg(feature = "cli")]
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

#[cfg(feature = "cli")]
use itertools::Itertools;
use tempfile::NamedTempFile;
#[cfg(feature = "cli")]
use walkdir::{DirEntry, WalkDir};

#[cfg(feature = "cli")]
use crate::error::{Error, Result};

/// How the name of a file starts while it is being written.
const TEMPORARY: &str = ".puluc-part-";

/// Whether a name is that of a file that is being written, or was when its process was killed.
pub fn is_temporary(name: &str) -> bool {
    name.starts_with(TEMPORARY)
}

/// Writes a file that appears whole or not at all, and makes its folder if need be.
#[cfg(feature = "cli")]
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    replace(path, fill).map_err(Error::writing(path))
}

/// As [`write_file`], with the error as the system gave it.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let temporary = temporary_in(folder)?;
    let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file());
    fill(&mut out)?;
    out.flush()?;
    drop(out);
    // A symbolic link has permissions too, but they mean nothing and must not be handed on.
    if let Ok(old) = fs::symlink_metadata(path)
        && old.is_file()
    {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    sync(temporary.as_file())?;
    before_change();
    temporary.persist(path)?;
    sync_folder(folder);
    Ok(())
}

fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened like any new file, so that it gets the usual permissions.
    tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits until a file's content is on the disk, as far as its file system can promise that.
pub fn sync(file: &File) -> io::Result<()> {
    first_supported(&[&|| file.sync_all(), &|| plain_sync(file)])
}

/// On macOS, `sync_all` asks for a flush of the drive's own cache, which network shares refuse. This does not.
#[cfg(unix)]
fn plain_sync(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

#[cfg(not(unix))]
fn plain_sync(_: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The result of the first way that the system supports. If it supports none, there is nothing more to do.
fn first_supported(ways: &[&dyn Fn() -> io::Result<()>]) -> io::Result<()> {
    for way in ways {
        match way() {
            Err(error) if is_unsupported(&error) => {}
            result => return result,
        }
    }
    Ok(())
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::ENOTTY];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Makes a change of names last through a power cut. Not every system can, and the files are sound without it.
fn sync_folder(folder: &Path) {
    if let Ok(folder) = File::open(folder) {
        let _ = folder.sync_all();
    }
}

/// Moves a file, in place of any that is there, and makes its new folder if need be.
#[cfg(feature = "cli")]
pub fn move_file(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(folder_of(to)).map_err(Error::writing(to))?;
    before_change();
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            write_file(to, |out| io::copy(&mut File::open(from)?, out).map(drop))?;
            remove_file(from)
        }
        moved => moved.map_err(Error::writing(to)),
    }
}

/// Gives a plain file a second name, and returns whether the file system could.
#[cfg(feature = "cli")]
pub fn try_link(from: &Path, to: &Path) -> bool {
    before_change();
    fs::symlink_metadata(from).is_ok_and(|from| from.is_file())
        && fs::create_dir_all(folder_of(to)).is_ok()
        && fs::hard_link(from, to).is_ok()
}

/// Removes a file, if it is there.
#[cfg(feature = "cli")]
pub fn remove_file(path: &Path) -> Result<()> {
    before_change();
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::writing(path)(error)),
        _ => Ok(()),
    }
}

#[cfg(feature = "cli")]
pub fn remove_folder_if_empty(path: &Path) {
    before_change();
    // It fails, as it should, if anything is in there.
    let _ = fs::remove_dir(path);
}

/// Makes a folder for output, and fails now if nothing could be written there later.
#[cfg(feature = "cli")]
pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).and_then(|()| temporary_in(path)).map(drop).map_err(|error| unwritable(path, &error))
}

#[cfg(feature = "cli")]
pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::invalid(format!("cannot write to the folder {}: {error}", path.display()), "choose another with --out")
}

/// Whether anything has this name, be it a link that leads nowhere.
#[cfg(feature = "cli")]
pub fn is_there(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Whether two paths lead to one file or folder that exists.
#[cfg(feature = "cli")]
pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Opens a file of this program's own, which may well not be there.
#[cfg(feature = "cli")]
pub fn open_if_there(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(Error::unreadable(path, &error)),
    }
}

/// The names in a folder, in order. One that cannot be read has none.
#[cfg(feature = "cli")]
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// The path of every file under a folder, from there and with `/` between its parts.
#[cfg(feature = "cli")]
pub fn paths_under(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
    let path_of =
        |file: DirEntry| Some(file.path().strip_prefix(folder).ok()?.iter().map(OsStr::to_string_lossy).join("/"));
    entries.filter(|entry| !entry.file_type().is_dir()).filter_map(path_of).collect()
}

/// Marks each point at which a folder is about to change. Tests end the process there.
fn before_change() {
    #[cfg(test)]
    crate::testing::die_if_due();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_falls_back_and_a_failed_one_does_not() {
        let unsupported = || Err(io::Error::from(ErrorKind::Unsupported));
        let full = || Err(io::Error::from(ErrorKind::StorageFull));
        assert!(first_supported(&[&unsupported, &unsupported]).is_ok());
        assert!(first_supported(&[&unsupported, &full]).is_err());
        assert!(first_supported(&[&full, &|| Ok(())]).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn a_network_share_on_macos_counts_as_not_supporting_it() {
        assert!(is_unsupported(&io::Error::from_raw_os_error(libc::ENOTSUP)));
        assert!(!is_unsupported(&io::Error::from_raw_os_error(libc::EIO)));
    }

    #[test]
    #[cfg(unix)]
    fn a_file_in_place_of_a_link_has_the_usual_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
        fs::write(&target, "theirs").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_file(&link, |out| out.write_all(b"ours")).unwrap();
        assert_eq!(fs::metadata(&link).unwrap().permissions(), fs::metadata(&target).unwrap().permissions());
        assert_eq!(fs::read_to_string(&target).unwrap(), "theirs");
    }
}
