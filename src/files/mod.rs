//! Small operations on files. Each either happens whole or not at all, however the process ends.

#[cfg(feature = "cli")]
mod folders;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

#[cfg(feature = "cli")]
pub use self::folders::*;

/// How the name of a file starts while it is being written.
const TEMPORARY: &str = ".puluc-part-";

/// The pauses between tries double up to this, so all of them take about twice as long.
const LONGEST_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 20 } else { 2500 });

/// Whether a name is that of a file that is being written, or was when its process was killed.
pub fn is_temporary(name: &str) -> bool {
    name.starts_with(TEMPORARY)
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
    let mut temporary = temporary.into_temp_path();
    patiently(path, || fs::rename(&temporary, path))?;
    temporary.disable_cleanup(true);
    sync_folder(folder);
    Ok(())
}

/// Makes a change to the file at `path`, and tries again for a while if another program holds that.
fn patiently<T>(path: &Path, mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let mut pause = Duration::from_millis(2);
    loop {
        match check_not_held_in_test(path).and_then(|()| change()) {
            Err(error) if is_held(&error) && pause < LONGEST_PAUSE => std::thread::sleep(pause),
            outcome => return outcome,
        }
        pause *= 2;
    }
}

/// Whether an error may only mean that a spreadsheet or a virus scanner has the file open.
pub fn is_held(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    error.kind() == ErrorKind::ResourceBusy || (cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)))
}

#[cfg(test)]
use crate::testing::check_not_held as check_not_held_in_test;

#[cfg(not(test))]
fn check_not_held_in_test(_: &Path) -> io::Result<()> {
    Ok(())
}

fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened like any new file, so that it gets the usual permissions.
    tempfile::Builder::new().prefix(TEMPORARY).make_in(folder, |path| File::create_new(path))
}

pub fn folder_of(path: &Path) -> &Path {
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
