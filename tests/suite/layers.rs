//! Each folder of `src/` uses only those below it in the table of docs/architecture.md.

use crate::support::{files, in_project};

/// The names in the first column of the page's first table, from the top.
fn layers() -> Vec<String> {
    let page = std::fs::read_to_string(in_project("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with('|'));
    table.map(|row| row.split('`').nth(1).unwrap().trim_end_matches('/').trim_end_matches(".rs").to_owned()).collect()
}

#[test]
fn a_folder_uses_only_those_below_it() {
    let layers = layers();
    for (path, content) in files(&in_project("src")) {
        let Some((folder, _)) = path.split_once('/') else { continue };
        let level = layers.iter().position(|layer| layer == folder);
        let level = level.unwrap_or_else(|| panic!("docs/architecture.md does not list {folder}/"));
        if path.contains("tests") || !path.ends_with(".rs") {
            continue;
        }
        let source = String::from_utf8(content).unwrap();
        let without_tests = source.split("mod tests {").next().unwrap();
        for above in &layers[..level] {
            assert!(!without_tests.contains(&format!("crate::{above}::")), "src/{path} uses {above}/");
        }
    }
}
