use itertools::Itertools;
use proptest::prelude::*;

use super::*;

fn thrower(kind: GameKind, changes: &[(&str, &str)]) -> Thrower {
    Thrower::of(&changes.iter().fold(kind.defaults(), |variant, (name, value)| variant.with(name, value).unwrap()))
}

fn observe_with(thrower: &Thrower, text: &str, flags: &ReadingFlags) -> Result<Observed> {
    let path = Path::new("throws.csv");
    Observed::from_sheet(thrower, &text::split(text, path)?, path, flags)
}

fn observe(text: &str, columns: &[&str]) -> Result<Observed> {
    let flags = ReadingFlags { columns: columns.iter().map(|&name| name.to_owned()).collect(), ..Default::default() };
    observe_with(&thrower(GameKind::Puluc, &[]), text, &flags)
}

fn counts_of(observed: Observed) -> Vec<u64> {
    (1..=5).map(|throw| observed.faces.times(throw)).collect()
}

fn read(text: &str) -> Result<Vec<u64>> {
    observe(text, &[]).map(counts_of)
}

/// Names every text that is not read as these counts.
#[track_caller]
fn assert_all_read_as(texts: &[&str], counts: [u64; 5]) {
    let misread = texts.iter().map(|text| (text, read(text).map_err(|error| error.to_string())));
    let misread = misread.filter(|(_, read)| *read != Ok(counts.to_vec())).map(|failure| format!("{failure:?}"));
    assert_eq!(misread.collect_vec(), [""; 0]);
}

#[test]
fn tally_marks_between_spaces_are_no_separators() {
    let tally = "1 up      ||||| |||    8\n2 up      ||||| ||     7\nnone (5)  ||||         4\nTotal 19";
    assert_eq!(read(tally).unwrap(), [8, 7, 0, 0, 4]);
    assert!(read(&tally.replace("||     7", "|      7")).is_err());
}

#[test]
fn rows_of_throws_may_have_labels() {
    assert_eq!(read("Round 1: 3 2 4 3 1 2\nRound 2: 2 1 0 3 1 2").unwrap(), [3, 4, 3, 1, 1]);
    let sheet = "Stick throws, lolly sticks, 3 June\nRound 1: 3 2 4 3 1 2\nRound 2: 2 1 0 3 1 2\n12 throws total";
    assert_eq!(read(sheet).unwrap(), [3, 4, 3, 1, 1]);
    assert!(read(&sheet.replace("12 throws", "13 throws")).is_err());
}

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    let tables = [
        "1,2600\n2,3700\n3,2400\n4,700\n5,600",
        "Throw;Count\n1;2.600\n2;3.700\n\n3;2.400\n;\n4;700\n5;600\nTotal;10.000\n",
        "My maize kernels, 2024\nthrow,count\n1,\"2,600\"\n2,\"3,700\"\n3,\"2,400\"\n4,700\n5,600\n,\"10,000\"",
        "10000 throws at home\nwas\twie oft\n1\t2 600\n2\t3 700\n3\t2 400\n4\t700\n0\t600",
        "1  2,600\n2  3,700\n3  2,400\n4  700\n5  600\ntotal 10,000",
        "count,throw\n2600,1\n3700,2\n2400,3\n700,4\n600,5",
        ",,\n,throw,times,share\n,1,2600.0,26%\n,2,3700.0,37%\n,3,2400.0,24%\n,4,700.0,7%\n,5,600.0,6%",
        "sep=;\n\"1\";\"2'600\"\n\"2\";\"3'700\"\n\"3\";\"2'400\"\n\"4\";\"700\"\n\"5\";\"600\"",
        "# by hand\n5: 600\n4: 700\n3: 2400\n2: 3700\n1: 2600",
        "Lolly sticks\none up: 2600 times\ntwo up: 3700 times\nthree up: 2400 times\nall four up: 700 times\nnone up: 600",
        "none up,600\n1,2600\n2,3700\n3,2400\n4,700",
        "one,2600\ntwo,3700\nthree,2400\nall up,700\nall down,600",
        "row,result,total\n1,1,2600\n2,2,3700\n3,3,2400\n4,4,700\n5,5,600",
        "1;2600 # twice, to be sure\n2;3700\n3;2400\n4;700\n5;600",
        "Sticks,4\nPlace,kitchen\nthrow,count\n1,2600\n2,3700\n3,2400\n4,700\n5,600",
        "My maize kernels, 2024\n1,2600\n2,3700\n3,2400\n4,700\n5,600",
        "10000 throws of 4 sticks\n1 2600\n2 3700\n3 2400\n4 700\n5 600",
        "| throw | count |\n|---|---|\n| 1 | 2600 |\n| 2 | 3700 |\n| 3 | 2400 |\n| 4 | 700 |\n| 5 | 600 |",
        "```csv\nthrow,count\n(value),(all days)\n1,2600\n2,3700\n3,2400\n4,700\n5,600\n```",
        "Throw,Observed,Expected\n1,2600,2500\n2,3700,3750\n3,2400,2500\n4,700,625\n5,600,625",
        "throw,count,cumulative count\n1,2600,2600\n2,3700,6300\n3,2400,8700\n4,700,9400\n5,600,10000",
        "throw,1,2,3,4,5\ncount,2600,3700,2400,700,600",
        "Score,1,2,3,4,5\nAna,2000,3000,2000,500,100\nBen,600,700,400,200,500",
    ];
    assert_all_read_as(&tables, [2600, 3700, 2400, 700, 600]);
}

#[test]
fn a_list_may_be_numbered_headed_or_totalled() {
    let lists = [
        "2\n2\n0\n1\n3\n2\n",
        "throw\n2\n2\n\n5\n1\n3\n2\nTotal: 6",
        "throw,note\n2\n2,off the table\n5\n1\n3\n2",
        "1,2\n2,2\n3,5\n4,1\n5,3\n6,2",
        "trial;throw\n9;2\n8;2\n7;5\n3;1\n2;3\n1;2",
        "2 # warming up\n2\n5\n1\n3\n2",
        "Evening #1\n2\n2\n5\n1\n3\n2",
        "Game 2\n2\n2\n5\n1\n3\n2",
        "1) 2\n2) 2\n3) 5\n4) 1\n5) 3\n6) 2",
        "9:05 2\n9:05 2\n9:06 5\n9:07 1\n9:07 3\n9:10 2",
        "2025-01-04 09:05,2\n2025-01-04 09:05,2\n2025-01-04 09:06,5\n5.1.2025,1\n6 Jan 2025,3\n1/7/25,2",
        "Our log\nday;who;roll;remark\n4.1.25;Ana;2\n;Ben;2;off the mat\n;Ana;5\n5.1.25;Ben;1\n;Ana;3\n;Ben;2",
        "Game,Throw no.,Outcome\n1,1,2\n1,2,2\n1,3,5\n2,1,1\n2,2,3\n2,3,2",
        "trial note throw\n1 \"\" 2\n2  \"off the mat\" 2\n3 \"\" 5\n4 \"\" 1\n5 \"\" 3\n6 \"\" 2",
        "#,throw,total\n1,2,2\n2,2,4\n3,5,9\n4,1,10\n5,3,13\n6,2,15",
        "trial,throw\n1,2\n2,2\n3,5\n4,1\n5,3\n6,2\n,15",
        "Reed sticks, batch 2\n\nno,throw\n1,2\n2,2\n3,5\n4,1\n5,3\n6,2\nAverage,2.5",
        "throw,note\n2,\"on the floor,\nby the door\"\n2\n5\n1\n3\n2",
    ];
    assert_all_read_as(&lists, [1, 3, 1, 0, 1]);
}

#[test]
fn tally_marks_are_counted() {
    let tallies = [
        "1 ||\n2 |||||||\n3 |\n4\n5 |",
        "1: ||\n2: ||||/ ||\n3: |\n5: |",
        "throw,tally,count\n1,||,2\n2,||||/ ||,7\n3,|,1\n5,|,1",
        "Score,Tally\n1,✓✓\n2,✓✓✓✓✓✓✓\n3,✓\n4,\n5,✓",
        "Score,Marks\n1,xx\n2,xxxxx xx\n3,x\n4,\n5,x",
        "throw,tally,count\n1,II,2\n2,卌 II,7\n3,I,1\n4,,0\n5,I,1",
    ];
    assert_all_read_as(&tallies, [2, 7, 1, 0, 1]);
}

#[test]
fn small_counts_under_throws_in_words_are_counts() {
    let tables = [
        "0 up,1 up,2 up,3 up,4 up\n1,4,5,3,2",
        "Name,0 up,1 up,2 up,3 up,4 up\nAna,1,2,4,3,0\nBen,0,2,1,0,2",
        "throw,1,2,3,4,5\ncount,4,5,3,2,1",
    ];
    assert_all_read_as(&tables, [4, 5, 3, 2, 1]);
}

#[test]
fn all_columns_are_not_taken_as_throws_against_their_headings() {
    for text in ["Score,Ana,Ben\n1,3,2\n2,4,5\n3,2,3\n4,1,1\n5,1,1", "Red,Blue,Total\n1,2,3\n3,1,4\n2,2,4"] {
        let error = observe(text, &["all"]).unwrap_err().to_string();
        assert!(error.contains("holds something other than the rest"), "{error}");
    }
}

#[test]
fn a_grid_has_a_throw_in_each_cell() {
    let grids = [
        "2 3 1 2\n4 2 0",
        "2,3,1,2,4,2,5",
        "2, 3, 1, 2, 4, 2, 5.",
        "Monday,2,3,1,2\nTuesday,4,2,5",
        "game 1,game 2,game 3\n2,3,1\n2,4,2\n5,,",
        "1. 2 3 1 2\n2. 4 2 5",
    ];
    assert_all_read_as(&grids, [1, 3, 1, 1, 1]);
}

#[test]
fn a_column_for_each_stick_gives_the_throws_and_the_sticks() {
    let records = [
        "1,1,0,0\n0,0,0,0\n1,0,1,1",
        "a;b;c;d\nup;up;down;down\ndown;down;down;down\nup;down;up;up",
        "trial,stick 1,stick 2,stick 3,stick 4,throw\n1,1,1,0,0,2\n2,0,0,0,0,5\n3,1,0,1,1,3",
    ];
    assert_all_read_as(&records, [0, 1, 1, 0, 1]);
    for record in records {
        assert_eq!(observe(record, &[]).unwrap().times_up, [2, 1, 1, 1], "{record}");
    }
}

#[test]
fn a_column_is_chosen_by_heading_letter_or_number() {
    let text = "Ana,Ben\n2,1\n2,3\n4,3";
    assert!(read(text).is_err());
    for ben in ["ben", "B", "2"] {
        assert_eq!(counts_of(observe(text, &[ben]).unwrap()), [1, 0, 2, 0, 0], "{ben}");
    }
    assert_eq!(counts_of(observe(text, &["A", "B"]).unwrap()), [1, 2, 2, 1, 0]);
}

#[test]
fn choosing_the_throws_of_a_table_keeps_their_counts() {
    assert_eq!(counts_of(observe("1,2\n2,7\n3,2\n4,1\n5,1", &["A"]).unwrap()), [2, 7, 2, 1, 1]);
    assert_eq!(counts_of(observe("1,2\n2,3\n3,2\n4,1\n5,1", &["B"]).unwrap()), [2, 2, 1, 0, 0]);
}

#[test]
fn a_column_that_could_hold_throws_is_taken_as_counts_only_when_asked() {
    let text = "time,Ana,Ben\n10:15,2,1\n10:16,1,3\n10:17,4,3\n10:18,3,2";
    let error = observe(text, &["Ana"]).unwrap_err().to_string();
    assert!(error.contains("--count-column C, or --count-column none"), "{error}");

    let with_counts_in = |name: &str| {
        let flags =
            ReadingFlags { columns: vec!["Ana".to_owned()], count_column: Some(name.to_owned()), ..Default::default() };
        counts_of(observe_with(&thrower(GameKind::Puluc, &[]), text, &flags).unwrap())
    };
    assert_eq!(with_counts_in("none"), [1, 1, 1, 1, 0]);
    assert_eq!(with_counts_in("Ben"), [3, 1, 2, 3, 0]);
}

#[test]
fn a_column_may_end_before_the_others() {
    assert_eq!(counts_of(observe("Red,Blue\n2,1\n3,3\n2,4\n,2", &["Red"]).unwrap()), [0, 2, 1, 0, 0]);
    assert_eq!(counts_of(observe("Red,Blue\n2,1\n3,3\n2,4\n,2", &["all"]).unwrap()), [1, 3, 2, 1, 0]);
}

#[test]
fn dice_are_read_one_by_one_or_a_throw_at_a_time() {
    let rolls = |thrower: &Thrower, text: &str| {
        let observed = observe_with(thrower, text, &ReadingFlags::default()).map_err(|error| error.to_string())?;
        Ok::<_, String>((1..=6).map(|value| observed.faces.times(value)).collect_vec())
    };
    let die = thrower(GameKind::Puluc, &[("throw_with", "d6")]);
    assert_eq!(rolls(&die, "roll\n6\n2\n1\n4\n4\n6"), Ok(vec![1, 1, 0, 2, 0, 2]));
    assert!(rolls(&die, "6\n0").unwrap_err().contains("this die shows 1, 2, 3, 4, 5 and 6"));
    let sums = rolls(&thrower(GameKind::Buffa, &[("dice", "2")]), "Total,Frequency\n2,1\n3,2\n4,4\n5,5\n6,6");
    assert!(sums.unwrap_err().contains("holds sums of dice"));
    for text in [
        "6-2-1\n4-4-6",
        "621\n446",
        "6,2,1\n4,4,6",
        "turn,die 1,die 2,die 3\n1,6,2,1\n2,4,4,6",
        "Ana,6 2 1\nBen,4 4 6\nAna,",
    ] {
        assert_eq!(rolls(&thrower(GameKind::Buffa, &[]), text), Ok(vec![1, 1, 0, 2, 0, 2]), "{text}");
    }
}

#[test]
fn a_line_longer_than_a_sheet_is_wide_is_read_whole() {
    assert_eq!(read(&"2,3,3,1,2,".repeat(8000)).unwrap(), [8000, 16_000, 16_000, 0, 0]);
}

#[test]
fn many_remarks_get_one_note() {
    let notes = observe(&"2 # again\n".repeat(100), &[]).unwrap().notes;
    assert_eq!(notes, ["The remarks after # on lines 1, 2, 3, 4, 5 and 95 more are passed over."]);
}

#[test]
fn whatever_cannot_be_read_one_way_is_refused_with_its_line() {
    let refusals = [
        ("1\n2\n7\n", "line 3: '7' cannot be a throw"),
        ("3x\n2\n", "line 1: '3x' cannot be a throw"),
        ("throw,count\nabout 1,6\n2,26\n", "line 2: 'about 1' cannot be a throw"),
        ("throw\n#DIV/0!\n2\n", "line 2: '#DIV/0!' cannot be a throw"),
        ("throw,count\n1,\n2,\n", "line 2: '' is not a count"),
        ("n/a\n2\n", "line 1: 'n/a' cannot be a throw"),
        ("3 on the first go\n2\n", "line 1: '3 on the first go' could be a title or a row of data"),
        ("nothing came up,6\n1,26\n2,37\n", "line 1: 'nothing came up,6' could be a title or a row of data"),
        ("nothing came up,6\n1,2\n2,3\n3,2\n4,1", "line 2: columns A and B could all hold throws"),
        ("Ana,2,good\nBen,,bad throw\nAna,3", "line 1: 'Ana,2,good' could be a title"),
        ("1 |||| ||\n2 |\n", "line 1: '|||| ||' is not a count"),
        ("eins,2\nzwei,3\ndrei,2", "could hold throws, but also their counts"),
        ("throw,note\n1,few\n2,lots\n3,some\n4,few\n5,few", "a table that has no plain counts"),
        ("2,3,1,1,0", "but also the count of each throw"),
        ("1,2,3,4,5\n2,3,1,1,0", "but also a table"),
        ("1,2,3,2\n2,2,1,4\n3,1,2,2", "rows or columns with their numbers"),
        ("1,0,1\n0,0,1\n1,1,1", "the faces of 3 sticks"),
        ("1,0,1,0\n0,0,1,1\n1,1,2,1\n0,1,1,0", "line 3: '2' in column C is not the face of a stick"),
        ("trial,throw\n1,2\n2,3\n3,2\nmedian,2", "line 5: 'median,2' could be a heading or a summary"),
        ("throw,count,note\n1,26\n2,3,700", "line 3: nothing says what '700'"),
        ("throw,note\n2,\"fell\n3\"\n", "line 2: a field in quotes runs past"),
        ("1\n2\nlost it\n3\n", "line 3: 'lost it' cannot be a throw"),
        ("1\n2.5\n", "line 2: '2.5' cannot be a throw"),
        ("1,2\n2,3\n3,2\n4,1\n5,1", "line 1: columns A and B could all hold throws"),
        ("1;2.000\n2;3.000\n", "line 1: the counts can be read in two ways"),
        ("1,26\n2,3,700\n", "line 1: columns A, B and C"),
        ("1,26\n2,-3\n", "line 2: '-3' is not a count"),
        ("1,26\n2\n", "line 2: '' is not a count"),
        ("1;0,26\n2;0,37", "a table that has no plain counts"),
        ("throw,n,count\n1,,26\n2,,37\n1,,24\n", "line 4: the throw 1 already has a count on line 2"),
        ("1,26\n2,37\ntotal,64\n", "line 3: 'total,64' is not the total"),
        ("1,26\ntotal,26\n2,37\n", "line 2: 'total' cannot be a throw"),
        ("Ana,Ben\n2,1\n1,3\n4,3", "but also throws beside their counts"),
        ("player,throw,piece\nAna,2,1\nBen,3,1\nAna,1,2\nBen,4,2", "nothing says what '1' in column C"),
        ("Ana 2\nBen 3\nAna 2\nGame 2\nAna 1\nBen 2", "line 4: 'Game 2' could be a heading"),
        ("Sticks: 4\nAna: 2\nBen: 3\nAna: 2\nBen: 1", "line 1: 'Sticks,4' could be a heading"),
        ("player,throw\nAna,2\nBen,3\nAna,2\nMedian,2", "line 5: 'Median,2' could be a heading or a summary"),
        ("player,throw\nAna,2\nBen,3\nAna,2\nCount,3", "line 5: 'Count,3' could be a heading or a summary"),
        ("stick,times up\n1,52\n2,47\n3,55\n4,50", "holds the number of each stick"),
        ("throw,%\n1,26\n2,37\n3,24\n4,7\n5,6", "has no plain counts"),
        ("throw,cumulative count\n1,26\n2,63\n3,87\n4,94\n5,100", "has no plain counts"),
        ("sticks face down,count\n0,1\n1,10\n2,30\n3,40\n4,19", "holds the sticks that lie face down"),
        ("sticks down\n0\n1\n1\n3", "holds the sticks that lie face down"),
        ("1 111\n2 11111\n3 11\n4 1", "tally marks typed as ones"),
        ("1,1,2\n1,2,3\n1,3,2\n2,1,1\n2,2,2\n2,3,4", "a log with the numbers of games or players"),
        ("throw,count\n", "holds no throws"),
        ("rowname,up,Freq\n1,0,6\n2,1,26\n3,2,37\n4,3,24\n5,4,7", "--column"),
        ("trial,throw,piece\n1,2,1\n2,3,1\n3,2,2", "line 2: nothing says what '1' in column C ('piece') means"),
        ("throw\n2\n3\nAverage,4", "line 4: 'Average,4' is not the mean"),
        ("Score,Who got it\n1,Ana Ben\n2,Cy Di Ed\n3,Flo\n4,\n5,Gus", "a table that has no plain counts"),
        ("Player,Throw\nAna,2\nBen,3\nAna,1\nBen,2\nBest,2", "line 6: 'Best,2' could be a heading or a summary"),
        ("Trial,Throw\nSample,4\n1,2\n2,3\n3,1\n4,2", "line 2: 'Sample,4' could be a heading or a summary"),
        ("Group,Throws\n1,20\n2,25\n3,20\n4,18\n5,20", "--column"),
        ("Throw,Times\n2,\n3,x2\n1,\n2,x3", "'x2' is not a count"),
        ("Throw,Total\n1,2\n2,3\n3,2\n4,1\n5,2", "nothing says what '2' in column B"),
        ("2\n7\n3\nx\n", "there are 2 faults"),
    ];
    let outcomes = refusals.map(|(text, cause)| (text, cause, read(text).map_err(|error| error.to_string())));
    let wrong =
        outcomes.iter().filter(|(_, cause, outcome)| !outcome.as_ref().is_err_and(|error| error.contains(cause)));
    let wrong = wrong.map(|failure| format!("{failure:?}")).join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[derive(Clone, Copy, Debug, strum::VariantArray)]
enum Form {
    List,
    Numbered,
    Ordinals,
    Log,
    Table,
    CountsFirst,
    Tally,
    Grid,
    EachStick,
}

/// What a spreadsheet or a person adds around the data.
#[derive(Clone, Debug)]
struct Dressing {
    separator: &'static str,
    line_end: &'static str,
    byte_order_mark: bool,
    title: Option<&'static str>,
    header: bool,
    blank_rows: bool,
    total: bool,
}

fn any_dressing() -> impl Strategy<Value = Dressing> {
    let separator = prop::sample::select(&[",", ", ", ";", "\t", " "][..]);
    let line_end = prop::sample::select(&["\n", "\r\n", "\r"][..]);
    let titles = &["Dice log", "My throws, 2025", "40 throws of 4 sticks", "# by hand", "Throw count", "Game 3"];
    let title = prop::option::of(prop::sample::select(&titles[..]));
    (separator, line_end, title, any::<[bool; 4]>()).prop_map(
        |(separator, line_end, title, [byte_order_mark, header, blank_rows, total])| Dressing {
            separator,
            line_end,
            byte_order_mark,
            title,
            header,
            blank_rows,
            total,
        },
    )
}

/// A fall has a bit for each stick.
fn throw_of(fall: u8) -> u8 {
    Sticks::STANDARD.value(fall.count_ones() as u8)
}

fn times(falls: &[u8], throw: u8) -> usize {
    falls.iter().filter(|&&fall| throw_of(fall) == throw).count()
}

/// The header and the rows, with commas between the fields.
fn rows_of(form: Form, falls: &[u8]) -> (&'static str, Vec<String>) {
    let numbered = || (1..).zip(falls.iter().map(|&fall| throw_of(fall)));
    let counted = || (1..=5).map(|throw| (throw, times(falls, throw)));
    let faces = |fall: &u8| (0..4).map(|stick| fall >> stick & 1).join(",");
    match form {
        Form::List => ("throw", numbered().map(|(_, throw)| throw.to_string()).collect()),
        Form::Numbered => ("trial,throw", numbered().map(|(n, throw)| format!("{n},{throw}")).collect()),
        Form::Ordinals => ("no.,result", numbered().map(|(n, throw)| format!("{n}.,{throw}")).collect()),
        Form::Log => ("time,player,throw", numbered().map(|(n, throw)| format!("10:{n:02},Ana,{throw}")).collect()),
        Form::Table => ("throw,count", counted().map(|(throw, times)| format!("{throw},{times}")).collect()),
        Form::CountsFirst => ("count,throw", counted().map(|(throw, times)| format!("{times},{throw}")).collect()),
        Form::Tally => ("throw,tally", counted().map(|(throw, n)| format!("{throw},{}", "|".repeat(n))).collect()),
        Form::Grid => ("", falls.chunks(6).map(|row| row.iter().map(|&fall| throw_of(fall)).join(",")).collect()),
        Form::EachStick => ("stick1,stick2,stick3,stick4", falls.iter().map(faces).collect()),
    }
}

fn render(form: Form, falls: &[u8], dressing: &Dressing) -> String {
    let (header, mut rows) = rows_of(form, falls);
    if dressing.header {
        rows.insert(0, header.to_owned());
    }
    if dressing.total {
        rows.push(format!("Total,{}", falls.len()));
    }
    let rows = rows.iter().map(|row| row.replace(',', dressing.separator));
    let line_end = dressing.line_end.repeat(if dressing.blank_rows { 2 } else { 1 });
    let mark = if dressing.byte_order_mark { "\u{feff}" } else { "" };
    mark.to_owned() + &dressing.title.map(str::to_owned).into_iter().chain(rows).join(&line_end)
}

/// Only the throws among these are data.
#[derive(Clone, Debug)]
enum Addition {
    Column { heading: &'static str, throws: Vec<u8> },
    Notes(&'static str),
    Throw(u8),
    Words(&'static str),
    Mark(&'static str),
}

fn any_addition() -> impl Strategy<Value = Addition> {
    use prop::sample::select;
    prop_oneof![
        (select(&["Ben", "throw", "more", ""][..]), prop::collection::vec(1..=5u8, 40))
            .prop_map(|(heading, throws)| Addition::Column { heading, throws }),
        select(&["fine", "on the mat", "?", "50%"][..]).prop_map(Addition::Notes),
        (1..=5u8).prop_map(Addition::Throw),
        select(&["lunch", "second day", "...", "# tired"][..]).prop_map(Addition::Words),
        select(&[".", "?", "*", "!", ",", " ", "'", "\"", ")", " q", ";"][..]).prop_map(Addition::Mark),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn a_record_in_any_form_gives_its_own_counts_or_is_refused(
        form in prop::sample::select(<Form as strum::VariantArray>::VARIANTS),
        falls in prop::collection::vec(0..16u8, 3..50),
        dressing in any_dressing(),
    ) {
        let text = render(form, &falls, &dressing);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        match Observed::from_file(&thrower(GameKind::Puluc, &[]), file.path(), &ReadingFlags::default()) {
            Ok(observed) => {
                let counts = (1..=5).map(|throw| times(&falls, throw) as u64).collect_vec();
                prop_assert_eq!(counts_of(observed), counts, "{:?}", text);
            }
            Err(error) => {
                let is_clear = dressing.header && !matches!(form, Form::Grid);
                prop_assert!(!is_clear, "{:?} gave {}", text, error);
            }
        }
    }

    #[test]
    fn an_addition_changes_nothing_or_is_counted_or_is_refused(
        form in prop::sample::select(<Form as strum::VariantArray>::VARIANTS),
        falls in prop::collection::vec(0..16u8, 8..40),
        has_header: bool,
        addition in any_addition(),
        place: prop::sample::Index,
    ) {
        let (header, mut rows) = rows_of(form, &falls);
        let mut header = if has_header { header.to_owned() } else { String::new() };
        let mut added = Vec::new();
        let row = place.index(rows.len());
        match &addition {
            Addition::Column { heading, throws } => {
                for (row, throw) in rows.iter_mut().zip(throws.iter().cycle()) {
                    *row += &format!(",{throw}");
                    added.push(*throw);
                }
                header += &if header.is_empty() { String::new() } else { format!(",{heading}") };
            }
            Addition::Notes(note) => rows.iter_mut().step_by(2).for_each(|row| *row += &format!(",{note}")),
            &Addition::Throw(throw) => {
                rows.insert(row, throw.to_string());
                added.push(throw);
            }
            Addition::Words(words) => rows.insert(row, words.to_string()),
            Addition::Mark(mark) => rows[row] += mark,
        }
        let text = format!("{header}\n{}", rows.join("\n"));
        if let Ok(counts) = read(&text) {
            let with_added = |throw: u8| (times(&falls, throw) + added.iter().filter(|&&each| each == throw).count()) as u64;
            prop_assert_eq!(counts, (1..=5).map(with_added).collect_vec(), "{:?}", text);
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "(\\PC|[0-9]{1,21}|[0-5,;\t\n\n\"#: .]{1,6}|total|throw|count|stick|up|\\|){0,16}") {
        prop_assert!(read(&text).map_or_else(|error| crate::testing::is_refusal(&error), |counts| counts.iter().sum::<u64>() > 0));
    }
}
