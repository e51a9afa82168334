//! The commands shown in the README, the docs and `--help` all run. They are played with few games.

use crate::support::{Desk, files, in_project};

const COMMANDS: [&str; 11] =
    ["run", "odds", "solve", "moves", "advise", "coach", "claims", "replay", "report", "merge", "completions"];

/// The words of a shown command, made quick: few games, small charts, and three pieces where the standard game would be solved.
fn quick(line: &str) -> Option<Vec<String>> {
    let line = line.trim().strip_prefix("puluc ").or(line.trim().strip_prefix("cargo run --release -- "))?;
    let mut words = shlex::split(line.split(" > ").next()?)?;
    let command = words[0].clone();
    let mut set = |flag: &str, value: &str, commands: &[&str]| match words.iter().position(|word| word == flag) {
        Some(place) => words[place + 1] = value.to_owned(),
        None if commands.contains(&command.as_str()) => words.extend([flag, value].map(str::to_owned)),
        None => {}
    };
    set("--games", if command == "coach" { "1" } else { "20" }, &["run", "claims", "coach"]);
    set("--size", "200x200", &["run", "claims", "report", "replay", "merge"]);
    if !line.contains("--pieces") && !line.contains("buffa") && (command != "run" || line.contains("optimal")) {
        set("--pieces", "3", &["run", "solve", "claims", "coach"]);
    }
    if command == "advise" && !line.contains("--pieces") {
        set("--playouts", "10", &["advise"]);
    }
    Some(words)
}

fn run_lines<'a>(desk: &Desk, lines: impl Iterator<Item = &'a str>) -> usize {
    let commands = Vec::from_iter(lines.filter_map(quick));
    for words in &commands {
        desk.run(&shlex::try_join(words.iter().map(String::as_str)).unwrap());
    }
    commands.len()
}

#[test]
fn every_command_has_examples_that_run() {
    for command in COMMANDS {
        let desk = Desk::new();
        let help = desk.run(&format!("{command} --help"));
        assert!(run_lines(&desk, help.split_once("Examples:").expect(command).1.lines()) > 0);
    }
}

#[test]
fn the_commands_in_the_documents_run() {
    let readme = std::fs::read(in_project("README.md")).unwrap();
    let mut commands = 0;
    for page in files(&in_project("docs")).into_values().chain([readme]) {
        let (desk, page) = (Desk::new(), String::from_utf8(page).unwrap());
        for block in page.split("```").skip(1).step_by(2) {
            // A block that begins with a comment naming a file is that file.
            match block.split_once('\n').unwrap() {
                ("sh", body) => commands += run_lines(&desk, body.lines()),
                (_, body) if body.starts_with("# ") => desk.write(&body.lines().next().unwrap()[2..], body),
                _ => {}
            }
        }
    }
    assert!(commands >= 30, "only {commands} commands were found");
}

#[test]
fn no_color_is_respected() {
    let escapes = |no_color| {
        let help = Desk::new().command("--help").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        help.stdout.contains(&0x1b)
    };
    assert_eq!([escapes(""), escapes("1")], [true, false]);
}
