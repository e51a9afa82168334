//! The commands shown in the README, the docs and `--help` all run. They are played with few games.

use crate::support::{Desk, files, in_project};

const COMMANDS: [&str; 17] = [
    "run",
    "odds",
    "solve",
    "train",
    "moves",
    "advise",
    "coach",
    "claims",
    "design",
    "card",
    "replay",
    "review",
    "play",
    "report",
    "chart",
    "merge",
    "completions",
];

/// The words after `puluc` in a line of a document, if the line shows a command.
fn shown_command(line: &str) -> Option<Vec<String>> {
    let line = line.trim();
    let command = line.strip_prefix("puluc ").or(line.strip_prefix("cargo run --release -- "))?;
    let without_redirection = command.split(" > ").next()?;
    shlex::split(without_redirection)
}

/// Changes the value of a flag that is there. A missing flag is added if the command is one of `add_to`.
fn set_flag(words: &mut Vec<String>, flag: &str, value: &str, add_to: &[&str]) {
    if let Some(place) = words.iter().position(|word| word == flag) {
        words[place + 1] = value.to_owned();
    } else if add_to.contains(&words[0].as_str()) {
        words.push(flag.to_owned());
        words.push(value.to_owned());
    }
}

/// The words of a shown command, made quick: few games, small charts, two pieces in place of three or where
/// the standard game would be solved, and one where experts would be trained.
fn quick(line: &str) -> Option<Vec<String>> {
    let mut words = shown_command(line)?;
    let command = words[0].clone();
    let games = if command == "coach" || command == "card" { "1" } else { "20" };
    set_flag(&mut words, "--games", games, &["run", "train", "claims", "coach", "design", "card"]);
    set_flag(&mut words, "--size", "200x200", &["run", "claims", "report", "chart", "replay", "merge"]);
    set_flag(&mut words, "--playouts", "20", &[]);

    let needs_its_own_expert = ["buffa", "sapper", "--safe"].iter().any(|word| line.contains(word));
    let trains = command == "train"
        || (command == "run" && !line.contains("--policies") && needs_its_own_expert)
        || command == "play"
        || ["expert", "casual", "novice", "--drama"].iter().any(|word| line.contains(word));
    let gives_a_handicap = line.contains("--handicap");
    let has_standard_pieces = !line.contains("--pieces");
    let may_solve = command != "run" || line.contains("optimal");
    if command == "design" {
        set_flag(&mut words, "--track", if line.contains("buffa") { "12" } else { "3,4" }, &["design"]);
        set_flag(&mut words, "--pieces", if gives_a_handicap { "4" } else { "1" }, &["design"]);
    } else if trains {
        set_flag(&mut words, "--pieces", "1", &["run", "train", "solve", "coach", "play"]);
    } else if command == "card" || (command != "advise" && line.contains("--pieces 3 ")) {
        set_flag(&mut words, "--pieces", "2", &["card"]);
    } else if has_standard_pieces && may_solve && !line.contains("buffa") {
        set_flag(&mut words, "--pieces", "2", &["run", "solve", "claims", "coach", "review"]);
    }
    if has_standard_pieces && command == "advise" {
        // The position needs all its pieces, so it is only read.
        words[0] = "moves".to_owned();
    }
    Some(words)
}

/// Runs the commands among these lines, and returns how many there were.
fn run_lines<'a>(desk: &Desk, lines: impl Iterator<Item = &'a str>) -> usize {
    let commands = Vec::from_iter(lines.filter_map(quick));
    // The examples of `review` suppose that the reader has noted a game.
    if !desk.path("game.txt").exists() {
        desk.write("game.txt", "2\n4\n3 from 2\n");
    }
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
        let (_, examples) = help.split_once("Examples:").expect(command);
        let examples_run = run_lines(&desk, examples.lines());
        assert!(examples_run > 0, "{command} has no examples");
    }
}

/// A fenced block of a page.
#[derive(Debug, PartialEq)]
struct Block {
    language: String,
    body: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for block in page.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        blocks.push(Block { language: language.to_owned(), body: body.to_owned() });
    }
    blocks
}

/// The text of each page of the docs, and of the README.
fn pages() -> Vec<String> {
    let readme = std::fs::read(in_project("README.md")).unwrap();
    let pages = files(&in_project("docs")).into_values().chain([readme]);
    pages.map(|page| String::from_utf8(page).unwrap()).collect()
}

#[test]
fn a_page_with_windows_line_ends_has_the_same_blocks() {
    assert_eq!(blocks("Try:\r\n```sh\r\npuluc odds\r\n```\r\n"), blocks("Try:\n```sh\npuluc odds\n```\n"));
}

/// At its prompt, zsh passes `#` and the words after it to the command.
#[test]
fn no_shell_block_has_a_comment() {
    for Block { language, body } in pages().iter().flat_map(|page| blocks(page)) {
        if language == "sh" {
            assert!(!body.contains('#'), "this block cannot be pasted into zsh:\n{body}");
        }
    }
}

#[test]
fn the_commands_in_the_documents_run() {
    let mut commands = 0;
    for page in pages() {
        let desk = Desk::new();
        for Block { language, body } in blocks(&page) {
            if language == "sh" {
                commands += run_lines(&desk, body.lines());
            } else if let Some(comment) = body.strip_prefix("# ") {
                // A block that begins with a comment naming a file is that file.
                let file = comment.lines().next().unwrap();
                desk.write(file, &body);
            }
        }
    }
    assert!(commands >= 30, "only {commands} commands were found");
}

#[test]
fn no_color_is_respected() {
    const ESCAPE: u8 = 0x1b;
    let help_is_coloured = |no_color| {
        let help = Desk::new().command("--help").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        help.stdout.contains(&ESCAPE)
    };
    assert!(help_is_coloured(""));
    assert!(!help_is_coloured("1"));
}
