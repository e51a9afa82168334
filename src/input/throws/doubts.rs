//! Reasons to distrust a layout even though every cell that it reads makes sense: a title or a column that it leaves
//! unexplained, or data that looks more like something else.

use itertools::Itertools;

use super::cell::{CellKind, GridCell};
use super::column::{Column, ColumnContent};
use super::grid::{GridRow, quoted};
use super::layout::ThrowLayout;
use super::parts::GridParts;
use super::possible;
use super::words::{self, Heading};
use crate::chance::Sticks;
use crate::input::refusal::Refusal;

pub const NAME_THE_COLUMN: &str = "name each column of throws with --column and any counts with --count-column, \
     or add a header such as 'throw,count' or 'trial,throw'";

/// From this many rows on, throws hardly ever stay in order or take turns by chance.
const MIN_ROWS_FOR_PATTERN: usize = 8;

/// What rules the layout out, on the earliest line. Once the user has chosen columns, the others need no explaining.
pub fn objection(layout: &ThrowLayout, parts: &GridParts, sticks: Sticks, is_chosen: bool) -> Option<Refusal> {
    let others = layout.other_columns(parts);
    let mut objections = Vec::new();
    if let Some(labels) = others.first().filter(|column| column.index == parts.columns[0].index) {
        objections.extend(row_that_may_be_a_summary(labels, parts));
        if !matches!(layout, ThrowLayout::TableAcross(_)) {
            objections.extend(row_that_may_be_a_heading(labels, parts));
        }
    }
    objections.extend(heading_against(layout, parts));
    if let ThrowLayout::Table { counts, .. } = layout {
        objections.extend(count_cut_in_two(counts, parts));
    }
    if !is_chosen {
        let is_log = parts.columns.iter().any(|column| column.heading == Heading::Serial);
        if let Some(column) = others.iter().find(|column| !is_explained(column, layout, parts, sticks, is_log)) {
            let row = parts.data.iter().find(|row| row.cell(column.index).is_value()).unwrap_or(&parts.data[0]);
            let cell = quoted(&row.cell(column.index).text);
            objections.push(row.refuse(format!("nothing says what {cell} in column {column} means"), NAME_THE_COLUMN));
        }
        if let ThrowLayout::Grid(columns) = layout {
            objections.extend(grid_of_faces(columns, parts));
        }
    }
    objections.into_iter().min_by_key(|objection| objection.line)
}

/// Why the layout cannot be accepted although it may be the right one. It still stands in the way of any other.
pub fn suspicion(layout: &ThrowLayout, parts: &GridParts, sticks: Sticks, is_chosen: bool) -> Option<Refusal> {
    if let Some(title) = title_that_may_be_data(layout, parts, sticks) {
        return Some(title);
    }
    if let ThrowLayout::Table { counts, .. } = layout
        && let Some(doubt) = counts_with_two_meanings(counts, parts)
    {
        return Some(doubt);
    }
    let other_thing = match layout {
        _ if is_chosen => return None,
        ThrowLayout::Table { throws, counts } => what_table_resembles(throws, counts, parts, sticks)?,
        ThrowLayout::List(throws) => what_list_resembles(throws, &layout.other_columns(parts), parts, sticks)?,
        ThrowLayout::Grid(columns) => what_grid_resembles(columns, parts, sticks)?,
        ThrowLayout::TableAcross(_) | ThrowLayout::EachStick(_) => return None,
    };
    let cause = format!("this could be {}, but also {other_thing}", layout.describe());
    Some(parts.data[0].refuse(cause, NAME_THE_COLUMN))
}

/// Cells that are nearly all 0 or 1 are the faces of sticks, and not throws.
fn grid_of_faces(columns: &[&Column], parts: &GridParts) -> Option<Refusal> {
    let numbers = columns.iter().flat_map(|column| column.cells(parts.data)).filter_map(GridCell::number).collect_vec();
    let faces = numbers.iter().filter(|&&number| number <= 1).count();
    let fix = "give each stick a column of 1 or 0, or name each column of throws with --column";
    (4 * faces > 3 * numbers.len()).then(|| parts.data[0].refuse("nearly every cell is 0 or 1", fix))
}

fn title_that_may_be_data(layout: &ThrowLayout, parts: &GridParts, sticks: Sticks) -> Option<Refusal> {
    let mut count_column = None;
    if let ThrowLayout::Table { throws, counts } = layout {
        let written = throws.cells(parts.data).filter_map(|cell| cell.throw(sticks));
        let listed = written.map(|throw| if throw == 0 { sticks.value(0) } else { throw }).unique().count();
        if listed == possible(sticks).len() {
            // No row is missing, so none can be among the titles.
            return None;
        }
        count_column = Some(counts.index);
    }
    let may_be_data = |row: &&&GridRow| {
        words::may_hold_throw(&row.text, sticks.value(0))
            || count_column.is_some_and(|index| row.cell(index).is_value())
    };
    let row = parts.loose_titles.iter().find(may_be_data)?;
    let cause = format!("{} could be a title or a row of data", quoted(&row.text));
    Some(row.refuse(cause, "start a title or a remark with #, and write a throw as a plain number"))
}

/// Counts that all look like 2.000 may be decimals. People type tally marks as ones, so that 111 may mean three.
fn counts_with_two_meanings(counts: &Column, parts: &GridParts) -> Option<Refusal> {
    let texts = || counts.cells(parts.data).map(|cell| cell.text.as_str());
    let ends_in_zeros = |text: &str| text.split_once(['.', ',']).is_some_and(|(_, rest)| rest == "000");
    let may_be_marks = |text: &str| text == "0" || text.chars().all(|digit| digit == '1');
    let (meanings, fix) = if texts().all(ends_in_zeros) {
        ("as thousands or with three decimals", "write them as plain digits")
    } else if texts().all(may_be_marks) && texts().any(|text| text.len() > 2) {
        ("as numbers or as tally marks typed as ones", "type tally marks as | or I, or give the numbers with --counts")
    } else {
        return None;
    };
    Some(parts.data[0].refuse(format!("the counts can be read in two ways, {meanings}"), fix))
}

/// A heading may say that a column holds something else than throws, or than their counts.
fn heading_against(layout: &ThrowLayout, parts: &GridParts) -> Option<Refusal> {
    let (column, meaning) = match layout {
        ThrowLayout::Table { counts, .. } if counts.heading == Heading::Derived => {
            (counts, "figures worked out from counts")
        }
        ThrowLayout::Table { throws, .. } | ThrowLayout::List(throws) => {
            (throws, words::other_than_throws(&throws.name)?)
        }
        _ => return None,
    };
    let fix = "give throws, as sticks face up, under the heading 'throw', and any plain counts of them under 'count'";
    Some(parts.data[0].refuse(format!("by its heading, column {column} holds {meaning}"), fix))
}

/// Without quotes, the count 3,700 spills into the next column.
fn count_cut_in_two(counts: &Column, parts: &GridParts) -> Option<Refusal> {
    let next = counts.index + 1;
    let is_headed = parts.columns.iter().any(|column| column.index == next && column.heading != Heading::Absent);
    let is_full_of_numbers = parts.data.iter().all(|row| row.cell(next).number().is_some());
    let spills = |row: &&GridRow| {
        let joined = format!("{},{}", row.cell(counts.index).text, row.cell(next).text);
        row.cell(next).text.len() == 3 && row.cell(next).number().is_some() && row.text.contains(&joined)
    };
    let row = parts.data.iter().find(spills).filter(|_| !(is_headed && is_full_of_numbers))?;
    let cause = format!("there are {} fields, so a comma may have cut a count in two", row.cells.len());
    Some(row.refuse(cause, "write the count as plain digits, or put it in quotes"))
}

/// A word among serial numbers or dates, as in `median,2`.
fn row_that_may_be_a_summary(column: &Column, parts: &GridParts) -> Option<Refusal> {
    let is_serial =
        |cell: &&GridCell| matches!(cell.kind, CellKind::Number(_) | CellKind::Ordinal | CellKind::DateOrTime);
    if 2 * column.cells(parts.data).filter(is_serial).count() <= parts.data.len() {
        return None;
    }
    let row = parts.data.iter().find(|row| row.cell(column.index).kind == CellKind::Words)?;
    let cause = format!("{} is unlike the other rows, and may not be a throw", quoted(&row.text));
    Some(row.refuse(cause, "label it like the others, or start it with #"))
}

/// A label among the names of players that marks a heading, a setting or a summary, as in `Game 2` or `Median,2`.
fn row_that_may_be_a_heading(column: &Column, parts: &GridParts) -> Option<Refusal> {
    let is_heading = |cell: &GridCell| words::labels_other_number(&cell.text);
    if column.cells(parts.data).all(|cell| cell.is_blank() || is_heading(cell)) {
        return None;
    }
    let row = parts.data.iter().find(|row| is_heading(row.cell(column.index)))?;
    let cause = format!("{} could be a heading or a summary, and not a throw", quoted(&row.text));
    Some(row.refuse(cause, "start every line that is not a throw with #"))
}

/// Whether a column that the layout passes over is known not to hold throws or counts.
fn is_explained(column: &Column, layout: &ThrowLayout, parts: &GridParts, sticks: Sticks, is_log: bool) -> bool {
    let is_headed = column.heading != Heading::Absent;
    if column.labels_rows() || column.content == ColumnContent::Words {
        return true;
    }
    match layout {
        ThrowLayout::Table { counts, .. } => {
            let is_serial = column.content == ColumnContent::Consecutive && is_headed;
            let is_share = column.content == ColumnContent::Shares && (is_headed || !parts.has_header());
            is_serial || is_share || column.heading == Heading::Derived || is_headed && counts.heading == Heading::Count
        }
        ThrowLayout::List(throws) => {
            let is_log_detail = is_log
                && throws.heading == Heading::Throw
                && matches!(column.heading, Heading::Unknown | Heading::Stick | Heading::Derived);
            let is_remark = column.heading == Heading::Unknown && is_mostly_words(column, parts);
            let is_serial = column.content == ColumnContent::Consecutive && (is_headed || column.index < throws.index);
            is_serial || is_log_detail || is_remark || is_running_sum(column, throws, parts)
        }
        ThrowLayout::EachStick(faces) => {
            column.content == ColumnContent::Consecutive || repeats_throw(column, faces, parts, sticks)
        }
        ThrowLayout::Grid(_) => column.content == ColumnContent::Consecutive,
        ThrowLayout::TableAcross(_) => false,
    }
}

fn is_mostly_words(column: &Column, parts: &GridParts) -> bool {
    let has_count = column.cells(parts.data).any(|cell| matches!(cell.kind, CellKind::Number(_) | CellKind::Marks(_)));
    !has_count && column.cells(parts.data).any(|cell| cell.kind == CellKind::Words)
}

fn is_running_sum(column: &Column, throws: &Column, parts: &GridParts) -> bool {
    let mut sum: u64 = 0;
    parts.data.iter().all(|row| {
        sum = sum.saturating_add(row.cell(throws.index).number().unwrap_or(0));
        row.cell(column.index).number() == Some(sum)
    })
}

/// Whether each cell is the number of sticks up in its row, or the throw that they make.
fn repeats_throw(column: &Column, faces: &[&Column], parts: &GridParts, sticks: Sticks) -> bool {
    faces.len() == usize::from(sticks.count)
        && parts.data.iter().all(|row| {
            let up = faces.iter().filter(|face| row.cell(face.index).face_up() == Some(true)).count() as u8;
            row.cell(column.index)
                .number()
                .is_some_and(|number| [up, sticks.value(up)].map(u64::from).contains(&number))
        })
}

/// A short log of two players may happen to repeat no throw. A table lists every throw, in order.
fn what_table_resembles(throws: &Column, counts: &Column, parts: &GridParts, sticks: Sticks) -> Option<&'static str> {
    let listed = throws.cells(parts.data).filter_map(|cell| cell.throw(sticks)).collect_vec();
    let is_in_order = listed.is_sorted() || listed.iter().rev().is_sorted();
    let is_whole_table = is_in_order && listed.len() == possible(sticks).len();
    (!is_whole_table && counts.may_be_more_throws(parts.data, sticks)).then_some("a log with one throw in each cell")
}

fn what_list_resembles(throws: &Column, others: &[&Column], parts: &GridParts, sticks: Sticks) -> Option<&'static str> {
    let rows = parts.data.len();
    let kinds = possible(sticks).len();
    if throws.heading == Heading::Count && rows == kinds {
        return Some("the count of each throw");
    }
    let differs_in_each_row = |column: &Column| column.cells(parts.data).map(|cell| &cell.text).all_unique();
    let is_text = |column: &&&Column| column.content != ColumnContent::Consecutive && !column.labels_rows();
    let is_full = |column: &&&Column| column.cells(parts.data).all(|cell| !cell.is_blank());
    let mut texts = others.iter().filter(is_text).filter(is_full);
    if rows > kinds + 1 {
        None
    } else if throws.heading != Heading::Throw && texts.clone().any(|column| differs_in_each_row(column)) {
        Some("a table of counts")
    } else if rows + 1 >= kinds && differs_in_each_row(throws) && texts.any(|column| column.index > throws.index) {
        Some("a table whose counts cannot be read")
    } else {
        None
    }
}

fn what_grid_resembles(columns: &[&Column], parts: &GridParts, sticks: Sticks) -> Option<&'static str> {
    let rows = parts.data.len();
    let kinds = possible(sticks).len();
    let numbers_in = |column: &Column| column.cells(parts.data).filter_map(GridCell::number).collect_vec();
    let all = columns.iter().flat_map(|column| numbers_in(column)).collect_vec();
    let first_column = numbers_in(columns[0]);
    let first_row = columns.iter().filter_map(|column| parts.data[0].cell(column.index).number()).collect_vec();
    let counts_up = |numbers: &[u64]| numbers.len() > 1 && numbers.iter().copied().eq(1..=numbers.len() as u64);
    let has_pattern = |numbers: Vec<u64>| {
        let takes_turns = numbers.iter().tuple_windows().all(|(a, _, c)| a == c);
        numbers.len() >= MIN_ROWS_FOR_PATTERN && (numbers.is_sorted() || takes_turns)
    };

    let steps_by_turn = |((game, turn), next): ((u64, u64), (u64, u64))| {
        next == (game, turn.saturating_add(1)) || next == (game.saturating_add(1), 1)
    };
    let games_and_turns =
        first_column.iter().copied().zip(columns.get(1).into_iter().flat_map(|each| numbers_in(each)));
    let is_full = all.len() == rows * columns.len();
    let numbers_turns = rows > 2 && is_full && games_and_turns.tuple_windows().all(steps_by_turn);

    if columns[0].heading == Heading::Throw {
        None
    } else if rows == 1 && columns.len() == kinds {
        Some("the count of each throw, which goes in --counts")
    } else if all.iter().unique().count() <= 2 {
        Some("the faces of single sticks, which must be 1 or 0 in as many columns as --sticks")
    } else if counts_up(&first_column) || rows >= kinds && first_column.iter().all_unique() {
        Some("a table, or rows that begin with their number")
    } else if rows > 2 && counts_up(&first_row) {
        Some("columns under their numbers")
    } else if numbers_turns || columns.iter().any(|column| has_pattern(numbers_in(column))) {
        Some("a log with the numbers of games or players")
    } else {
        None
    }
}
