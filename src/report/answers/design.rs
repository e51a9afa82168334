//! The variants that meet some wishes: a short list, and what to do with the best.

use itertools::Itertools;

use crate::chart::Look;
use crate::context::Context;
use crate::document::Document;
use crate::error::Result;
use crate::experiment::{Axis, DEFAULT_MAX_TURNS};
use crate::games::{Handicap, Rules, Variant, with_game};
use crate::policy::PolicyName;
use crate::report::readable::with_axes;
use crate::report::{self, FileContent};
use crate::stats::Unit;
use crate::study::design::{Brief, Candidate, Criterion, Meets, Stage, Wish};
use crate::tables::{self, Columns, Sheet};
use crate::text::{self, counted, grouped};

pub const TABLE: &str = "design.csv";
const MAX_LISTED: usize = 10;

pub struct DesignReport<'a> {
    pub brief: &'a Brief,
    /// The best first.
    pub candidates: &'a [Candidate],
}

impl DesignReport<'_> {
    pub fn printout(&self) -> Document {
        let mut out = Document::default();
        out.paragraph(format!("{}.", self.verdict()));
        for remark in [self.obstacle(), self.caveat_about_fairness()].into_iter().flatten() {
            out.paragraph(remark);
        }
        if let Some(best) = self.short_list().next() {
            out.blank_line();
            out.table(self.table());
            out.blank_line();
            out.paragraph(self.method());
            out.blank_line();
            out.line(format!("To study it: {}", self.command_to_study(best)));
            out.line(format!("To print it: puluc card{} --out card.html", best.cell.variant.flags()));
            out.line(format!("To play it:  puluc play{} --out play.html", best.cell.variant.flags()));
        }
        out
    }

    /// The table of every variant, and with a `look` their chart.
    pub fn documents(&self, look: Option<&Look>, context: &Context) -> Result<Vec<FileContent>> {
        let mut documents =
            vec![FileContent::new(TABLE, tables::answers::candidates(self.brief, self.candidates).into_csv())];
        if let Some(look) = look {
            documents.extend(report::draw(self.chart().as_slice(), look, context)?);
        }
        Ok(documents)
    }

    pub(super) fn short_list(&self) -> impl Iterator<Item = &Candidate> {
        let finalists = self.candidates.iter().filter(|candidate| candidate.stage == Stage::Final);
        finalists.filter(|candidate| candidate.unfinished == 0).take(MAX_LISTED)
    }

    fn count(&self, meets: Meets) -> usize {
        self.candidates.iter().filter(|candidate| candidate.meets(&self.brief.wishes) == meets).count()
    }

    /// The answer in a sentence or two, without the last full stop.
    pub(super) fn verdict(&self) -> String {
        let all = counted(self.candidates.len(), "variant");
        let wishes = if self.brief.wishes.len() == 1 { "the wish" } else { "every wish" };
        let Some(best) = self.short_list().next() else {
            return format!(
                "No variant meets {wishes}: in each, games went unfinished after {}",
                self.brief.space.limit_on_games()
            );
        };
        let name = self.name(best);
        match (self.count(Meets::Yes), self.count(Meets::Unsure)) {
            (0, 0) if self.candidates.len() == 1 => format!("The variant does not meet {wishes}"),
            (0, _) if self.candidates.len() == 1 => {
                format!("These games cannot tell whether the variant meets {wishes}")
            }
            (_, _) if self.candidates.len() == 1 => format!("The variant meets {wishes}"),
            (0, 0) => format!("None of the {all} meets {wishes}. The nearest: {name}"),
            (0, unsure) => {
                format!("None of the {all} is sure to meet {wishes}, but {unsure} may. The closest fit: {name}")
            }
            (1, _) => format!("Of the {all}, one clearly meets {wishes}: {name}"),
            (yes, _) => format!("Of the {all}, {} clearly meet {wishes}. The best fit: {name}", grouped(yes as u64)),
        }
    }

    /// Why the best candidate is no `yes`, if it is not.
    fn obstacle(&self) -> Option<String> {
        let wishes = &self.brief.wishes;
        let best = self.short_list().next()?;
        let meets = best.meets(wishes);
        let in_the_way = wishes.iter().filter(|wish| meets != Meets::Yes && best.meets_wish(wish) == meets);
        let tell = |wish: &Wish| format!("{wish}, where it has {}", write(best, wish.criterion));
        let told = in_the_way.map(tell).join("; and ");
        match meets {
            Meets::Yes => None,
            Meets::Unsure => Some(format!("In doubt is {told}. More --games, or a wider range, would settle it.")),
            Meets::No => {
                let is_met_by_none =
                    |wish: &&Wish| self.candidates.iter().all(|each| each.meets_wish(wish) == Meets::No);
                let reach = match wishes.iter().filter(is_met_by_none).join(" or ") {
                    none if none.is_empty() => "Variants that do better there miss another wish".to_owned(),
                    unmet => format!("No variant meets {unmet}"),
                };
                Some(format!("In the way is {told}. {reach}, so widen a range or search more rules."))
            }
        }
    }

    /// Over both seatings, whoever starts wins about half however lopsided the match is.
    pub(super) fn caveat_about_fairness(&self) -> Option<String> {
        let brief = self.brief;
        let caveat =
            "The players take turns to start, so 'first' does not show an even match: a wish about 'upset' does.";
        (brief.has_upsets() && brief.has_wish_about(Criterion::First) && !brief.has_wish_about(Criterion::Upset))
            .then(|| caveat.to_owned())
    }

    /// What sets a variant apart in the search: "9 spaces, rule 8, expert giving 2 pieces".
    pub(super) fn name(&self, candidate: &Candidate) -> String {
        let space = &self.brief.space;
        let of_rules = space.swept().into_iter().filter(|&axis| axis != space.handicap_axis()).collect_vec();
        let rules = space.labels(candidate.cell.number.index(), &of_rules);
        let handicap = space.uses_option_named(Handicap::KEY).then(|| self.handicap(candidate));
        let name = [rules].into_iter().chain(handicap).filter(|part| !part.is_empty()).join(", ");
        if name.is_empty() { candidate.cell.variant.to_string() } else { name }
    }

    fn handicap(&self, candidate: &Candidate) -> String {
        candidate.cell.variant.handicap().in_words(self.player_names()).unwrap_or_else(|| "no handicap".to_owned())
    }

    pub(super) fn player_names(&self) -> [String; 2] {
        if self.brief.has_equal_players() {
            ["player A", "player B"].map(str::to_owned)
        } else {
            self.brief.players().map(|player| player.in_words())
        }
    }

    /// The rules that all the variants share, and their players.
    pub(super) fn conditions(&self) -> String {
        let space = &self.brief.space;
        let varied: Vec<Axis> = space.swept().into_iter().chain([space.handicap_axis()]).collect();
        let [one, other] = self.brief.players().map(|player| player.in_words());
        let players =
            if self.brief.has_equal_players() { format!("{one} players") } else { format!("{one} against {other}") };
        let seatings = if self.brief.has_upsets() { ", taking turns to go first" } else { "" };
        format!("{}; {players}{seatings}", space.rules(0, &varied))
    }

    /// What a figure is, for the heading of a column or the label of an axis.
    pub(super) fn label(&self, criterion: Criterion) -> String {
        match criterion {
            Criterion::Minutes => "mean minutes".to_owned(),
            Criterion::LongGame => "minutes of a long game".to_owned(),
            Criterion::Turns => "mean turns".to_owned(),
            Criterion::First if self.brief.has_upsets() => "whoever starts wins".to_owned(),
            Criterion::First => "first player wins".to_owned(),
            Criterion::Upset => format!("{} wins", self.player_names()[1]),
            Criterion::Choice => "throws that offer a choice".to_owned(),
            Criterion::Drama(measure) if measure.unit() == Unit::Points => {
                format!("{}, in points", measure.title.to_lowercase())
            }
            Criterion::Drama(measure) => measure.title.to_lowercase(),
        }
    }

    fn table(&self) -> Sheet<'_> {
        let brief = self.brief;
        let meets = Columns::<&Candidate>::new().column("meets", |row| row.meets(&brief.wishes).to_string());
        let mut columns = with_axes(meets, &brief.space, brief.space.swept(), |row| row.cell.number.index());
        for criterion in brief.criteria() {
            if criterion == Criterion::LongGame && !brief.has_wish_about(criterion) {
                let minutes = move |row: &&Candidate| Some(Unit::Plain.write(row.figure(criterion)?.value, 1));
                columns = columns.column("long game", minutes);
            } else if criterion != Criterion::Turns || brief.has_wish_about(criterion) {
                columns = columns.column(&self.label(criterion), move |row| write(row, criterion));
            }
        }
        columns.sheet(self.short_list())
    }

    pub(super) fn assumption(&self) -> String {
        let seconds = text::with_noun(&self.brief.pace.seconds.to_string(), "seconds");
        let is_summed = |variant: Variant| with_game!(&variant, |game| game.throws_per_cast()) > 1;
        let of_sums = if self.brief.space.variants().any(is_summed) { " (twice that for a summed pair)" } else { "" };
        format!("Minutes assume {seconds} a throw{of_sums}")
    }

    fn method(&self) -> String {
        let space = &self.brief.space;
        let mut sentences = vec![
            format!("{}.", self.conditions()),
            format!(
                "{}, which --seconds changes. Nine games in ten take no longer than a long game.",
                self.assumption()
            ),
            format!(
                "Figures are from {} a seating that the search did not use (seed {}), with 95% intervals in brackets.",
                counted(space.games, "game"),
                space.seed
            ),
        ];
        if space.len(space.handicap_axis()) > 1 {
            sentences.push(format!("A handicap above 0 is given by {}.", self.player_names()[0]));
        }
        sentences.extend(space.drama_judge().map(|judge| judge.explanation().to_owned()));
        let unfinished = self.candidates.iter().filter(|candidate| candidate.unfinished > 0).count();
        if unfinished > 0 {
            sentences.push(format!("Games that went unfinished rule out {}.", counted(unfinished, "variant")));
        }
        if self.short_list().count() < self.candidates.len() {
            sentences.push(format!("{TABLE} has every variant."));
        }
        sentences.join(" ")
    }

    /// The run that plays the very games behind a finalist's figures.
    fn command_to_study(&self, candidate: &Candidate) -> String {
        let space = &self.brief.space;
        let variant = &candidate.cell.variant;
        let rules = match variant.handicap().0.abs() {
            0 => variant.flags(),
            size => variant.without_opening().flags() + &text::flag(Handicap::KEY, &format!("-{size},{size}")),
        };
        // A name from an experiment file means nothing to another command.
        let spell = |player: &&PolicyName| {
            if space.named_players.contains(player) { player.definition() } else { player.to_string() }
        };
        let players = self.brief.players().iter().map(spell).dedup().join(",");
        let drama = if space.extras.drama { " --drama" } else { "" };
        let limit = if space.max_turns == DEFAULT_MAX_TURNS {
            String::new()
        } else {
            text::flag("max_turns", &space.max_turns.to_string())
        };
        format!(
            "puluc run{rules} --policies {players} --games {} --seed {}{limit} --detail{drama}",
            space.games, space.seed
        )
    }
}

/// A figure with its interval. With fewer decimals an end could look as if it met a wish that it misses, and more would
/// say nothing about a game at a table.
fn write(candidate: &Candidate, criterion: Criterion) -> String {
    let Some(figure) = candidate.figure(criterion) else { return "no figure".to_owned() };
    let unit = criterion.unit();
    let decimals = if unit == Unit::Plain { 2 } else { 1 };
    let value = unit.write_figure(figure.value, decimals);
    match figure.interval.map(|ends| ends.map(|end| unit.write_computed(end, decimals))) {
        Some([low, high]) => format!("{value} ({low} to {high})"),
        None => value,
    }
}
