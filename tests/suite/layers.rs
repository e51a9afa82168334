//! Each folder of `src/` uses only those below it in the table of docs/architecture.md.

use crate::support::{files, in_project};

/// The names in the first column of the page's first table, from the top.
fn layers() -> Vec<String> {
    let page = std::fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with('|'));
    table.map(|row| row.split('`').nth(1).unwrap().trim_end_matches('/').trim_end_matches(".rs").to_owned()).collect()
}

/// The first name of each path that starts with `crate::`, also where several are grouped in braces.
fn folders_used(source: &str) -> Vec<&str> {
    fn first_name(path: &str) -> &str {
        path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
    }
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => names.extend(group.split(';').next().unwrap().split(',').map(first_name)),
            None => names.push(first_name(path)),
        }
    }
    names
}

#[test]
fn grouped_imports_are_seen() {
    assert_eq!(folders_used("use crate::{cli,\n run::Job};\nuse crate::text::list;"), ["cli", "run", "text"]);
}

#[test]
fn a_folder_uses_only_those_below_it() {
    let layers = layers();
    for (path, content) in files(&in_project("src")) {
        if path.contains("test") || !path.ends_with(".rs") || ["lib.rs", "main.rs", "abilities.rs"].contains(&&*path) {
            continue;
        }
        let folder = path.split(['/', '.']).next().unwrap();
        let level = layers.iter().position(|layer| layer == folder);
        let level = level.unwrap_or_else(|| panic!("docs/architecture.md does not list {folder}"));
        let source = String::from_utf8(content).unwrap();
        for used in folders_used(source.split("mod tests {").next().unwrap()) {
            assert!(!layers[..level].iter().any(|above| above == used), "src/{path} uses {used}");
        }
    }
}
