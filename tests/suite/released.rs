//! Every table that release 0.1.0 gave is still given, figure for figure. The fixture is never regenerated.

use std::fs;

use csv::StringRecord;

use crate::support::{Desk, files, in_project};

const FIXTURE: &str = "tests/fixtures/release-0.1";

/// The columns of a command that hold prose, which a later release may reword.
fn prose_columns(words: &str) -> &'static [&'static str] {
    match words.split(' ').next() {
        Some("claims") => &["statement", "unit", "measure", "threshold"],
        Some("coach") => &["advice"],
        _ => &[],
    }
}

/// The header and the rows of a CSV table, with the columns in their order.
fn parse(table: &str) -> (StringRecord, Vec<StringRecord>) {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let header = reader.headers().unwrap().clone();
    let rows = reader.records().map(Result::unwrap).filter(|row| !was_corrected(&header, row)).collect();
    (header, rows)
}

/// The release tested claims 5 and 6 with measures that the claims do not speak of.
fn was_corrected(header: &StringRecord, row: &StringRecord) -> bool {
    &header[0] == "claim" && ["5", "6"].contains(&&row[0])
}

/// Describes the first difference between two tables, apart from reworded prose and new columns at the end.
fn first_difference(released: &str, current: &str, prose: &[&str]) -> Option<String> {
    let (released_header, released_rows) = parse(released);
    let (current_header, current_rows) = parse(current);
    for (place, column) in released_header.iter().enumerate() {
        if current_header.get(place) != Some(column) {
            return Some(format!("column {} is no longer {column}", place + 1));
        }
    }
    for (number, (released_row, current_row)) in (1..).zip(released_rows.iter().zip(&current_rows)) {
        for (place, column) in released_header.iter().enumerate() {
            let released_text = &released_row[place];
            // On Windows the name of a folder has backslashes.
            let current_text = current_row[place].replace('\\', "/");
            if current_text != released_text && !prose.contains(&column) {
                return Some(format!("row {number}, column {column} was '{released_text}' and is '{current_text}'"));
            }
        }
    }
    if current_rows.len() != released_rows.len() {
        return Some(format!("the number of rows was {} and is {}", released_rows.len(), current_rows.len()));
    }
    None
}

#[test]
fn every_command_gives_the_tables_of_the_first_release() {
    let fixture = in_project(FIXTURE);
    let desk = Desk::new();
    desk.copy_in(&fixture.join("input"), ".");
    let commands = fs::read_to_string(fixture.join("commands.txt")).unwrap();
    let mut unchecked = files(&fixture.join("output"));
    let mut differences = Vec::new();

    for line in commands.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, words) = line.split_once(": ").unwrap();
        let printed = format!("{name}.csv");
        let folder = format!("{name}/");
        assert!(unchecked.contains_key(&printed), "the fixture lacks {printed}");
        desk.write(&printed, desk.run(&format!("{words} --format csv")));

        for (file, released) in unchecked.extract_if(.., |file, _| *file == printed || file.starts_with(&folder)) {
            let released = String::from_utf8(released).unwrap();
            if let Some(difference) = first_difference(&released, &desk.read(&file), prose_columns(words)) {
                differences.push(format!("puluc {words}\n  {file}: {difference}"));
            }
        }
    }

    assert!(differences.is_empty(), "tables differ from {FIXTURE}/output:\n{}", differences.join("\n"));
    assert!(unchecked.is_empty(), "no command gives {:?}", unchecked.keys());
}

#[test]
fn only_prose_and_new_columns_at_the_end_may_differ() {
    let difference = |current| first_difference("wins,advice\n7,Run.\n", current, &["advice"]);
    assert_eq!(difference("wins,advice,losses\n7,Run.,3\n"), None);
    assert_eq!(difference("wins,advice\n7,Flee.\n"), None);
    assert_eq!(difference("wins,advice\n7.0,Run.\n").unwrap(), "row 1, column wins was '7' and is '7.0'");
    assert_eq!(difference("wins,losses,advice\n7,3,Run.\n").unwrap(), "column 2 is no longer advice");
    assert_eq!(difference("wins\n7\n").unwrap(), "column 2 is no longer advice");
    assert_eq!(difference("wins,advice\n").unwrap(), "the number of rows was 1 and is 0");
    assert_eq!(difference("wins,advice\n7,Run.\n8,Run.\n").unwrap(), "the number of rows was 1 and is 2");
}
