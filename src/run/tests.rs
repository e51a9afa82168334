//! A process is killed before each change that it makes to a run's folder, and nothing is lost.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;

use rayon::prelude::*;

use super::{Addition, Job, OldLook, Plan, add_to_run, read_finished};
use crate::context::Context;
use crate::engine::{Engine, Shard, Tally};
use crate::experiment::Experiment;
use crate::files;
use crate::report::FileContent;
use crate::testing::{CHANGES_UNTIL_DEATH, EXIT_CODE_OF_DEATH};

const OLD: &str = "pieces = 1\npolicies = 'random'\ngames = 40\nper_game = true\ndetail = true";
const LONGER: &str = "pieces = 1\npolicies = 'random'\ngames = 90\nper_game = true\ndetail = true";
const OTHER: &str = "pieces = 2\npolicies = 'random'\ngames = 30";

/// What a user has done to the folder of the old run.
const USERS_FILES: [(&str, &str); 3] =
    [("notes.txt", "my notes"), ("unfinished/games-to-try.csv", "my list"), ("lengths.csv", "my edited table")];
const REQUESTED_CHART: (&str, &str) = ("charts/asked-for.svg", "a chart that was asked for");

fn run(folder: &Path, experiment: &str, force: bool) {
    let job = Job {
        out: folder.to_owned(),
        force,
        look: None,
        engine: Engine::Auto,
        experts: Default::default(),
        context: &Context::new(),
    };
    let experiment = &Experiment::from_toml(experiment).unwrap();
    job.run(Plan { experiment, shard: Shard::WHOLE }, OldLook::Keep).unwrap();
}

fn add_chart(folder: &Path, (path, content): (&str, &str)) {
    add_to_run(folder, Addition::Requested, &Context::new(), |_| Ok(vec![FileContent::new(path, content)])).unwrap();
}

fn act(action: &str, folder: &Path) {
    match action {
        "start" | "extend" => run(folder, LONGER, false),
        "replace" => run(folder, OTHER, true),
        "add" => add_chart(folder, ("charts/another.svg", "another chart")),
        _ => panic!("no action {action}"),
    }
}

fn prepare(action: &str, folder: &Path) {
    if action == "start" {
        return;
    }
    run(folder, OLD, false);
    add_chart(folder, REQUESTED_CHART);
    for (path, content) in USERS_FILES {
        files::write_file(&folder.join(path), |out| out.write_all(content.as_bytes())).unwrap();
    }
}

type Snapshot = BTreeMap<String, Vec<u8>>;

fn snapshot(folder: &Path) -> Snapshot {
    files::paths_under(folder).into_iter().map(|path| (path.clone(), fs::read(folder.join(path)).unwrap())).collect()
}

fn copy(from: &Snapshot, to: &Path) {
    for (path, content) in from {
        fs::create_dir_all(to.join(path).parent().unwrap()).unwrap();
        fs::write(to.join(path), content).unwrap();
    }
}

fn without_kept(mut files: Snapshot) -> Snapshot {
    files.retain(|path, _| !path.starts_with("kept-"));
    files
}

/// The process that the other tests start, by running this test alone. Without their variable it has nothing to do.
#[test]
#[ignore = "the other tests run it in a process of its own"]
fn victim() {
    let Ok(order) = std::env::var("PULUC_TEST_VICTIM") else { return };
    let [changes, action, folder] = order.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{order}") };
    CHANGES_UNTIL_DEATH.store(changes.parse().unwrap(), Ordering::SeqCst);
    act(action, Path::new(folder));
}

/// Returns whether the process was killed, and did not come to its end first.
fn act_and_die(action: &str, folder: &Path, changes: usize) -> bool {
    let status = Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", "run::tests::victim"])
        .env("PULUC_TEST_VICTIM", format!("{changes} {action} {}", folder.display()))
        .stdout(Stdio::null())
        .status()
        .unwrap();
    assert!(status.success() || status.code() == Some(EXIT_CODE_OF_DEATH), "{status}");
    !status.success()
}

/// The folder before an action, and after it has run undisturbed.
struct Expected {
    before: Snapshot,
    after: Snapshot,
    tallies: [Option<Vec<Tally>>; 2],
}

impl Expected {
    fn of(action: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let tallies = || read_finished(folder.path(), &Context::new()).ok().map(|played| played.tallies);
        prepare(action, folder.path());
        let before = snapshot(folder.path());
        let old_tallies = tallies();
        act(action, folder.path());
        Self { before, after: snapshot(folder.path()), tallies: [old_tallies, tallies()] }
    }

    /// Checks what a kill has left, before anything has touched it.
    fn check_remains(&self, found: &Snapshot) {
        let is_marked_finished = found
            .get("run.json")
            .is_some_and(|manifest| manifest.windows(16).any(|text| text == b"\"finished\": true"));
        let has_all_of =
            |run: &Snapshot| run.iter().all(|(path, content)| path == "run.json" || found.get(path) == Some(content));
        if is_marked_finished || found.contains_key("summary.csv") {
            let has_old_run = !self.before.is_empty() && has_all_of(&self.before);
            assert!(has_old_run || has_all_of(&self.after), "a run looks finished and is not whole");
        }
        self.check_users_files(found);
    }

    fn check_users_files(&self, found: &Snapshot) {
        for (path, content) in USERS_FILES.into_iter().chain([REQUESTED_CHART]).filter(|_| !self.before.is_empty()) {
            assert!(found.values().any(|found| found == content.as_bytes()), "{path} is lost");
        }
    }

    /// Returns whether there was a change at which to be killed.
    fn check_death_after(&self, action: &str, changes: usize) -> bool {
        let folder = tempfile::tempdir().unwrap();
        copy(&self.before, folder.path());
        if !act_and_die(action, folder.path(), changes) {
            return false;
        }
        let remains = snapshot(folder.path());
        self.check_remains(&remains);

        let for_reading = tempfile::tempdir().unwrap();
        copy(&remains, for_reading.path());
        let read = read_finished(for_reading.path(), &Context::new()).ok().map(|played| played.tallies);
        assert!(self.tallies.contains(&read), "after {changes} changes, neither the old run nor the new can be read");

        act(action, folder.path());
        let in_the_end = snapshot(folder.path());
        self.check_users_files(&in_the_end);
        let (found, wanted) = (without_kept(in_the_end), without_kept(self.after.clone()));
        assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(wanted.keys()), "after {changes} changes");
        assert!(found == wanted, "after {changes} changes, the same command ends in other files");
        true
    }
}

fn assert_survives_every_kill(action: &str, at_least: usize) {
    const AT_A_TIME: usize = 8;
    let expected = Expected::of(action);
    let mut deaths = 0;
    loop {
        let attempts = (deaths..deaths + AT_A_TIME).into_par_iter();
        let more = attempts.filter(|&changes| expected.check_death_after(action, changes)).count();
        deaths += more;
        if more < AT_A_TIME {
            break;
        }
    }
    assert!(deaths >= at_least, "only {deaths} changes were found");
}

#[test]
fn a_new_run_survives_a_kill_at_each_step() {
    assert_survives_every_kill("start", 25);
}

#[test]
fn extending_a_run_survives_a_kill_at_each_step() {
    assert_survives_every_kill("extend", 25);
}

#[test]
fn replacing_a_run_survives_a_kill_at_each_step() {
    assert_survives_every_kill("replace", 25);
}

#[test]
fn adding_a_chart_survives_a_kill_at_each_step() {
    assert_survives_every_kill("add", 4);
}

#[test]
fn a_file_that_another_program_holds_delays_a_run_or_leaves_the_old_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, context) = (folder.path(), &Context::new());
    let games = || read_finished(folder, context).unwrap().experiment.games;
    run(folder, OLD, false);
    let before = fs::read(folder.join("summary.csv")).unwrap();

    crate::testing::hold(&folder.join("lengths.csv"), u32::MAX);
    let job = Job {
        out: folder.to_owned(),
        force: false,
        look: None,
        engine: Engine::Auto,
        experts: Default::default(),
        context,
    };
    let experiment = &Experiment::from_toml(LONGER).unwrap();
    let error = job.run(Plan { experiment, shard: Shard::WHOLE }, OldLook::Keep).err().unwrap();
    assert!(error.to_string().contains("lengths.csv cannot be replaced"), "{error}");
    assert_eq!((games(), fs::read(folder.join("summary.csv")).unwrap()), (40, before));

    crate::testing::hold(&folder.join("lengths.csv"), 2);
    crate::testing::hold(&folder.join("run.json"), 2);
    run(folder, LONGER, false);
    assert_eq!(games(), 90);
}

#[test]
fn files_that_were_written_before_a_failure_are_known_as_the_programs() {
    let folder = tempfile::tempdir().unwrap();
    let (context, heard) = crate::testing::listening();
    let out = super::OutputFolder::prepare(folder.path()).unwrap();
    let answer = |content: &str| [FileContent::new("a.csv", content), FileContent::new("b.csv", content)];
    crate::testing::hold(&folder.path().join("b.csv"), u32::MAX);
    assert!(out.write(super::Answer::Odds, &answer("old"), &context).is_err());
    crate::testing::hold(&folder.path().join("b.csv"), 0);
    out.write(super::Answer::Odds, &answer("new"), &context).unwrap();
    assert_eq!(heard(), "");
}
