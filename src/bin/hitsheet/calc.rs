//! `hitsheet calc`.

use crate::{input, print, print_json};
use hitsheet::{Scenario, render};
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON scenario, or - for standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> io::Result<ExitCode> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to have the scenario refused.
    input::open(&arguments.file)?.take(Scenario::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let answer = input::decode(&bytes).parse().and_then(|scenario| hitsheet::calculate(&scenario));
    match (&answer, arguments.format) {
        (Ok(outcome), Format::Text) => print(&render::text(outcome))?,
        (Ok(outcome), Format::Json) => print_json(&outcome.to_json())?,
        (Err(error), Format::Json) => print_json(&error.to_json())?,
        (Err(error), _) => eprintln!("error: {error}"),
    }
    Ok(if answer.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
