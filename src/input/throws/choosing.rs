//! The choice of the only layout that accounts for all of a file.

use std::cmp::Reverse;

use itertools::Itertools;

use super::column::{Column, ColumnContent};
use super::layout::{NO_COUNTS, ThrowLayout};
use super::parts::GridParts;
use super::reading::Reading;
use super::words::{self, Heading};
use super::{ReadingFlags, doubts};
use crate::chance::Sticks;
use crate::input::refusal::Refusal;
use crate::text;

/// Among more columns of numbers than this, the throws and counts are not sought without a heading.
const MAX_UNNAMED_COLUMNS: usize = 12;

/// Reads the data in every layout that it might have. All that survive must give the same counts.
pub fn only_reading<'a>(parts: &'a GridParts, sticks: Sticks, choices: &ReadingFlags) -> Result<Reading<'a>, Refusal> {
    let is_chosen = !choices.columns.is_empty();
    let layouts = if is_chosen { chosen(parts, sticks, choices)? } else { possible(parts, sticks) };
    let attempt = |layout: ThrowLayout<'a>| {
        let objection = doubts::objection(&layout, parts, sticks, is_chosen);
        match (Reading::of(layout, parts, sticks), objection) {
            (Ok(reading), None) => Ok(reading),
            (Err(refusal), Some(objection)) if refusal.line <= objection.line => Err(refusal),
            (_, Some(refusal)) | (Err(refusal), None) => Err(refusal),
        }
    };
    let (mut readings, refusals): (Vec<Reading>, Vec<Refusal>) = layouts.into_iter().map(attempt).partition_result();

    let first_row = &parts.data[0];
    if readings.is_empty() {
        // The layout that got furthest is most likely the one that was meant.
        let furthest = refusals.into_iter().min_by_key(|refusal| Reverse(refusal.line));
        let unknown = || first_row.refuse("no column can be told to hold the throws", doubts::NAME_THE_COLUMN);
        return Err(furthest.unwrap_or_else(unknown));
    }
    let suspicion = |reading: &Reading| doubts::suspicion(&reading.layout, parts, sticks, is_chosen);
    let first = readings.remove(readings.iter().position(|reading| suspicion(reading).is_none()).unwrap_or(0));
    if let Some(suspicion) = suspicion(&first) {
        return Err(suspicion);
    }
    let Some(other) = readings.iter().find(|other| other.faces != first.faces) else { return Ok(first) };
    let [one, two] = [&first, other]
        .map(|reading| format!("{} ({})", reading.layout.describe(), text::counted(reading.throws, "throw")));
    Err(first_row.refuse(
        format!("the file can be read in two ways: as {one}, or as {two}"),
        format!(
            "for the first give {}; for the second, {}",
            first.layout.how_to_choose(),
            other.layout.how_to_choose()
        ),
    ))
}

fn headed<'a>(parts: &'a GridParts, heading: Heading) -> Vec<&'a Column> {
    parts.columns.iter().filter(|column| column.heading == heading).collect()
}

fn tables<'a>(throws: &[&'a Column], counts: &[&'a Column]) -> Vec<ThrowLayout<'a>> {
    let pairs = throws.iter().take(MAX_UNNAMED_COLUMNS).cartesian_product(counts.iter().take(MAX_UNNAMED_COLUMNS));
    let pairs = pairs.filter(|(throws, counts)| throws.index != counts.index);
    pairs.map(|(throws, counts)| ThrowLayout::Table { throws, counts }).collect()
}

/// The layouts that are left once the user has named the columns of throws.
fn chosen<'a>(parts: &'a GridParts, sticks: Sticks, choices: &ReadingFlags) -> Result<Vec<ThrowLayout<'a>>, Refusal> {
    let first_row = &parts.data[0];
    let find = |wanted: &String| Column::find(&parts.columns, wanted, first_row.line);
    let columns: Vec<&Column> = choices.columns.iter().map(find).try_collect()?;
    let has_no_counts = choices.count_column.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(NO_COUNTS));
    let count_column = choices.count_column.as_ref().filter(|_| !has_no_counts).map(find).transpose()?;
    if !columns.iter().chain(&count_column).map(|column| column.index).all_unique() {
        return Err(first_row.refuse("the same column is named twice", "name each column once"));
    }
    let throws = match (&columns[..], count_column) {
        (&[throws], Some(counts)) => return Ok(vec![ThrowLayout::Table { throws, counts }]),
        (_, Some(_)) => return Err(first_row.refuse("counts go with one column of throws", "give --column once")),
        _ if columns.iter().all(|column| holds_faces(column, parts)) && columns.len() > 1 => {
            return Ok(vec![ThrowLayout::EachStick(columns)]);
        }
        (&[throws], None) if throws.heading != Heading::Stick => throws,
        ([_], None) => return Ok(vec![ThrowLayout::EachStick(columns)]),
        _ => return Ok(vec![ThrowLayout::Grid(columns)]),
    };

    if has_no_counts {
        return Ok(vec![ThrowLayout::List(throws)]);
    }
    // Naming the throws of a table must not turn it into a list of five throws.
    let others = parts.columns.iter().filter(|column| column.index != throws.index);
    let mut counts = others.clone().filter(|column| column.heading == Heading::Count).collect_vec();
    if counts.is_empty() && throws.cells(parts.data).map(|cell| cell.throw(sticks)).all_unique() {
        counts.extend(others.filter(|column| column.content == ColumnContent::Values && !column.labels_rows()));
    }
    let mut layouts = tables(&[throws], &counts);
    if counts.iter().all(|column| column.may_be_more_throws(parts.data, sticks)) {
        layouts.push(ThrowLayout::List(throws));
    }
    Ok(layouts)
}

/// The layouts that the headings allow. The likelier come first.
fn possible<'a>(parts: &'a GridParts, sticks: Sticks) -> Vec<ThrowLayout<'a>> {
    if let [only] = &parts.columns[..] {
        return vec![ThrowLayout::List(only)];
    }
    // "game 1, game 2" head throws, though "game" alone would head a label.
    let labels = headed(parts, Heading::Label);
    let is_series = labels.len() > 1 && labels.iter().map(|column| words::of(&column.name)).all_equal();
    let holds_values = |column: &&Column| column.may_hold_values() || is_series && column.heading == Heading::Label;
    let values = parts.columns.iter().filter(holds_values).collect_vec();
    let named_counts = headed(parts, Heading::Count);
    let mut throws = headed(parts, Heading::Throw);
    // A column headed "throw" that runs 1, 2, 3 may number the throws and not hold them.
    let may_be_serial = |column: &&Column| column.content == ColumnContent::Consecutive && named_counts.is_empty();
    if throws.iter().all(may_be_serial) {
        let is_unnamed = |column: &&Column| matches!(column.heading, Heading::Unknown | Heading::Absent);
        throws.extend(values.iter().copied().filter(is_unnamed));
    }
    if throws.is_empty() {
        throws.extend(values.iter().filter(|column| column.heading == Heading::MaybeCount));
    }
    if throws.is_empty() && !named_counts.is_empty() {
        throws.extend(parts.columns.iter().filter(|column| column.heading != Heading::Count));
    }
    if !named_counts.is_empty() {
        return tables(&throws, &named_counts);
    }

    let mut layouts = Vec::new();
    let mut faces = headed(parts, Heading::Stick);
    if faces.len() < 2 {
        let is_stick = |column: &&Column| !column.labels_rows() && holds_faces(column, parts);
        faces = parts.columns.iter().filter(is_stick).filter(|column| column.heading != Heading::Throw).collect();
    }
    if faces.len() >= 2 {
        layouts.push(ThrowLayout::EachStick(faces));
    }
    if is_grid(&values, parts) {
        layouts.push(ThrowLayout::Grid(without_row_numbers(&values, parts, sticks)));
    }
    if let [first_row, _] = parts.data {
        let across = values.iter().filter_map(|column| first_row.cell(column.index).throw(sticks)).unique();
        if across.count() >= super::possible(sticks).len() {
            layouts.push(ThrowLayout::TableAcross(values.clone()));
        }
    }
    let is_named = throws.iter().all(|column| column.heading == Heading::Throw);
    if values.len() <= MAX_UNNAMED_COLUMNS || is_named {
        let may_count = |column: &&Column| column.may_hold_values() || column.content == ColumnContent::Shares;
        layouts.extend(tables(&throws, &parts.columns.iter().filter(may_count).collect_vec()));
        layouts.extend(throws.into_iter().take(MAX_UNNAMED_COLUMNS).map(ThrowLayout::List));
    }
    layouts
}

/// Whether most of its cells are the face of one stick.
fn holds_faces(column: &Column, parts: &GridParts) -> bool {
    4 * column.cells(parts.data).filter_map(|cell| cell.face_up()).count() >= 3 * parts.data.len()
}

/// Columns are all of one kind only if their headings are alike, as in "game 1, game 2", or absent.
fn is_grid(columns: &[&Column], parts: &GridParts) -> bool {
    let alike = |columns: &[&Column]| columns.iter().map(|column| words::of(&column.name)).all_equal();
    let is_numbered = columns.first().is_some_and(|first| first.content == ColumnContent::Consecutive);
    let rest = &columns[usize::from(is_numbered)..];
    let Some(first) = rest.first() else { return false };
    // Two bare columns are far more often a table, or a player and a throw.
    let min_columns = if parts.has_header() && first.heading == Heading::Throw { 2 } else { 3 };
    rest.len() >= min_columns && alike(rest) && first.heading != Heading::Stick
}

/// A first column that counts up past the highest throw numbers the rows.
fn without_row_numbers<'a>(columns: &[&'a Column], parts: &GridParts, sticks: Sticks) -> Vec<&'a Column> {
    let first = columns[0];
    let is_headed_apart = words::of(&first.name) != words::of(&columns[1].name);
    let numbers_rows = first.content == ColumnContent::Consecutive
        && (is_headed_apart || first.cells(parts.data).any(|cell| cell.throw(sticks).is_none()));
    columns[usize::from(numbers_rows)..].to_vec()
}
