//! `hitsheet batch`. It holds one line at a time, so a file of any length fits.

use crate::{input, project};
use hitsheet::{Error, Json, Outcome, Scenario, Tables};
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// JSON Lines, or - for standard input. Blank lines are passed over
    file: PathBuf,
    #[command(flatten)]
    project: project::Choice,
}

pub fn run(arguments: &Arguments) -> io::Result<ExitCode> {
    let project = arguments.project.open()?;
    let tables = project::tables(project.as_ref());
    let mut source = input::open(&arguments.file)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let mut code = ExitCode::SUCCESS;
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        // Room for the line ending, and then enough to have a longer line refused.
        let limit = Scenario::MAX_BYTES as u64 + 2;
        if source.by_ref().take(limit).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if !line.ends_with(b"\n") {
            source.skip_until(b'\n')?;
        }
        let text = input::decode(&line);
        let text = text.trim_end_matches(['\r', '\n']);
        if text.trim().is_empty() {
            continue;
        }
        let json = answer(text, number, tables).map_or_else(
            |error| {
                code = ExitCode::FAILURE;
                error.to_json()
            },
            |outcome| outcome.to_json(),
        );
        serde_json::to_writer(&mut output, &json)?;
        output.write_all(b"\n")?;
    }
    output.flush()?;
    Ok(code)
}

fn answer(line: &str, number: usize, tables: &Tables) -> Result<Outcome, Error> {
    Scenario::check_size(line.len())?;
    hitsheet::calculate_with(&Json::parse_from_line(line, number)?.into(), tables)
}
