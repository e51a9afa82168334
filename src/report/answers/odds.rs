//! The odds of the throws, beside simulated or real ones.

use itertools::Itertools;

use crate::chance::{Seed, Sticks, Weights};
use crate::chart::Look;
use crate::context::Context;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::gallery::{self, Counted};
use crate::games::puluc::{Puluc, ThrowWith};
use crate::games::{GameKind, Variant};
use crate::order::Order;
use crate::report::{self, FileContent};
use crate::stats::{Estimate, Unit, p_text};
use crate::study::{Agreement, GameFigures, Odds, OddsRow, OneStick, SticksTest};
use crate::tables::{self, Columns, Sheet};
use crate::text::{self, counted, grouped};

pub const TABLE: &str = "odds.csv";

/// Tables of throws, and what there is to say about them.
pub struct OddsReport {
    variant: Variant,
    pub tables: Vec<Odds>,
    source: Counted,
    pub sentences: Vec<String>,
    each_stick: Vec<OneStick>,
    /// How many throws there were, for the foot of a chart.
    sample: String,
}

impl OddsReport {
    pub fn of_simulation(variant: &Variant, tables: Vec<Odds>, trials: u64, seed: Seed) -> Self {
        Self {
            variant: variant.clone(),
            sentences: tables.iter().map(verdict_on_simulation).collect(),
            tables,
            source: Counted::Simulated,
            each_stick: Vec::new(),
            sample: format!("{}, seed {seed}.", counted(trials, "throw")),
        }
    }

    pub fn of_real_throws(variant: &Variant, test: SticksTest, context: &Context) -> Result<Self> {
        if let Some(other) = &test.likelier_order {
            return Err(doubt_about_order(variant, &test.odds, other));
        }
        let sentences = findings_on_sticks(variant, &test, context)?;
        Ok(Self { each_stick: test.each_stick, ..Self::of_observed(variant, test.odds, sentences) })
    }

    /// The counts of a real die, or of whatever else `throw_with` stands for.
    pub fn of_real_die(variant: &Variant, odds: Odds, context: &Context) -> Result<Self> {
        let fit = odds.fit();
        let throws = counted(odds.total(), if variant.kind() == GameKind::Buffa { "roll" } else { "throw" });
        let mut sentences = Vec::new();
        if fit.rejects() {
            sentences.push(format!("These {throws} do not fit those odds ({fit})."));
            if variant.kind() == GameKind::Buffa {
                sentences.push(effect_on_buffa(&odds));
            } else if let Some(counted_odds) = counted_odds(&odds) {
                sentences.extend(about_counted_odds(variant, counted_odds, context)?);
            }
        } else {
            sentences.push(format!("These {throws} are consistent with those odds ({fit}). The intervals show how uneven they could still be."));
        }
        Ok(Self::of_observed(variant, odds, sentences))
    }

    fn of_observed(variant: &Variant, odds: Odds, sentences: Vec<String>) -> Self {
        Self {
            variant: variant.clone(),
            sample: format!("{}.", counted(odds.total(), "real throw")),
            tables: vec![odds],
            source: Counted::Observed,
            each_stick: Vec::new(),
            sentences,
        }
    }

    pub fn printout(&self) -> Document {
        let mut out = Document::default();
        out.line(rules_of_chance(&self.variant));
        out.blank_line();
        for odds in &self.tables {
            out.table(self.readable(odds));
            out.blank_line();
        }
        if !self.each_stick.is_empty() {
            out.table(self.table_of_sticks());
            out.blank_line();
        }
        for sentence in &self.sentences {
            out.paragraph(sentence);
        }
        out
    }

    fn readable<'a>(&self, odds: &'a Odds) -> Sheet<'a> {
        Columns::<&OddsRow>::new()
            .column(odds.subject.noun(), |row| row.value.to_string())
            .column("exact odds", |row| row.odds.to_string())
            .column("expected", |row| Unit::Percent.write_figure(row.odds.to_f64(), 3))
            .column("times", |row| grouped(row.times))
            .column(&format!("{} share (95%)", self.source), |row| {
                row.share().map(|share| share.text(Unit::Percent, ""))
            })
            .column("z", |row| row.z().map(|z| Unit::Plain.write(z, 2)))
            .sheet(&odds.rows)
    }

    fn table_of_sticks(&self) -> Sheet<'_> {
        Columns::<(usize, &OneStick)>::new()
            .column("stick", |(place, _)| (place + 1).to_string())
            .column("times face up", |(_, stick)| grouped(stick.times_up))
            .column("fitted face_up (95%)", |(_, stick)| stick.face_up.text(Unit::Plain, ""))
            .column("test (adjusted)", |(_, stick)| p_text(stick.p))
            .sheet(self.each_stick.iter().enumerate())
    }

    pub fn documents(&self, look: &Look, context: &Context) -> Result<Vec<FileContent>> {
        let chart = |odds: &Odds| {
            let footer = format!("{} Test of fit: {}.", self.sample, odds.fit());
            gallery::of_odds(&self.variant, odds, self.source, footer)
        };
        let mut documents = report::draw(&self.tables.iter().map(chart).collect_vec(), look, context)?;
        // The table has the name of the first chart's numbers, and holds them among its own.
        documents.retain(|document| document.path != TABLE);
        documents.push(FileContent::new(TABLE, tables::answers::odds(&self.tables).into_csv()));
        Ok(documents)
    }
}

fn rules_of_chance(variant: &Variant) -> String {
    variant.describe(|option| {
        let spec = &variant.kind().specs()[option];
        spec.changes_odds && (spec.is_always_listed || variant.is_notable(option))
    })
}

fn verdict_on_simulation(odds: &Odds) -> String {
    let fit = odds.fit();
    let thrown = format!("The {} simulated {}", grouped(odds.total()), odds.subject.plural());
    if fit.rejects() {
        format!(
            "{thrown} do not fit the exact odds ({fit}); true odds fail this test for one seed in 20, so try another."
        )
    } else {
        format!("{thrown} agree with the exact odds ({fit}).")
    }
}

fn findings_on_sticks(variant: &Variant, test: &SticksTest, context: &Context) -> Result<Vec<String>> {
    let mut sentences = vec![text::capital(&verdict_on_sticks(test))];
    sentences.extend(advice_on_more_throws(test));
    sentences.push(format!(
        "The fitted face_up, each stick's chance to land face up, is {}.",
        test.face_up.text(Unit::Plain, "")
    ));
    if test.each_stick.iter().any(OneStick::is_rejected) {
        // Sticks that lean opposite ways can pass together, so this comes first.
        sentences[0] = format!("Taken together, {}", verdict_on_sticks(test));
        sentences.insert(0, verdict_on_each_stick(test));
    } else if !test.each_stick.is_empty() {
        sentences.push(verdict_on_each_stick(test));
    }
    if test.single_chance.rejects() {
        sentences.push(format!(
            "No single chance explains these throws ({}): the sticks may differ from each other, or fall together.",
            test.single_chance
        ));
    }
    let are_unlike = test.single_chance.rejects() || test.each_stick.iter().any(OneStick::is_rejected);
    let fitted = test.nearest_setting();
    if are_unlike && let Some(counted_odds) = counted_odds(&test.odds) {
        sentences.extend(about_counted_odds(variant, counted_odds, context)?);
    } else if test.fit.rejects() {
        let biased = variant.clone().with("face_up", &fitted.to_string())?;
        sentences.push(effect_on_puluc("sticks of the fitted chance", &biased, variant, context)?);
    }

    let fair = Sticks::STANDARD.face_up;
    let run = format!("puluc run{}", variant.clone().with("face_up", &fair.to_string())?.flags());
    if fitted != fair {
        let sticks = if are_unlike { "like sticks of the fitted chance" } else { "such sticks" };
        sentences.push(format!("To compare {sticks} with fair ones: {run} --face-up {fair},{fitted}"));
    } else if !are_unlike {
        sentences.push(format!("To play with such sticks, which are fair: {run}"));
    }
    Ok(sentences)
}

fn effect_on_puluc(thrown: &str, biased: &Variant, tested: &Variant, context: &Context) -> Result<String> {
    let (Some(biased), Some(tested)) = (GameFigures::of(biased, context)?, GameFigures::of(tested, context)?) else {
        return Ok(format!(
            "What {thrown} do to the game cannot be told, since some games between experts do not end."
        ));
    };
    let are_apart = |one: Estimate, other: Estimate| {
        let ([low, high], [other_low, other_high]) = (one.ends_with_margin(), other.ends_with_margin());
        high < other_low || other_high < low
    };
    let [turns, usual_turns] = [&biased, &tested].map(|figures| Unit::Plain.write(figures.turns.value, 0));
    let [wins, usual_wins] =
        [&biased, &tested].map(|figures| Unit::Percent.write_figure(figures.first_win_rate.value, 0));
    let length = match are_apart(biased.turns, tested.turns) && turns != usual_turns {
        true => format!("about {turns} turns in place of {usual_turns}"),
        false => format!("about as long as before, {turns} turns"),
    };
    let edge = match are_apart(biased.first_win_rate, tested.first_win_rate) {
        true => format!("about {wins} in place of {usual_wins}"),
        false => format!("about as often as before, {wins}"),
    };
    Ok(format!(
        "If both players throw with {thrown}, a game between experts lasts {length}, and the first player wins {edge}."
    ))
}

/// Buffa cannot be played with uneven dice, so this is arithmetic.
fn effect_on_buffa(odds: &Odds) -> String {
    let mean = |share: fn(&OddsRow) -> f64| odds.rows.iter().map(|row| f64::from(row.value) * share(row)).sum::<f64>();
    let (counted, fair) = (mean(|row| row.times as f64) / odds.total() as f64, mean(|row| row.odds.to_f64()));
    let change = Unit::Percent.write_figure((fair / counted - 1.0).abs(), 0);
    format!(
        "As counted, a die moves {counted:.2} points in place of {fair:.2}, so bringing the pieces round takes about \
         {change} {} turns. If only one player throws these dice, that is the size of the {}.",
        if counted > fair { "fewer" } else { "more" },
        if counted > fair { "advantage in a race" } else { "handicap in a race" }
    )
}

/// The odds as they were counted, unless one throw came nearly every time.
fn counted_odds(odds: &Odds) -> Option<ThrowWith> {
    let times = |throw| odds.rows.iter().find(|row| row.value == throw).map_or(0, |row| row.times);
    let counts = (1..=odds.rows.last()?.value).map(times).collect_vec();
    Weights::like_counts(&counts).ok().map(ThrowWith::Odds)
}

/// What those odds do to the game, and the command that plays with them.
fn about_counted_odds(variant: &Variant, counted_odds: ThrowWith, context: &Context) -> Result<[String; 2]> {
    let biased = variant.clone().with("throw_with", &counted_odds.to_string())?.tidied();
    let offer = format!(
        "To play with the odds as counted, sampling error and all, beside those tested: puluc run{} --throw-with {},{counted_odds}",
        variant.clone().with("throw_with", "sticks")?.flags(),
        variant.game::<Puluc>().options.throw_with
    );
    Ok([effect_on_puluc("the odds as counted", &biased, variant, context)?, offer])
}

/// A sentence that begins in lower case.
fn verdict_on_sticks(test: &SticksTest) -> String {
    let fit = test.fit;
    let throws = counted(test.odds.total(), "throw");
    let tested = test.sticks.face_up;
    let sticks =
        if tested == Sticks::STANDARD.face_up { "fair sticks".to_owned() } else { format!("sticks at {tested}") };
    match test.agreement {
        Agreement::Rejected => format!("these {throws} do not fit {sticks} ({fit})."),
        Agreement::Doubtful => {
            format!("these {throws} pass the test against {sticks} ({fit}), but the fitted chance leaves {tested} out.")
        }
        Agreement::TooFewThrows => {
            format!("the sample of {throws} is too small to tell: it fits {sticks} ({fit}), but uneven ones too.")
        }
        Agreement::Agrees if test.single_chance.rejects() => {
            format!("these {throws} pass the test against {sticks} ({fit}), but fail a sharper one.")
        }
        Agreement::Agrees => format!("these {throws} agree with {sticks} ({fit})."),
    }
}

fn advice_on_more_throws(test: &SticksTest) -> Option<String> {
    let more = grouped(test.more_throws?);
    Some(if test.agreement == Agreement::Doubtful {
        format!("If the fitted chance is the true one, about {more} more throws would probably show it.")
    } else {
        format!("About {more} more throws would narrow the chance to within 0.05 either way, which is enough to tell.")
    })
}

fn verdict_on_each_stick(test: &SticksTest) -> String {
    let tested = test.sticks.face_up;
    let allowance = format!("allowing for {} tests", test.each_stick.len());
    let rejected = (1..).zip(&test.each_stick).filter(|(_, stick)| stick.is_rejected());
    let described = rejected.map(|(number, stick): (u8, _)| {
        format!("stick {number} (fitted {}, {})", stick.face_up.rounded(Unit::Plain), p_text(stick.p))
    });
    match &described.collect_vec()[..] {
        [] => format!("No single stick is shown to differ from a chance of {tested}, {allowance}."),
        [one] => format!("{} does not fit a chance of {tested}, {allowance}.", text::capital(one)),
        several => format!("{} do not fit a chance of {tested}, {allowance}.", text::capital(&text::list(several))),
    }
}

/// Bare counts get no verdict where their order would decide it.
fn doubt_about_order(variant: &Variant, given: &Odds, other: &Odds) -> Error {
    let none_up = other.rows.last().map_or(0, |row| row.value);
    let command = |odds: &Odds| {
        let labelled = odds.rows.iter().map(|row| (if row.value == none_up { 0 } else { row.value }, row.times));
        let labelled = labelled.in_order().iter().map(|(throw, times)| format!("{throw}={times}")).join(",");
        format!("puluc odds{} --counts {labelled}", variant.flags())
    };
    Error::invalid(
        format!(
            "these counts fit far better if the first is for no stick up, which counts {none_up} and is expected last"
        ),
        format!(
            "Label each count with the sticks that lay face up.\n  If no stick up came first: {}\n  If it came last: {}",
            command(other),
            command(given)
        ),
    )
}
