//! The command line. Each command has a file that parses, calls the library and prints.

mod advise;
mod claims;
mod coach;
mod flags;
mod merge;
mod moves;
mod odds;
mod output;
mod replay;
mod report;
mod rule_flags;
mod run;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Output;
use crate::error::{Error, Result};
use crate::interrupt;

const EXAMPLES: &str = "\
Examples:
  puluc run --track 5..25 --rule 8,8.1 --max-move off,on --games 100k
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
    Run(run::Run),
    Odds(odds::OddsCommand),
    Solve(solve::Solve),
    Moves(moves::Moves),
    Advise(advise::Advise),
    Coach(coach::CoachCommand),
    Claims(claims::ClaimsCommand),
    Replay(replay::Replay),
    Report(report::Report),
    Merge(merge::Merge),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  puluc completions bash\n  puluc completions zsh")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn execute(self, out: &mut Output) -> Result<()> {
        match self {
            Self::Run(command) => command.execute(out),
            Self::Odds(command) => command.execute(out),
            Self::Solve(command) => command.execute(out),
            Self::Moves(command) => command.execute(out),
            Self::Advise(command) => command.execute(out),
            Self::Coach(command) => command.execute(out),
            Self::Claims(command) => command.execute(out),
            Self::Replay(command) => command.execute(out),
            Self::Report(command) => command.execute(out),
            Self::Merge(command) => command.execute(out),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "puluc", &mut script);
                out.line(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    interrupt::listen(|| std::process::exit(complain(&Error::Interrupted).into()));
    let mut out = Output::new();
    command
        .execute(&mut out)
        .and_then(|()| out.flush())
        .map_or_else(|error| complain(&error).into(), |()| ExitCode::SUCCESS)
}

/// Tells the user what went wrong, and returns the exit code.
fn complain(error: &Error) -> u8 {
    let message = match error {
        // Whoever closed the pipe has read enough.
        Error::Io { error, .. } if error.kind() == io::ErrorKind::BrokenPipe => return 0,
        Error::Interrupted => {
            let words: Vec<String> = std::env::args_os()
                .map(|word| word.to_string_lossy().into_owned())
                .filter(|word| word != "--force")
                .collect();
            let again = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
            format!("\nInterrupted. A run keeps the games that it has saved. To go on:\n  {again}")
        }
        _ => format!("error: {error}"),
    };
    let _nobody_to_tell = writeln!(io::stderr(), "{message}");
    error.exit_code()
}
