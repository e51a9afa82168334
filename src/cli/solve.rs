//! `puluc solve`.

use clap::Args;

use super::flags::{Printing, Solving};
use super::output::Output;
use super::rule_flags::{PolicyFlags, RuleFlags};
use crate::context::Context;
use crate::error::Result;
use crate::experiment::Settings;
use crate::experiment::warnings::warn_about;
use crate::report::answers;
use crate::study::{Depth, check_cells, solve_cells};
use crate::tables;

const EXAMPLES: &str = "\
Rule options take lists and ranges, as in 'puluc run'.
The searchers (expectimax, mcts, and the expert at a depth above 1) cannot be solved for: play them with 'puluc run'.

Examples:
  puluc solve --pieces 1..3 --rule 8,8.1
  puluc solve --pieces 3 --first careful --second random
  puluc solve --game buffa --pieces 1 --table-only";

const HELP_ON_POLICIES: &str = "Solve every ordered pair of these: optimal, expert, casual, novice, random, runner, \
    hunter, careful, or a chain such as capture+score+not-exposed. POLICY@0.1 makes one choice in ten at random \
    [default: optimal]";

/// Work out exact win chances and game lengths, under best play or for chains and the expert
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("policies", |policies| policies.help(HELP_ON_POLICIES)))]
pub struct SolveCommand {
    /// Give only the win chance, and skip the means
    #[arg(long)]
    table_only: bool,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    policies: PolicyFlags,
    #[command(flatten)]
    solving: Solving,
}

impl SolveCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let mut settings = self.policies.over(self.rules.over(Settings::default()));
        if !["policies", "first", "second"].iter().any(|key| settings.has(key)) {
            settings.set("policies", "optimal");
        }
        let experiment = settings.resolve_one()?;
        let context = &self.solving.start(context)?;
        let depth = if self.table_only { Depth::WinChance } else { Depth::WithMeans };
        check_cells(&experiment, depth, context).map_err(|error| {
            if check_cells(&experiment, Depth::WinChance, context).is_ok() {
                error.or_else_try("--table-only would fit, and 'puluc run' plays any size")
            } else {
                error.or_else_try("'puluc run' plays any size")
            }
        })?;
        warn_about(&experiment, context);

        let cells = solve_cells(&experiment, depth, context)?;

        out.answer(
            self.printing.format,
            || answers::solve::printout(&experiment, depth, &cells),
            tables::answers::solved(&experiment, &cells),
        )
    }
}
