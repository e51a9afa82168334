//! Running the command in a folder of its own, and reading what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const PULUC: &str = env!("CARGO_BIN_EXE_puluc");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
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
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(|row| Row(row.unwrap())).collect()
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

    /// Standard output and standard error of a command that must exit with `code`.
    pub fn expect(&self, code: i32, words: &str) -> [String; 2] {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        let streams = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(code), "puluc {words}\n{}", streams[1]);
        streams
    }

    pub fn run(&self, words: &str) -> String {
        self.expect(0, words)[0].clone()
    }

    pub fn table(&self, words: &str) -> Vec<Row> {
        rows(&self.run(&format!("{words} --format csv")))
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str, cause: &str) {
        let [printed, error] = self.expect(2, words);
        assert!(printed.is_empty() && error.contains(cause), "puluc {words}\n{error}");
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
        files(folder).iter().for_each(|(file, content)| self.write(&format!("{name}/{file}"), content));
    }

    #[track_caller]
    pub fn assert_same_files(&self, one: &str, other: &str) {
        let [one, other] = [one, other].map(|folder| files(&self.path(folder)));
        assert_eq!(Vec::from_iter(one.keys()), Vec::from_iter(other.keys()));
        one.iter().for_each(|(name, content)| assert!(*content == other[name], "{name} differs"));
    }
}

/// Every file under a folder, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            all.extend(files(&entry.path()).into_iter().map(|(inner, content)| (format!("{name}/{inner}"), content)));
        } else {
            all.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    all
}
