//! `hitsheet calc`.

use crate::links::Links;
use crate::{input, print, print_json, progress, project, repeats};
use hitsheet::explore::{Job, Link};
use hitsheet::render::Markup;
use hitsheet::rmxp::Project;
use hitsheet::{Error, Scenario, render};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON scenario, - for standard input, or a share link in quotes
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    links: Links,
    #[command(flatten)]
    project: project::Choice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// A sweep's table, or the values as one row
    Csv,
    /// The answer, any table and the working, for a wiki
    Wikitext,
    /// The same as Markdown
    Markdown,
    /// The same as HTML
    Html,
    /// The wiki template's call, with its fallback
    Template,
    /// A share link, or only its fragment without --base-url
    Link,
    /// The tag that embeds the scenario in a page
    Tag,
}

pub fn run(arguments: &Arguments) -> io::Result<ExitCode> {
    let source = read(&arguments.file)?;
    let answered = answer(&source, arguments.project.open()?, arguments);
    match (answered.map_err(|error| repeats::locate(error, &source, 1)), arguments.format) {
        (Ok(printed), _) => return printed.map(|()| ExitCode::SUCCESS),
        (Err(error), Format::Json) => print_json(&error.to_json())?,
        (Err(error), _) => eprintln!("error: {error}"),
    }
    Ok(ExitCode::FAILURE)
}

fn read(file: &Path) -> io::Result<String> {
    if let Some(link) = file.to_str().filter(|name| Link::is_in(name) && !file.exists()) {
        return Ok(link.into());
    }
    let mut bytes = Vec::new();
    // One byte past the limit is enough to have the scenario refused.
    input::open(file)?.take(Scenario::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(input::decode(&bytes).into_owned())
}

/// Prints the answer, unless the scenario has none.
fn answer(
    source: &str,
    mut project: Option<Project>,
    arguments: &Arguments,
) -> Result<io::Result<()>, Error> {
    let scenario = if Link::is_in(source) {
        let link = Link::read(source)?;
        // --project wins, so that a link can be tried against a later version of the game.
        if project.is_none() {
            project = Project::from_link(&link)?;
        }
        link.scenario
    } else {
        source.parse()?
    };
    let tables = project::tables(project.as_ref());
    let outcome = progress::finish(Job::new(&scenario, tables)?)?;
    let writer = |markup| arguments.links.writer(markup, tables);
    let line = |text: String| print(&(text + "\n"));
    Ok(match arguments.format {
        Format::Text => print(&render::text(&outcome)),
        Format::Json => print_json(&outcome.to_json()),
        Format::Csv => print(&render::csv(&outcome)),
        Format::Wikitext => line(writer(Markup::Wikitext).answer(&scenario, &outcome)?),
        Format::Markdown => line(writer(Markup::Markdown).answer(&scenario, &outcome)?),
        Format::Html => line(writer(Markup::Html).answer(&scenario, &outcome)?),
        Format::Template => line(writer(Markup::Wikitext).embed(&scenario, &[])?),
        Format::Link => {
            let page = arguments.links.base_url.as_deref().and_then(|url| url.split('#').next());
            print(&format!(
                "{}{}\n",
                page.unwrap_or_default(),
                Link::new(&scenario, tables)?.fragment()
            ))
        }
        Format::Tag => {
            print(&(render::embed_tag(&scenario, &[], &outcome.summary, tables)? + "\n"))
        }
    })
}
