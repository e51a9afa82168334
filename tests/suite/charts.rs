//! `puluc chart`.

use crate::support::{Desk, assert_close, assert_contains, find_row};

fn desk_with_a_run() -> Desk {
    let desk = Desk::new();
    desk.run("run --track 5,9 --rule 8,8.1 --policies random,careful --detail --games 500 --no-charts --out run");
    desk
}

#[test]
fn every_listed_chart_can_be_drawn() {
    let desk = desk_with_a_run();
    let charts = desk.table("chart run");
    assert!(charts.len() > 10);
    for chart in charts {
        let name = chart.text("name");
        desk.run(&format!("chart run {name} --out {name}.svg --size 200x200"));
        assert!(desk.rows(&format!("{name}.csv")).len() > 1, "{name}");
    }
}

#[test]
fn the_numbers_beside_a_chart_are_those_of_the_tables() {
    let desk = desk_with_a_run();
    desk.run("chart run win-rate-by-rule --where track=5 --out skill.png --size 200x200");
    let matchup =
        find_row(&desk.rows("run/matchups.csv"), &[("track", "5"), ("rule", "8.1-home"), ("policy", "careful")]);
    let plotted = find_row(&desk.rows("skill.csv"), &[("Label", "Rule 8.1")]);
    assert_close(plotted.number("Games won (%)"), 100.0 * matchup.number("win_rate"), 1e-3);
}

#[test]
fn a_writers_words_stay_text() {
    let desk = desk_with_a_run();
    desk.run(
        "chart run turns-mean-by-rule --out a.svg --title '<b>Long</b>' --subtitle 'A & B' --credit 'Chart: <me>' \
         --label '8.1==SUM(A1)'",
    );
    let svg = desk.read("a.svg");
    for text in ["&lt;b&gt;Long&lt;/b&gt;", "A &amp; B", "Chart: &lt;me&gt;", "=SUM(A1)"] {
        assert_contains(&svg, text);
    }
    assert_contains(&desk.read("a.csv"), "\n =SUM(A1)");
}

#[test]
fn every_word_of_a_picture_can_be_replaced() {
    let desk = desk_with_a_run();
    desk.run(
        "chart run turns-mean-by-rule --where policies=careful --out a.svg --title Duración --subtitle Qʼeqchiʼ \
         --note Nota --alt Barras --label '8=Regla ocho' --label '8.1=Regla única' --label 'standard game=normal' \
         --label 'Turns, both players=Turnos'",
    );
    let svg = desk.read("a.svg");
    let texts = svg.split("</text>").filter_map(|before| before.rsplit_once('>')).map(|(_, text)| text.trim());
    let words: Vec<&str> = texts.filter(|text| text.contains(char::is_alphabetic)).collect();
    let given = ["Duración", "Qʼeqchiʼ", "Nota", "Regla ocho", "Regla única", "normal", "Turnos"];
    assert!(words.len() == given.len() && words.iter().all(|word| given.contains(word)), "{words:?}");
    assert_contains(&svg, "<title>Barras</title>");
    assert!(desk.read("a.csv").starts_with('\u{feff}'));
}

#[test]
fn a_picture_can_be_had_without_fonts_and_a_png_describes_itself() {
    let desk = desk_with_a_run();
    for out in ["a.svg --outlines", "b.pdf", "c.png"] {
        desk.run(&format!("chart run turns-mean-by-rule --title 'Long games' --size 400x300 --out {out}"));
    }
    let as_text = |name| String::from_utf8_lossy(&std::fs::read(desk.path(name)).unwrap()).into_owned();
    assert!(!as_text("a.svg").contains("<text") && as_text("a.svg").contains("<path"));
    assert!(as_text("b.pdf").starts_with("%PDF") && as_text("b.pdf").trim_end().ends_with("%%EOF"));
    for part in ["pHYs", "Description", "Long games"] {
        assert!(as_text("c.png").contains(part), "{part}");
    }
    // Unicode has no letter at this code.
    desk.assert_refused("chart run turns-mean-by-rule --title '\u{dfff0}' --out d.png", "no font");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_fix() {
    let desk = desk_with_a_run();
    for (words, cause) in [
        ("turns-maen-by-rule", "the nearest is 'turns-mean-by-rule'"),
        ("decided-share-by-rule", "again with --drama"),
        ("turns-mean-by-rule --where rule=8", "--where leaves too little"),
        ("turns-mean-by-pieces", "the run does not vary pieces"),
        ("lengths --label 8=x --label 8.1=x", "two things the name 'x'"),
        ("lengths --where track=7", "7"),
        ("lengths --where track", "has no '='"),
        ("lengths --label nothing=x", "nothing"),
        ("lengths --out lengths.gif", "end it in .png"),
    ] {
        desk.assert_refused(&format!("chart run {words}"), cause);
    }
}

#[test]
fn a_chart_leaves_the_files_of_a_run_alone() {
    let desk = Desk::new();
    desk.run("run --pieces 1 --policies random --games 10 --out run");
    desk.assert_refused("chart run lengths --out run/charts/lengths.png", "belongs to a run");
    let summary = desk.read("run/summary.csv");
    assert_contains(&desk.run("chart run lengths --out run/summary.png"), "summary.png.csv");
    assert_eq!(desk.read("run/summary.csv"), summary);
}

#[test]
fn what_will_look_wrong_gets_a_warning() {
    let desk = desk_with_a_run();
    let warnings = |flags: &str| desk.expect(0, &format!("chart run lengths --out a.svg {flags}")).stderr;
    assert_contains(&warnings("--size 1600x300"), "makes the text very small");
    assert_eq!(warnings("--title Qʼeqchiʼ --size 1600x900 --where 'rule=rule 8'"), "");
}
