//! Running the command in a folder of its own, and reading what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const PULUC: &str = env!("CARGO_BIN_EXE_puluc");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected to find {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() < tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// A row of a CSV file, by column.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub BTreeMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no column {column} in {self:?}"))
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{column} is no number in {self:?}"))
    }

    pub fn has_column(&self, column: &str) -> bool {
        self.0.contains_key(column)
    }

    /// Whether each of these columns holds the text beside it.
    pub fn holds(&self, values: &[(&str, &str)]) -> bool {
        values.iter().all(|&(column, text)| self.text(column) == text)
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect()
}

/// The one row in which each of these columns holds the text beside it.
#[track_caller]
pub fn find_row(rows: &[Row], values: &[(&str, &str)]) -> Row {
    let found: Vec<&Row> = rows.iter().filter(|row| row.holds(values)).collect();
    assert_eq!(found.len(), 1, "expected one row with {values:?} in {rows:?}");
    found[0].clone()
}

/// The row of a table that must have exactly one.
#[track_caller]
pub fn only_row(rows: &[Row]) -> Row {
    assert_eq!(rows.len(), 1, "expected one row in {rows:?}");
    rows[0].clone()
}

/// What a command printed.
pub struct Streams {
    pub stdout: String,
    pub stderr: String,
}

/// An empty working folder, with a cache of its own.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env("PULUC_CACHE", self.path("cache")).stdin(Stdio::null());
        command
    }

    /// The command with words split as a shell would.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(PULUC);
        command.args(shlex::split(words).unwrap());
        command
    }

    /// Runs a command that must exit with `code`.
    #[track_caller]
    pub fn expect(&self, code: i32, words: &str) -> Streams {
        let output = self.command(words).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "puluc {words}\n{stderr}");
        Streams { stdout, stderr }
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn run(&self, words: &str) -> String {
        self.expect(0, words).stdout
    }

    /// The rows that a command prints with `--format csv`.
    #[track_caller]
    pub fn table(&self, words: &str) -> Vec<Row> {
        rows(&self.run(&format!("{words} --format csv")))
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str, cause: &str) {
        let Streams { stdout, stderr } = self.expect(2, words);
        assert_eq!(stdout, "", "puluc {words} was refused, yet printed results");
        assert!(stderr.contains(cause), "expected puluc {words} to say {cause:?}, but it said:\n{stderr}");
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        rows(&self.read(name))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn copy_in(&self, folder: &Path, name: &str) {
        for (file, content) in files(folder) {
            self.write(&format!("{name}/{file}"), content);
        }
    }

    #[track_caller]
    pub fn assert_same_files(&self, one: &str, other: &str) {
        let one_files = files(&self.path(one));
        let other_files = files(&self.path(other));
        assert_eq!(Vec::from_iter(one_files.keys()), Vec::from_iter(other_files.keys()));
        for (name, content) in &one_files {
            assert!(*content == other_files[name], "{name} differs between {one} and {other}");
        }
    }
}

/// Every file under a folder, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| !entry.path().is_dir());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}
