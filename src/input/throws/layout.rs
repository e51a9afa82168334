//! The part that each column plays. Every column that could hold data must have one, or the file is refused.

use itertools::Itertools;

use super::ReadingFlags;
use super::cell::{Cell, Kind};
use super::sheet::Row;
use super::table::{Column, Table};
use super::words::{self, Heading};
use crate::error::Result;
use crate::input::refusal::{first_few, quoted};
use crate::order::Order;

/// In place of a column of counts, this says that each row is one throw.
const NO_COUNTS: &str = "none";
/// In place of a column of throws, this says that every cell which could be a throw is one.
const EVERY_COLUMN: &str = "all";
const NAME_THE_COLUMNS: &str = "write a header and rows, such as 'throw,count' over '2,37' or 'trial,throw' over \
     '1,2', or begin each row of counts with the word 'count'; or name each column of throws with --column, and one of counts with --count-column; or give \
     --column all if every number is a throw of its own";
/// From this many rows on, throws hardly ever stay in order or take turns by chance.
const MIN_ROWS_FOR_PATTERN: usize = 8;

type Columns<'t> = Vec<&'t Column<'t>>;

pub enum Layout<'t> {
    /// A row for each throw, with the times that it came up.
    Counts { throws: &'t Column<'t>, counts: &'t Column<'t> },
    /// A row of the possible throws above rows of their counts.
    CountsAcross(Columns<'t>),
    /// One throw in each cell.
    Throws(Columns<'t>),
    /// One throw in each row, with a column for the face of each stick.
    EachStick(Columns<'t>),
}

impl<'t> Layout<'t> {
    pub fn of(table: &'t Table<'t>, flags: &ReadingFlags) -> Result<Self> {
        let layout = if flags.columns.is_empty() { unaided(table)? } else { as_named(table, flags)? };
        let other_than_throws = |column: &'t Column<'t>| {
            words::other_than_throws(column.name, table.thrower.together).map(|meaning| (column, meaning))
        };
        let misheaded = match layout {
            Self::Counts { counts, .. } if counts.heading == Heading::Derived => {
                Some((counts, "figures worked out from counts"))
            }
            Self::Counts { throws, .. } => other_than_throws(throws),
            Self::Throws(ref columns) => other_than_throws(columns[0]),
            _ => None,
        };
        let Some((column, meaning)) = misheaded else { return Ok(layout) };
        let fix =
            "give throws, as sticks face up, under the heading 'throw', and any plain counts of them under 'count'";
        Err(table.refuse(format!("by its heading, column {column} holds {meaning}"), fix))
    }

    /// The columns that it takes its counts from.
    pub fn columns(&self) -> Columns<'t> {
        match self {
            Self::Counts { throws, counts } => vec![throws, counts],
            Self::CountsAcross(columns) | Self::Throws(columns) | Self::EachStick(columns) => columns.clone(),
        }
    }

    pub fn notes(&self, table: &Table) -> Vec<String> {
        let used = self.columns();
        let names = first_few(&used);
        let read_as = match self {
            Self::Counts { throws, counts } => {
                format!("throws in column {throws} with their counts in column {counts}")
            }
            Self::CountsAcross(_) => "a row of throws above their counts".to_owned(),
            Self::Throws(_) if used.len() == 1 => format!("one throw a row in column {names}"),
            Self::Throws(_) => format!("one throw a cell in columns {names}"),
            Self::EachStick(_) => format!("one throw a row, with a stick in each of columns {names} (1 is face up)"),
        };
        let passed_over = match &without(table.columns.iter(), &used)[..] {
            [] => String::new(),
            [only] => format!(" Column {only} is not counted."),
            others => format!(" Columns {} are not counted.", first_few(others)),
        };
        Vec::from_iter((table.columns.len() > 1).then(|| format!("The data is read as {read_as}.{passed_over}")))
    }
}

fn without<'t>(columns: impl IntoIterator<Item = &'t Column<'t>>, left_out: &[&Column]) -> Columns<'t> {
    let left_out = left_out.iter().map(|column| column.index).in_order();
    columns.into_iter().filter(|column| left_out.binary_search(&column.index).is_err()).collect()
}

fn headed<'t>(columns: &[&'t Column<'t>], heading: Heading) -> Columns<'t> {
    columns.iter().copied().filter(|column| column.heading == heading).collect()
}

/// The columns that could hold throws, counts or faces, for all that their headings and their numbers say.
fn open_columns<'t>(table: &'t Table<'t>) -> Columns<'t> {
    // "game 1, game 2" head throws, though "game" alone would head a label.
    let is_label = |column: &Column| column.heading == Heading::Label && !column.name.contains(char::is_numeric);
    let is_explained = |column: &Column| {
        let is_first = column.index == table.columns[0].index;
        let is_said = is_label(column) || matches!(column.heading, Heading::Serial | Heading::Derived);
        table.columns.len() > 1 && (is_said || (is_first && numbers_rows(table, column)))
    };
    table.columns.iter().filter(|column| column.has_data && !is_explained(column)).collect()
}

/// Whether it counts the rows in a way that no throws could, or under a heading that says so.
fn numbers_rows(table: &Table, column: &Column) -> bool {
    let cells = table.cells(column);
    let follows =
        |(one, next): (Cell, Cell)| one.number().zip(next.number()).is_some_and(|(a, b)| b == a + 1 || b == 1);
    let is_unlike_throws = cells.clone().all(|cell| cell.kind == Kind::Ordinal)
        || (rises_by_one(table, column) && (words::numbers_rows(column.name) || !could_be_throws(table, column)));
    let begins_well = table.row_count() > 1 || table.first_row().first().number() == Some(1);
    is_unlike_throws && begins_well && column.heading != Heading::Count && cells.tuple_windows().all(follows)
}

fn rises_by_one(table: &Table, column: &Column) -> bool {
    let mut pairs = table.cells(column).map(Cell::number).tuple_windows();
    table.row_count() > 1
        && pairs.all(|(one, next)| one.and_then(|one| one.checked_add(1)).is_some_and(|due| next == Some(due)))
}

fn could_be_throws(table: &Table, column: &Column) -> bool {
    table.cells(column).all(|cell| cell.throws(table.thrower).is_some())
}

/// Whether it could be the first column of a table of counts.
fn lists_each_throw_once(table: &Table, column: &Column) -> bool {
    table.cells(column).filter_map(|cell| cell.throw(table.thrower)).all_unique()
        && table.row_count() <= table.thrower.values.len() + 2
}

fn holds_marks(table: &Table, column: &Column) -> bool {
    table.cells(column).all(|cell| cell.kind == Kind::Marks)
}

fn holds_faces(table: &Table, column: &Column) -> bool {
    table.thrower.sticks.is_some() && 4 * table.cells(column).filter_map(Cell::face_up).count() >= 3 * table.row_count()
}

/// The layout that the flags give. The other columns need no explaining, unless they may be the counts.
fn as_named<'t>(table: &'t Table<'t>, flags: &ReadingFlags) -> Result<Layout<'t>> {
    let refuse = |cause: &str, fix: &str| Err(table.refuse(cause, fix));
    let is_word = |name: &String, word: &str| name.trim().eq_ignore_ascii_case(word);
    let open = open_columns(table);
    let named: Columns = match &flags.columns[..] {
        [name] if is_word(name, EVERY_COLUMN) && !open.is_empty() => every_column(table, &open)?,
        names => names.iter().map(|name| find(table, name)).try_collect()?,
    };
    let has_no_counts = flags.count_column.as_ref().is_some_and(|name| is_word(name, NO_COUNTS));
    let counts = flags.count_column.as_ref().filter(|_| !has_no_counts).map(|name| find(table, name)).transpose()?;
    if !named.iter().chain(&counts).map(|column| column.index).all_unique() {
        return refuse("the same column is named twice", "name each column once");
    }
    let others = without(open, &named);
    match (&named[..], counts, &others[..]) {
        (&[throws], Some(counts), _) => Ok(Layout::Counts { throws, counts }),
        (_, Some(_), _) => refuse("counts go with one column of throws", "give --column once"),
        ([_, _, ..], ..) if named.iter().all(|column| holds_faces(table, column)) => Ok(Layout::EachStick(named)),
        (&[throws], _, _) if !has_no_counts => match headed(&others, Heading::Count)[..] {
            [counts] => Ok(Layout::Counts { throws, counts }),
            _ if others.is_empty() || !lists_each_throw_once(table, throws) => Ok(Layout::Throws(named)),
            _ if others.len() == 1 && !could_be_throws(table, others[0]) => {
                Ok(Layout::Counts { throws, counts: others[0] })
            }
            _ => refuse(
                &format!("column {} could hold the counts of these throws", others[0]),
                &format!("give --count-column {}, or --count-column {NO_COUNTS}", others[0].letters()),
            ),
        },
        _ => Ok(Layout::Throws(named)),
    }
}

/// Those that are open, unless a heading tells one of them apart from the throws.
fn every_column<'t>(table: &Table, open: &[&'t Column<'t>]) -> Result<Columns<'t>> {
    let is_apart = |column: &&&Column| match column.heading {
        Heading::Count | Heading::MaybeCount => true,
        Heading::Throw => !are_alike(open) && lists_each_throw_once(table, column),
        _ => false,
    };
    match open.iter().find(is_apart).filter(|_| open.len() > 1) {
        Some(column) => Err(table.refuse(
            format!("by its heading, column {column} holds something other than the rest"),
            "name each column of single throws with --column; add up several columns of counts into one",
        )),
        None => Ok(open.to_vec()),
    }
}

/// The column that the user means by a heading, a letter or a number from 1.
fn find<'t>(table: &'t Table<'t>, wanted: &str) -> Result<&'t Column<'t>> {
    let wanted = wanted.trim();
    let mut found =
        table.columns.iter().filter(|column| column.name.to_lowercase() == wanted.to_lowercase()).collect_vec();
    if found.is_empty() {
        let is_there =
            |column: &&Column| column.letters().eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(column.index + 1);
        found.extend(table.columns.iter().find(is_there));
    }
    let cause = match found[..] {
        [only] => return Ok(only),
        [] => format!("there is no column {} with data in it", quoted(wanted)),
        _ => format!("several columns are headed {}", quoted(wanted)),
    };
    let fix = format!("give the heading, letter or number of one; the columns are {}", first_few(&table.columns));
    Err(table.refuse(cause, fix))
}

/// The layout that the headings and the cells leave no doubt about.
fn unaided<'t>(table: &'t Table<'t>) -> Result<Layout<'t>> {
    let open = open_columns(table);
    let layout = likeliest(table, &open).map_err(|cause| table.refuse(cause, NAME_THE_COLUMNS))?;
    // A throw by itself on a line falls into the first column, which may be one that is passed over.
    let is_astray = |row: &Row| {
        let first = &table.columns[0];
        row.len() == 1
            && row.cell(first.index).throws(table.thrower).is_some()
            && !open.iter().any(|column| column.index == first.index)
    };
    if let Some(row) = table.rows().find(is_astray) {
        let fix = "fill in its row, or start it with #";
        return Err(row.refuse("could be a throw, but is not in the column of throws", fix));
    }
    if let Some(row) = odd_row(table).filter(|_| matches!(layout, Layout::Throws(_))) {
        let fix = "start the line with #, or name the column of throws with --column if it is one";
        return Err(row.refuse("could be a heading or a summary, and not a throw", fix));
    }
    let Some(spare) = without(open, &layout.columns()).into_iter().find(|column| !follows_from(table, &layout, column))
    else {
        return Ok(layout);
    };
    let row = table.rows().find(|row| row.cell(spare.index).may_be_data()).unwrap_or(table.first_row());
    let cause = format!("nothing says what {} in column {spare} means", quoted(row.cell(spare.index).text));
    Err(table.sheet.refuse(row.line, cause, NAME_THE_COLUMNS))
}

/// A first or last row with a word of its own before it, where most rows have numbers there or names that come again.
fn odd_row<'t>(table: &Table<'t>) -> Option<Row<'t>> {
    let label = |row: Row<'t>| Some(row.first()).filter(|cell| cell.kind == Kind::Words).map(|cell| cell.text);
    let labels = table.rows().map(label).counts();
    let alike: usize = labels.values().filter(|&&rows| rows > 1).sum();
    let is_odd = |&row: &Row<'t>| row.has_data() && label(row).is_some() && labels[&label(row)] == 1;
    let ends = [table.rows().next(), table.rows().next_back()];
    ends.into_iter().flatten().find(is_odd).filter(|_| alike > 2 && 2 * alike > table.row_count())
}

/// The error is why there is none.
fn likeliest<'t>(table: &'t Table<'t>, open: &[&'t Column<'t>]) -> Result<Layout<'t>, String> {
    let (throws, counts) = (headed(open, Heading::Throw), headed(open, Heading::Count));
    let mut faces = headed(open, Heading::Stick);
    if faces.len() < 2 {
        faces = open.to_vec();
        faces.retain(|column| column.heading != Heading::Throw && holds_faces(table, column));
    }
    let is_table = |throws: &Column, counts: &Column| {
        lists_each_throw_once(table, throws)
            && !could_be_throws(table, counts)
            && table.cells(throws).any(|cell| cell.throw(table.thrower).is_some())
    };
    match (&throws[..], counts.last(), open) {
        (&[throws], Some(counts), _) => Ok(Layout::Counts { throws, counts }),
        (_, Some(last), _) => match without(open.iter().copied(), &counts)[..] {
            [throws] => Ok(Layout::Counts { throws, counts: last }),
            [] => Err(format!("no column beside the counts in column {last} holds their throws")),
            ref several => Err(format!("any of columns {} could hold the throws", first_few(several))),
        },
        _ if faces.len() >= 2 && faces.len() + 1 >= open.len() => Ok(Layout::EachStick(faces)),
        (&[first], _, &[one, other]) if first.index == one.index && is_table(one, other) => {
            Ok(Layout::Counts { throws: one, counts: other })
        }
        (&[only], _, &[_]) | (_, _, &[only]) if may_head_a_table(table, only) => {
            Err(format!("column {only} could hold single throws, but also head a table that has no plain counts"))
        }
        ([_, ..], _, _) if are_alike(&throws) => Ok(Layout::Throws(throws)),
        (_, _, []) => Err("no column can be told to hold the throws".to_owned()),
        (_, _, [only]) => doubt_about_list(table, only).map_or(Ok(Layout::Throws(open.to_vec())), Err),
        (_, _, &[throws, counts]) if is_table(throws, counts) => Ok(Layout::Counts { throws, counts }),
        (_, _, &[throws, marks, counts]) if is_table(throws, counts) && holds_marks(table, marks) => {
            Ok(Layout::Counts { throws, counts })
        }
        _ if is_table_across(table, open) => Ok(Layout::CountsAcross(open.to_vec())),
        _ => doubt_about_grid(table, open).map_or(Ok(Layout::Throws(open.to_vec())), Err),
    }
}

fn may_head_a_table(table: &Table, throws: &Column) -> bool {
    let is_whole = table.row_count() >= table.thrower.values.len();
    let is_nearly_whole = table.row_count() + 1 >= table.thrower.values.len();
    let may_be_counts = |column: &Column| {
        let is_full = table.cells(column).count() == table.row_count();
        let are_shares = table.cells(column).all(|cell| cell.kind == Kind::Share);
        column.index > throws.index && (is_whole || (is_full && (is_nearly_whole || are_shares)))
    };
    lists_each_throw_once(table, throws) && table.columns.iter().any(may_be_counts)
}

/// As "game 1, game 2" are, columns without headings, and one column by itself.
fn are_alike(columns: &[&Column]) -> bool {
    columns.iter().map(|column| words::of(column.name)).all_equal()
}

/// Whether the first row lists every throw, and the others are unlike it.
fn is_table_across<'t>(table: &Table<'t>, open: &[&Column]) -> bool {
    let throws = table.first_row();
    let cells_of = |row: Row<'t>| open.iter().map(move |column| row.cell(column.index));
    let listed = cells_of(throws).filter_map(|cell| cell.throw(table.thrower)).collect_vec();
    let is_spelled = cells_of(throws).any(|cell| cell.kind == Kind::Spelled);
    let holds_counts = |row: Row<'t>| {
        Heading::of(row.first().text) == Heading::Count
            || (is_spelled && cells_of(row).all(|cell| cell.kind != Kind::Spelled))
            || cells_of(row).any(|cell| cell.kind != Kind::Blank && cell.throw(table.thrower).is_none())
    };
    listed.len() >= table.thrower.values.len()
        && listed.iter().all_unique()
        && table.row_count() > 1
        && table.rows().skip(1).all(holds_counts)
}

fn doubt_about_list(table: &Table, list: &Column) -> Option<String> {
    let kinds = table.thrower.values.len();
    let names_each_row = |column: &Column| {
        let are_words = table.cells(column).all(|cell| cell.kind == Kind::Words) && column.heading != Heading::Label;
        are_words && table.cells(column).map(|cell| cell.text).unique().count() == table.row_count()
    };
    let may_be_counts = (2..=kinds + 1).contains(&table.row_count())
        && (table.columns.iter().any(names_each_row)
            || (list.heading == Heading::MaybeCount && table.row_count() == kinds));
    may_be_counts.then(|| format!("column {list} could hold throws, but also their counts"))
}

fn doubt_about_grid(table: &Table, open: &[&Column]) -> Option<String> {
    let has_pattern = |column: &&Column| {
        let numbers = table.cells(column).filter_map(Cell::number);
        let takes_turns = numbers.clone().tuple_windows().all(|(a, _, c)| a == c);
        table.row_count() >= MIN_ROWS_FOR_PATTERN && (numbers.is_sorted() || takes_turns)
    };
    let counts_up = |numbers: Vec<Option<u64>>| {
        numbers.len() > 1 && numbers.into_iter().zip(1..).all(|(number, due)| number == Some(due))
    };
    let lists_all_throws =
        |column: &&Column| table.row_count() == table.thrower.values.len() && lists_each_throw_once(table, column);
    let first_row = open.iter().map(|column| table.first_row().cell(column.index).number()).collect();
    let first_column = || table.cells(open[0]).map(Cell::number);
    let steps_by_turn = table
        .rows()
        .map(|row| [0, 1].map(|place| row.cell(open[place].index).number().unwrap_or(0)))
        .tuple_windows()
        .all(|([game, turn], next)| next == [game, turn.saturating_add(1)] || next == [game.saturating_add(1), 1]);
    let other_thing = if !are_alike(open) || (open.len() == 2 && table.thrower.together != 2) {
        "throws beside their counts, or beside other numbers"
    } else if table.row_count() == 1 && open.len() == table.thrower.values.len() {
        "the count of each throw, which goes in --counts"
    } else if open.iter().any(lists_all_throws)
        || counts_up(first_column().take(MIN_ROWS_FOR_PATTERN).collect())
        || (table.row_count() > 1 && counts_up(first_row))
        || table.first_row().cell(open[0].index).kind == Kind::Spelled
    {
        "a table, or rows or columns with their numbers"
    } else if (table.row_count() > 2 && steps_by_turn) || open.iter().any(has_pattern) {
        "a log with the numbers of games or players"
    } else {
        return None;
    };
    Some(format!("columns {} could all hold throws, but also {other_thing}", first_few(open)))
}

/// Whether a column only repeats what the layout counts: as tally marks, a running sum, or the throw of some sticks.
fn follows_from(table: &Table, layout: &Layout, column: &Column) -> bool {
    let mut sum = 0;
    let count_in = |row: Row, column: &Column| row.cell(column.index).count();
    table.rows().all(|row| match layout {
        Layout::Counts { counts, .. } => {
            let is_empty = row.cell(column.index).kind == Kind::Blank && count_in(row, counts) == Some(0);
            (column.heading == Heading::Count || holds_marks(table, column))
                && (is_empty || count_in(row, column) == count_in(row, counts))
        }
        Layout::Throws(throws) => {
            sum += throws.iter().filter_map(|throws| count_in(row, throws)).map(u128::from).sum::<u128>();
            table.row_count() > 1 && count_in(row, column).map(u128::from) == Some(sum)
        }
        Layout::EachStick(faces) => {
            let up = faces.iter().filter(|face| row.cell(face.index).face_up() == Some(true)).count() as u8;
            let value = table.thrower.sticks.filter(|sticks| up <= sticks.count).map_or(up, |sticks| sticks.value(up));
            count_in(row, column).is_some_and(|written| [up, value].map(u64::from).contains(&written))
        }
        Layout::CountsAcross(_) => false,
    })
}
