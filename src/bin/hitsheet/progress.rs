//! A progress bar for long work. Nothing is printed until the end, so Ctrl-C cancels cleanly.

use hitsheet::explore::Job;
use hitsheet::{Error, Outcome};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Runs a job to its end, with a bar if it is slow and standard error is a terminal.
pub fn finish(mut job: Job) -> Result<Outcome, Error> {
    if io::stderr().is_terminal() {
        let started = Instant::now();
        let mut bar = None;
        while job.advance() {
            if bar.is_some() || started.elapsed() > PATIENCE {
                let (bar, progress) = (bar.get_or_insert_with(new_bar), job.progress());
                bar.set_length(progress.total as u64);
                bar.set_position(progress.done as u64);
            }
        }
        bar.inspect(ProgressBar::finish_and_clear);
    }
    job.finish()
}

fn new_bar() -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len}, {eta} left (Ctrl-C cancels)";
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style)
}
