//! The command line. Each command has a file that parses, calls the library and prints.

mod advise;
mod calibrate;
mod card;
mod chart;
mod claims;
mod coach;
mod design;
mod flags;
mod merge;
mod moves;
mod odds;
mod output;
mod play;
mod replay;
mod report;
mod review;
mod rule_flags;
mod run;
mod sampling;
mod signals;
mod solve;
mod terminal;
mod train;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Output;
use self::terminal::Terminal;
use crate::context::Context;
use crate::error::{Error, Result};

const EXAMPLES: &str = "\
Examples:
  puluc run --track 7,9,11 --rule 8,8.1 --policies random,expert
  puluc odds
  puluc advise \"0x3 2 | 0x4 6+1\" --throw 2

Exit codes: 0 done, 1 failed while working, 2 bad input, 130 interrupted.";

/// Simulate and solve two old dice games: the Maya game Puluc and the medieval Buffa de Baldrac.
#[derive(Parser)]
#[command(name = "puluc", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunCommand),
    Odds(odds::OddsCommand),
    Solve(solve::SolveCommand),
    Train(train::TrainCommand),
    Moves(moves::MovesCommand),
    Advise(advise::AdviseCommand),
    Coach(coach::CoachCommand),
    Claims(claims::ClaimsCommand),
    Design(design::DesignCommand),
    Card(card::CardCommand),
    Replay(replay::ReplayCommand),
    Review(review::ReviewCommand),
    Play(play::PlayCommand),
    Report(report::ReportCommand),
    Chart(chart::ChartCommand),
    Merge(merge::MergeCommand),
    #[command(hide = true)]
    Calibrate(calibrate::CalibrateCommand),
    /// Print the licences of the libraries and the typeface that are built into the program
    #[command(after_help = "Examples:\n  puluc licences", alias = "licenses")]
    Licences,
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  puluc completions bash\n  puluc completions zsh")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn execute(self, context: Context, out: &mut Output) -> Result<()> {
        match self {
            Self::Run(command) => command.execute(context, out),
            Self::Odds(command) => command.execute(context, out),
            Self::Solve(command) => command.execute(context, out),
            Self::Train(command) => command.execute(context, out),
            Self::Moves(command) => command.execute(&context, out),
            Self::Advise(command) => command.execute(context, out),
            Self::Coach(command) => command.execute(context, out),
            Self::Claims(command) => command.execute(context, out),
            Self::Design(command) => command.execute(context, out),
            Self::Card(command) => command.execute(context, out),
            Self::Replay(command) => command.execute(context, out),
            Self::Review(command) => command.execute(context, out),
            Self::Play(command) => command.execute(context, out),
            Self::Report(command) => command.execute(context, out),
            Self::Chart(command) => command.execute(context, out),
            Self::Merge(command) => command.execute(context, out),
            Self::Calibrate(command) => command.execute(context, out),
            Self::Licences => out.line(include_str!("../../NOTICES.txt")),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "puluc", &mut script);
                out.line(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// Runs a command, whose first word is the program, and returns its exit code. A process can do so only once.
pub fn main(words: Vec<OsString>) -> u8 {
    let Cli { command } = Cli::parse_from(&words);
    // Warnings are shown from the first moment. Progress and notes wait until a command knows whether it is quiet.
    let context = Terminal::listening_to(Context::new(), true);
    let to_go_on = matches!(command, Command::Run(_)).then(|| signals::command_to_go_on(&words));
    let for_handler = to_go_on.clone();
    signals::cancel_on_signal(context.clone(), move || {
        std::process::exit(complain(&Error::Interrupted, for_handler.as_deref()).into())
    });
    let mut out = Output::new();
    match command.execute(context, &mut out).and_then(|()| out.flush()) {
        Ok(()) => EXIT_DONE,
        Err(error) => complain(&error, to_go_on.as_deref()),
    }
}

const EXIT_DONE: u8 = 0;
const EXIT_FAILED: u8 = 1;
const EXIT_BAD_INPUT: u8 = 2;
const EXIT_INTERRUPTED: u8 = 130;

/// Tells the user what went wrong, and returns the exit code. Only a run has a command with which `to_go_on`.
fn complain(error: &Error, to_go_on: Option<&str>) -> u8 {
    match error {
        // The program that reads our output has closed the pipe, as `head` does. That is no failure.
        Error::Io { error, .. } if error.kind() == io::ErrorKind::BrokenPipe => EXIT_DONE,
        Error::Interrupted => {
            terminal::tell(&match to_go_on {
                Some(again) => format!("\nInterrupted. A run keeps the games that it has saved. To go on:\n  {again}"),
                None => "\nInterrupted. Given again, the command starts from the beginning.".to_owned(),
            });
            EXIT_INTERRUPTED
        }
        _ => {
            terminal::tell(&format!("error: {error}"));
            if matches!(error, Error::Io { .. }) { EXIT_FAILED } else { EXIT_BAD_INPUT }
        }
    }
}
