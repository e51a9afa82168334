//! Real throws of sticks or dice, from a list of counts or a file.
//!
//! One rule holds throughout: nothing that could be data is passed over unless the user has said so, by a heading, a
//! `#` or a flag, or unless it follows from what is counted. `text` or `workbook` makes a `sheet` of cells, `table` sets
//! its titles, header and summaries apart, `layout` gives each column its part, and `counting` reads the cells.

mod cell;
mod counting;
mod counts;
mod layout;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod words;
mod workbook;

use std::path::Path;

use self::layout::Layout;
use self::sheet::Sheet;
use self::table::Table;
use crate::chance::{Faces, Sticks};
use crate::error::{Error, Result};
use crate::games::puluc::Puluc;
use crate::games::{GameKind, Rules, Variant, with_game};

const MAX_TEXT_BYTES: u64 = 5_000_000;
const MAX_TIMES: u64 = 1_000_000_000_000;

/// What was thrown.
#[derive(Clone, Debug)]
pub struct Thrower {
    /// There are none if it was a die.
    pub sticks: Option<Sticks>,
    /// What one throw of the sticks or one die can show, in rising order.
    values: Vec<u8>,
    /// The dice that are thrown together, or 1.
    together: usize,
}

impl Thrower {
    pub fn of(variant: &Variant) -> Self {
        let puluc = (variant.kind() == GameKind::Puluc).then(|| variant.game::<Puluc>());
        with_game!(variant, |game| Self {
            sticks: puluc.filter(|puluc| puluc.die.is_none()).map(|puluc| puluc.sticks()),
            values: game.face_odds().into_iter().map(|(value, _)| value).collect(),
            together: game.numbers_a_throw(),
        })
    }

    fn highest(&self) -> u8 {
        self.values.last().copied().unwrap_or_default()
    }

    /// The start of a sentence that says what it can show.
    fn shows(&self) -> String {
        let values = crate::text::list(&self.values);
        match self.sticks {
            Some(_) => format!("these sticks throw {values} (see --sticks, --counting and --throw-with)"),
            None => format!("this die shows {values}"),
        }
    }
}

/// What becomes of the hidden rows and columns of a workbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Hidden {
    Count,
    Skip,
}

/// What the user says about a file that could be read in several ways.
#[derive(Clone, Debug, Default)]
pub struct ReadingFlags {
    pub sheet: Option<String>,
    /// The columns that hold throws, each by heading, letter or number, or `all`.
    pub columns: Vec<String>,
    /// The column that holds their counts, or `none`.
    pub count_column: Option<String>,
    pub hidden: Option<Hidden>,
}

/// Real throws.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    pub faces: Faces,
    /// How often each stick lay face up, if the record tells the sticks apart. Otherwise it is empty.
    pub times_up: Vec<u64>,
    /// Whether the counts came without their throws, and were taken to be in rising order.
    pub order_is_assumed: bool,
    /// Whatever was passed over, or read in a way that the user should know of.
    pub notes: Vec<String>,
}

impl Observed {
    pub fn from_file(thrower: &Thrower, path: &Path, flags: &ReadingFlags) -> Result<Self> {
        let sheet = if workbook::is_workbook(path) {
            workbook::read(path, flags)?
        } else if flags.sheet.is_some() {
            let cause = format!("{} is a text file, and has no sheets", path.display());
            return Err(Error::invalid(cause, "leave out --sheet"));
        } else {
            text::split(&crate::text::read_file(path, MAX_TEXT_BYTES)?, path)?
        };
        Self::from_sheet(thrower, &sheet, path, flags)
    }

    fn from_sheet(thrower: &Thrower, sheet: &Sheet, path: &Path, flags: &ReadingFlags) -> Result<Self> {
        let no_throws = || {
            let fix = "give one throw a line, or a throw and its count on each line";
            Error::invalid(format!("{} holds no throws", path.display()), fix)
        };
        let table = Table::of(sheet, thrower)?.ok_or_else(no_throws)?;
        let layout = Layout::of(&table, flags)?;
        let mut observed = counting::count(&table, &layout)?;
        if observed.faces == Faces::default() {
            return Err(no_throws());
        }
        observed.notes = [sheet.notes(), table.notes(), layout.notes(&table), observed.notes].concat();
        Ok(observed)
    }
}
