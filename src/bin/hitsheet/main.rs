//! The command line.

mod balance;
mod batch;
mod calc;
mod input;
mod links;
mod list;
mod page;
mod progress;
mod project;
mod refresh;
mod repeats;

use clap::{Parser, Subcommand};
use std::io::{self, ErrorKind};
use std::process::ExitCode;

/// Exact game-mechanics calculators that show their working.
#[derive(Parser)]
#[command(version, after_help = EXAMPLE)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLE: &str = r#"Example:
  echo '{"calculator": "pw.trick", "trick": "Fireball", "journey": 4}' | hitsheet calc -"#;

#[derive(Subcommand)]
enum Command {
    /// Answer one scenario, with its working
    Calc(calc::Arguments),
    /// Answer a scenario on each line, printing a JSON result or error for each
    Batch(batch::Arguments),
    /// List the calculators, or one calculator's fields
    List(list::Arguments),
    /// Work out again the fallback of each call in pages of wikitext, HTML or Markdown
    Refresh(refresh::Arguments),
    /// Print an RPG Maker XP project's database as JSON, for --project or a page's data-project
    Import(project::Arguments),
    /// Report which of an RPG Maker XP project's fights are trivial, which are hopeless, and why
    Balance(Box<balance::Arguments>),
}

fn main() -> ExitCode {
    let finished = match Arguments::parse().command {
        Command::Calc(arguments) => calc::run(&arguments),
        Command::Batch(arguments) => batch::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::Refresh(arguments) => refresh::run(&arguments),
        Command::Import(arguments) => project::run(&arguments),
        Command::Balance(arguments) => balance::run(&arguments),
    };
    match finished {
        Ok(code) => code,
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Prints JSON for a person to read.
fn print_json(json: &hitsheet::Json) -> io::Result<()> {
    print(&(serde_json::to_string_pretty(json)? + "\n"))
}

/// Unlike `print!`, it does not panic when the pipe closes.
fn print(text: &str) -> io::Result<()> {
    io::Write::write_all(&mut io::stdout().lock(), text.as_bytes())
}
