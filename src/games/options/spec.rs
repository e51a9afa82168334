//! One option as users meet it: its name, its values, and how they are read and written.

use itertools::Itertools;

use super::{Domain, Value, Wording};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::text::{self, Quantity, Thousandths};

/// One option.
#[derive(Debug)]
pub struct Spec {
    /// Its column and file key.
    pub name: &'static str,
    /// What it is called in a title.
    pub title: &'static str,
    /// What it means: a line of help, and an axis label.
    pub help: &'static str,
    pub domain: Domain,
    pub default: Value,
    /// Whether it has a column and a file key even in runs that leave it at its default.
    pub is_always_listed: bool,
    /// Whether the odds of a single throw depend on it.
    pub changes_odds: bool,
    /// Whether it says only where play begins, and is no rule.
    pub is_of_the_opening: bool,
    /// The option that makes this one meaningless, unless it is at its default.
    pub replaced_by: Option<&'static str>,
}

impl Spec {
    /// An option that still lacks its name and its default, which `declare_options!` takes from the field.
    pub fn new(title: &'static str, help: &'static str, domain: Domain) -> Self {
        Self {
            name: "",
            title,
            help,
            domain,
            default: Value::Number(0),
            is_always_listed: true,
            changes_odds: false,
            is_of_the_opening: false,
            replaced_by: None,
        }
    }

    pub fn of_field(self, name: &'static str, default: Value) -> Self {
        Self { name, default, ..self }
    }

    /// Marks an option that most runs do without, and that would only widen their tables.
    pub fn listed_if_used(self) -> Self {
        Self { is_always_listed: false, ..self }
    }

    /// Marks an option of the sticks or dice, which `puluc odds` takes too.
    pub fn changing_odds(self) -> Self {
        Self { changes_odds: true, ..self }
    }

    pub fn of_the_opening(self) -> Self {
        Self { is_of_the_opening: true, ..self }
    }

    pub fn replaced_by(self, option: &'static str) -> Self {
        Self { replaced_by: Some(option), ..self }
    }

    pub fn is_numeric(&self) -> bool {
        !matches!(self.domain, Domain::Words(_) | Domain::Text { .. })
    }

    fn is_chance(&self) -> bool {
        matches!(self.domain, Domain::Chance { .. })
    }

    /// The value as flags, files and columns spell it.
    pub fn write(&self, value: &Value) -> String {
        match (&self.domain, value) {
            (_, Value::Text(text)) => text.to_string(),
            (Domain::Chance { .. }, &Value::Number(number)) => Thousandths(number as u16).to_string(),
            (Domain::Words(choices), &Value::Number(place)) => choices[place as usize].name.to_owned(),
            (_, Value::Number(number)) => number.to_string(),
        }
    }

    /// Where the value of a numeric option falls on an axis.
    pub fn number(&self, value: &Value) -> f64 {
        if self.is_chance() { Thousandths(value.number() as u16).to_f64() } else { value.number().into() }
    }

    /// The value in words: "9 spaces", "rule 8.1".
    pub fn label(&self, value: &Value) -> String {
        self.wording(value).label
    }

    /// One of the things that the option counts, if it is a count: "space".
    pub fn thing_counted(&self) -> Option<&'static str> {
        if let Domain::Count { one, .. } = self.domain { Some(one) } else { None }
    }

    /// The rule that the value stands for, as a sentence.
    pub fn meaning(&self, value: &Value) -> String {
        self.wording(value).meaning
    }

    fn wording(&self, value: &Value) -> Wording {
        let written = self.write(value);
        let label = match &self.domain {
            Domain::Count { one, .. } if value.number() == 1 => format!("1 {one}"),
            Domain::Count { many, .. } => format!("{written} {many}"),
            Domain::Chance { .. } => format!("sticks at {written}"),
            Domain::Number { wording, .. } => return wording(value.number()),
            Domain::Words(choices) => return choices[value.number() as usize].wording.clone(),
            Domain::Text { wording, .. } => return wording(value),
        };
        Wording { label, meaning: format!("{}: {written}.", text::capital(self.help)) }
    }

    /// The values allowed, for help and errors.
    pub fn allowed(&self) -> String {
        match &self.domain {
            Domain::Count { range, .. } | Domain::Number { range, .. } | Domain::Chance { range } => {
                let [lowest, highest] = [range.start(), range.end()].map(|&end| self.write(&Value::Number(end)));
                format!("{lowest} to {highest}")
            }
            Domain::Words(choices) => choices.iter().map(|choice| choice.name).join(", "),
            Domain::Text { forms, .. } => (*forms).to_owned(),
        }
    }

    /// Fails unless the value is one of the option's.
    pub fn check(&self, value: &Value) -> Result<()> {
        match self.domain.range() {
            Some(range) if range.contains(&value.number()) => Ok(()),
            Some(_) => Err(self.refusal(&self.write(value), "is out of range")),
            None => self.parse(&self.write(value)).map(drop),
        }
    }

    /// Reads one value.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let text = text.trim();
        match &self.domain {
            Domain::Words(choices) => {
                let is_typed = |spelling: &&str| spelling.eq_ignore_ascii_case(text);
                let place = choices.iter().position(|choice| choice.spellings.iter().any(is_typed));
                let names = choices.iter().map(|choice| choice.name);
                let place = place.ok_or_else(|| Error::unknown(&format!("{} value", self.name), text, names))?;
                Ok(Value::Number(place as i32))
            }
            Domain::Text { read, .. } => {
                let several = |_| Error::invalid(format!("{} '{text}' is several values", self.name), "give one");
                read(text)?.into_iter().exactly_one().map_err(several)
            }
            _ => {
                let value = Value::Number(self.parse_number(text)?);
                self.check(&value)?;
                Ok(value)
            }
        }
    }

    /// Reads a list of values and ranges. Repeats count once; numbers are sorted and words keep their order.
    pub fn parse_list(&self, text: &str) -> Result<Vec<Value>> {
        let items = text.split(',').map(str::trim);
        let values: Result<Vec<Value>> = match &self.domain {
            Domain::Words(_) => items.map(|word| self.parse(word)).collect(),
            Domain::Text { read, .. } => items.map(read).flatten_ok().collect(),
            _ => text::numbers_in_list(self, text).map(|numbers| {
                numbers.unique().in_order().into_iter().map(|number| Value::Number(number as i32)).collect()
            }),
        };
        let values = values.map_err(|error| self.decimal_comma(text).unwrap_or(error))?;
        Ok(values.into_iter().unique().collect())
    }

    /// A number in this option's units, not yet checked against its range.
    fn parse_number(&self, text: &str) -> Result<i32> {
        let number =
            if self.is_chance() { Thousandths::parse(text).map(|chance| chance.0.into()) } else { text.parse().ok() };
        number.ok_or_else(|| {
            let fault = if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
                "is out of range"
            } else if self.is_chance() {
                "is not a plain decimal of up to three places"
            } else {
                "is not a whole number"
            };
            self.refusal(text, fault)
        })
    }

    fn refusal(&self, text: &str, fault: &str) -> Error {
        let decimals = if self.is_chance() { ", in at most three decimals" } else { "" };
        let fix = format!("{} runs from {}{decimals}", self.name, self.allowed());
        Error::invalid(format!("{} '{text}' {fault}", self.name), fix)
    }

    /// The error for `0,6` or `8,1`, where a point in place of a comma would give an allowed value.
    fn decimal_comma(&self, text: &str) -> Option<Error> {
        let items: Vec<&str> = text.split(',').map(str::trim).collect();
        let meant = items.windows(2).map(|pair| pair.join(".")).find(|joined| self.parse(joined).is_ok())?;
        let values = text::counted(items.len(), "value");
        Some(Error::invalid(
            format!("{} '{text}' reads as a list of {values}, not all of them allowed", self.name),
            format!("did you mean {meant}? Decimals take a point; commas separate values"),
        ))
    }
}

impl Quantity for Spec {
    fn name(&self) -> &str {
        self.name
    }

    fn read(&self, text: &str) -> Result<i128> {
        Ok(self.parse(text)?.number().into())
    }

    fn read_step(&self, text: &str) -> Option<i128> {
        self.parse_number(text).ok().map(i128::from)
    }

    fn spell(&self, number: i128) -> String {
        self.write(&Value::Number(number as i32))
    }

    fn example_of_needed_step(&self) -> Option<&str> {
        self.is_chance().then_some("0.05")
    }
}

#[cfg(test)]
mod tests {
    use crate::games::{GameKind, Rules, with_game};
    use crate::testing::values_of;

    #[test]
    fn every_value_of_every_option_survives_text_and_the_typed_options() {
        for kind in GameKind::ALL {
            for (option, spec) in kind.specs().iter().enumerate() {
                for value in values_of(kind, spec) {
                    assert_eq!(spec.parse(&spec.write(&value)).unwrap(), value, "{}", spec.name);
                    let mut variant = kind.defaults();
                    variant.set(option, value);
                    assert_eq!(with_game!(&variant, |game| game.variant()), variant);
                }
            }
        }
    }
}
