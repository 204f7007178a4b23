//! A progress bar for long work. Nothing is printed until the end, so Ctrl-C cancels cleanly.

use hitsheet::explore::{Job, Progress};
use hitsheet::{Error, Outcome};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Runs a job to its end.
pub fn finish(mut job: Job) -> Result<Outcome, Error> {
    show(|| job.advance().then(|| job.progress()));
    job.finish()
}

/// Advances until there is no more, with a bar if that is slow and standard error is a terminal.
pub fn show(mut advance: impl FnMut() -> Option<Progress>) {
    let (watched, started) = (io::stderr().is_terminal(), Instant::now());
    let mut bar = None;
    while let Some(progress) = advance() {
        if watched && (bar.is_some() || started.elapsed() > PATIENCE) {
            let bar = bar.get_or_insert_with(new_bar);
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
        }
    }
    bar.inspect(ProgressBar::finish_and_clear);
}

fn new_bar() -> ProgressBar {
    let template = "{wide_bar} {human_pos} of {human_len}, {eta} left (Ctrl-C cancels)";
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style)
}
