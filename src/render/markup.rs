//! A result as static markup: the whole answer where scripts cannot run, and a tag's fallback.

use super::document::{self, Block};
use super::{escape, html, markdown, wikitext};
use crate::explore::Link;
use crate::json::Json;
use crate::text::{self, Quoted, Spelling};
use crate::{Error, Outcome, Scenario, Tables, Warning, calculator};

/// A language that pages are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    Wikitext,
    Markdown,
    Html,
}

/// The page that a share link opens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkTo {
    /// There is no link.
    #[default]
    Nowhere,
    /// The help page that `hitsheet.xml` puts on a wiki. Only wikitext can link to it.
    HelpPage,
    /// Any page that loads Hitsheet.
    Url(String),
}

/// Writes results in one markup.
///
/// ```
/// use hitsheet::render::{Markup, Writer};
///
/// let scenario = r#"{ "calculator": "pw.trick", "trick": "Fireball" }"#.parse()?;
/// let outcome = hitsheet::calculate(&scenario)?;
/// let writer = Writer::new(Markup::Wikitext, hitsheet::Tables::built_in());
/// assert!(writer.answer(&scenario, &outcome)?.starts_with("Fireball deals '''400''' fire damage."));
/// # Ok::<(), hitsheet::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Writer<'a> {
    pub markup: Markup,
    pub link_to: LinkTo,
    pub tables: &'a Tables,
}

/// What a tag shows, by its options.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum View<'a> {
    /// One value, or else the first headline one.
    Inline(Option<&'a str>),
    Table,
    Whole {
        with_working: bool,
    },
}

impl<'a> View<'a> {
    /// `options` are those of a [`Tag`](crate::Tag).
    pub fn of(options: &'a Json) -> Result<Self, Error> {
        const VIEWS: [&str; 4] = ["widget", "inline", "table", "link"];
        let option = |name| options.get(name).and_then(Json::as_str);
        let value = option("value");
        let view = option("view").unwrap_or(if value.is_some() { "inline" } else { "widget" });
        match VIEWS.into_iter().find(|known| text::same_key(view, known)) {
            Some("inline") => Ok(Self::Inline(value)),
            Some("table") => Ok(Self::Table),
            Some(_) => {
                Ok(Self::Whole { with_working: options.get("working") != Some(&false.into()) })
            }
            None => Err(unknown("view", view, &mut VIEWS.into_iter())),
        }
    }
}

impl<'a> Writer<'a> {
    /// A writer that adds no link.
    pub fn new(markup: Markup, tables: &'a Tables) -> Self {
        Self { markup, link_to: LinkTo::Nowhere, tables }
    }

    /// The answer, its warnings, any table, the working and the link.
    ///
    /// # Errors
    /// The link's address is not that of a web page.
    pub fn answer(&self, scenario: &Scenario, outcome: &Outcome) -> Result<String, Error> {
        self.view(scenario, outcome, View::Whole { with_working: true })
    }

    /// What a tag holds for readers without scripts: one figure for the inline view, the table
    /// for the table view, and otherwise the answer, with its working unless that starts closed.
    ///
    /// # Errors
    /// Any fault in the tag's scenario or options.
    pub fn fallback(&self, tag: &crate::Tag) -> Result<String, Error> {
        self.view(&tag.scenario, &self.outcome(&tag.scenario)?, View::of(&tag.options)?)
    }

    /// As in the widget, an estimate stands in where an exact answer is refused.
    pub(crate) fn outcome(&self, scenario: &Scenario) -> Result<Outcome, Error> {
        crate::calculate_with(scenario, self.tables).or_else(|error| {
            let instead = error.instead.as_ref();
            let estimate = instead.and_then(|other| crate::calculate_with(other, self.tables).ok());
            let Some(mut estimate) = estimate else { return Err(error) };
            let message = format!("This is an estimate. {}", error.message);
            estimate.warnings.insert(0, Warning::new(error.code, message));
            Ok(estimate)
        })
    }

    /// The answer's sentence alone, for an element that can hold no more.
    #[cfg(feature = "cli")]
    pub(crate) fn sentence(&self, outcome: &Outcome) -> String {
        let line = match self.markup {
            Markup::Wikitext => wikitext::line,
            Markup::Markdown => markdown::line,
            Markup::Html => html::line,
        };
        line(&document::sentence(outcome))
    }

    pub(super) fn view(
        &self,
        scenario: &Scenario,
        outcome: &Outcome,
        view: View,
    ) -> Result<String, Error> {
        let mut blocks = match (view, &outcome.table) {
            (View::Inline(key), _) => return Ok(escape::prose(&figure(outcome, key)?)),
            (View::Table, Some(table)) => document::tables(table),
            (View::Table, None) => {
                let message = "The table view needs a \"sweep\": the field that its rows vary.";
                return Err(Error::new("missing_field", message).at("sweep"));
            }
            (View::Whole { with_working }, _) => document::answer(outcome, with_working),
        };
        if let Some(page) = self.linked_page()? {
            let fragment = Link::new(scenario, self.tables)?.fragment();
            blocks.push(Block::Link(page + &escape::address(&fragment)));
        }
        Ok(match self.markup {
            Markup::Wikitext => wikitext::write(&blocks),
            Markup::Markdown => markdown::write(&blocks),
            Markup::Html => html::write(&blocks),
        })
    }

    /// The start of a share link, as markup.
    pub(crate) fn linked_page(&self) -> Result<Option<String>, Error> {
        let on_wiki = self.markup == Markup::Wikitext;
        let url = match &self.link_to {
            // An internal link would fold the underscores in the fragment.
            LinkTo::HelpPage if on_wiki => return Ok(Some("{{fullurl:Help:Hitsheet}}".into())),
            LinkTo::Nowhere | LinkTo::HelpPage => return Ok(None),
            LinkTo::Url(url) => text::trim(url).split('#').next().unwrap_or_default(),
        };
        let is_web = url.starts_with("https://") || url.starts_with("http://");
        if is_web || (!on_wiki && !url.contains(':')) {
            return Ok(Some(escape::address(url)));
        }
        let message = format_args!("{} must start with https:// or http://.", Quoted(url));
        Err(Error::new("wrong_type", message).at("base-url"))
    }
}

/// One value as people read it. With a search, that is its solution unless another is named.
fn figure(outcome: &Outcome, key: Option<&str>) -> Result<String, Error> {
    if let Some(solution) = &outcome.solution
        && key.is_none_or(|key| text::same_key(key, "solution"))
    {
        let found = solution.input.and(outcome.summary_parts.get(1));
        return Ok(found.map_or("none", String::as_str).into());
    }
    let calculator = calculator::all().find(|calculator| calculator.id == outcome.calculator);
    let declared = calculator.map_or(&[][..], |calculator| calculator.values);
    let declared = || declared.iter().filter(|value| !value.is_distribution());
    let shown = |key: &str| outcome.shown.iter().find(|(name, _)| *name == key);
    let value = match key {
        Some(key) => declared().find(|value| text::same_key(key, value.key)),
        None => declared().find(|value| value.headline),
    };
    let Some(value) = value else {
        let keys = &mut declared().map(|value| value.key);
        return key.map_or(Ok("none".into()), |key| Err(unknown("value", key, keys)));
    };
    let is_estimate = outcome.intervals.iter().any(|(key, _)| *key == value.key);
    let figure = shown(value.key).map_or("none", |(_, shown)| shown);
    Ok([if is_estimate && !figure.starts_with(['<', '>']) { "about " } else { "" }, figure]
        .concat())
}

fn unknown(option: &str, typed: &str, valid: &mut dyn Iterator<Item = &str>) -> Error {
    let mut spelling = Spelling::of(typed);
    valid.for_each(|name| spelling.consider(name));
    let message = format_args!("Unknown {option} {}.{}", Quoted(typed), spelling.nearest());
    Error::new("unknown_value", message).at(option)
}
