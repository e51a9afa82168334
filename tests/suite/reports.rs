//! The charts and the report of a run, and drawing them again with `report`.

use crate::support::{Desk, assert_close, assert_contains, files, find_row};

const TITLE: &str = r#"Q'eqchi' <b>&</b> "maíz""#;

/// The width and height in the header of a PNG file.
fn png_size(png: &[u8]) -> (u32, u32) {
    let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
    let height = u32::from_be_bytes(png[20..24].try_into().unwrap());
    (width, height)
}

#[test]
fn charts_follow_what_is_swept_and_are_redrawn_from_the_tallies() {
    let desk = Desk::new();
    desk.run("run --track 8..10 --pieces 2,3 --rule 8,8.1 --games 200 --size 300x200 --out run");
    let charts = files(&desk.path("run/charts"));
    let names =
        ["turns-mean-by-track", "turns-mean-by-rule", "turns-mean-by-pieces", "turns-mean-heat-map-1", "lengths"];
    assert_eq!(charts.len(), 3 * 10);
    assert_contains(&desk.read("run/charts/turns-mean-heat-map-1.svg"), "expert players");
    for name in names {
        assert_eq!(png_size(&charts[&format!("{name}.png")]), (300, 200), "{name}");
    }
    let page = desk.read("run/report.html");
    assert_eq!(page.matches("<img alt=\"").count(), charts.len() / 3, "an image for each PNG, SVG and CSV");
    assert_contains(&page, "puluc run --game puluc --track 8,9,10 --pieces 2,3 --rule 8-forward,8.1-home");
    assert!(!page.contains("http:") && !page.contains("https:"), "the report refers to the web");
    let markdown = desk.read("run/report.md");
    for picture in charts.keys().filter(|name| name.ends_with(".png")) {
        assert_eq!(markdown.matches(&format!("](charts/{picture})")).count(), 1, "{picture} in report.md");
    }
    desk.run("report run --size 300x200 --out again");
    desk.assert_same_files("run/charts", "again/charts");
    assert_eq!(desk.read("again/report.html"), page);
}

#[test]
fn a_title_stays_text() {
    let desk = Desk::new();
    desk.run("run --games 50 --policies random --no-charts --out run");
    let output = desk.command("report run --size 300x200 --title").arg(TITLE).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_contains(&desk.read("run/report.html"), "<h1>Q'eqchi' &lt;b&gt;&amp;&lt;/b&gt; &quot;maíz&quot;</h1>");
    let svg = desk.read("run/charts/lengths.svg");
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let text_nodes = document.descendants().filter(|node| node.has_tag_name("text"));
    let texts: Vec<&str> = text_nodes.filter_map(|node| node.text()).map(str::trim).collect();
    assert!(texts.contains(&TITLE), "{texts:?}");
}

#[test]
fn one_chart_is_drawn_on_request_and_print_has_only_greys() {
    let desk = Desk::new();
    desk.run("run --track 8..10 --rule 8,8.1 --games 50 --no-charts --out run");
    desk.run("report run --x track --y turns_median --series rule --theme print --size 300x200");
    assert_eq!(files(&desk.path("run/charts")).len(), 3);
    let svg = desk.read("run/charts/turns-median-by-track-and-rule.svg");
    for after_hash in svg.split("=\"#").skip(1) {
        let colour = &after_hash[..6];
        let red = &colour[..2];
        assert_eq!(colour, red.repeat(3), "a grey has as much green and blue as red");
    }
    desk.assert_refused("report run --x pieces", "the run does not vary pieces");
    desk.assert_refused("report run --x track --y turns_maen", "did you mean 'turns_mean'?");
    desk.assert_refused("report run --x track --y comebacks", "--detail");
}

#[test]
fn four_options_and_thousands_of_cells_still_make_a_short_report() {
    let desk = Desk::new();
    desk.run(
        "run --track 5..34 --pieces 1..7 --rule 8,8.1,8.1-instant --max-move off,on --policies random,careful --games 3 --size 300x200 --out run",
    );
    let page = desk.read("run/report.html");
    assert_contains(&page, "This report is on 15,120 games");
    let table_rows = page.matches("<tr>").count();
    assert!(table_rows < 200, "the report has {table_rows} rows");
    let images = page.matches("<img").count();
    assert!(images < 30, "the report has {images} images");
}

#[test]
fn a_users_own_report_md_is_kept() {
    let desk = Desk::new();
    desk.run("run --games 50 --policies random --no-charts --out run");
    desk.write("run/report.md", "my notes");
    desk.run("report run --size 300x200");
    assert_eq!(desk.read("run/kept-1/report.md"), "my notes");
    assert_contains(&desk.read("run/report.md"), "# Puluc");
}

#[test]
fn a_boards_key_says_when_captors_turn_back() {
    let desk = Desk::new();
    for (rule, turns_back) in [("8", false), ("8.1", true)] {
        desk.run(&format!("advise 0x2|0x2 --rule {rule} --pieces 2 --throw 2 --out {rule}"));
        let pictures = files(&desk.path(rule));
        let says_so = pictures.values().any(|file| String::from_utf8_lossy(file).contains("and back with prisoners"));
        assert_eq!(says_so, turns_back, "rule {rule}");
    }
}

#[test]
fn by_default_two_rules_get_best_plays_answer_one_table_and_few_charts() {
    let desk = Desk::new();
    let printed = desk.run("run --rule 8,8.1 --games 20k --detail --size 200x200 --out run");
    let between_experts = [("rule", "8.1-home"), ("first_policy", "expert"), ("second_policy", "expert")];
    let cell = find_row(&desk.rows("run/summary.csv"), &between_experts);
    assert_close(cell.number("first_win_rate"), 0.502, 0.01);
    assert_close(cell.number("turns_mean"), 66.0, 0.7);
    for column in ["mean turns", "first player wins", "skill: expert's wins against random", "won from behind"] {
        assert_contains(&printed, column);
    }
    assert!(printed.lines().count() < 20, "{printed}");
    assert!(files(&desk.path("run/charts")).len() <= 3 * 10);
    assert!(!desk.path("cache").exists() || files(&desk.path("cache")).is_empty(), "something was trained or solved");
}

#[test]
fn an_unfinished_game_is_nobodys_loss() {
    let desk = Desk::new();
    let printed = desk.run("run --track 5,9 --policies careful --max-turns 50 --games 4000 --no-charts --out run");
    let cell = find_row(&desk.rows("run/summary.csv"), &[("track", "9")]);
    let of_finished = 100.0 * cell.number("first_wins") / (4000.0 - cell.number("unfinished"));
    assert_contains(printed.trim_start().lines().next().unwrap(), "went unfinished");
    assert_contains(printed.lines().last().unwrap(), &format!("{of_finished:.0}% ("));
}
