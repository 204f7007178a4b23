//! The exports that write static markup.
//!
//! `markup` is `wikitext`, `markdown` or `html`. `link` is the address of the page that a share
//! link opens, `help` for a wiki's own help page, or empty for no link.

use super::explore::Finished;
use super::{from_js, read_scenario, tables, thrown};
use crate::json::Json;
use crate::render::{LinkTo, Markup, Writer};
use crate::{Error, Tables, Tag};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Finished {
    /// The answer, any table and the working. `scenario` is the one that was answered.
    pub fn markup(&self, scenario: &JsValue, markup: &str, link: &str) -> Result<String, JsValue> {
        let write = || writer(markup, link, &self.1)?.answer(&read_scenario(scenario)?, &self.0);
        write().map_err(thrown)
    }

    /// As `writeEmbed`, without answering the scenario again.
    pub fn embed(
        &self,
        scenario: &JsValue,
        options: &JsValue,
        markup: &str,
        link: &str,
    ) -> Result<String, JsValue> {
        let write = || {
            let (scenario, options) = (read_scenario(scenario)?, from_js(options)?);
            writer(markup, link, &self.1)?.embed_answered(&scenario, &pairs(&options), &self.0)
        };
        write().map_err(thrown)
    }
}

/// The template call (in wikitext) or the element for a scenario, with its fallback filled in.
/// `options` is an object of the widget's options, as text.
#[wasm_bindgen(js_name = writeEmbed)]
pub fn write_embed(
    scenario: &JsValue,
    options: &JsValue,
    markup: &str,
    link: &str,
) -> Result<String, JsValue> {
    let write = || {
        writer(markup, link, &tables())?
            .embed(&read_scenario(scenario)?, &pairs(&from_js(options)?))
    };
    write().map_err(thrown)
}

/// The fallback for a tag with these attributes.
#[wasm_bindgen(js_name = writeFallback)]
pub fn write_fallback(attributes: &JsValue, markup: &str, link: &str) -> Result<String, JsValue> {
    let write = || {
        let tables = tables();
        let writer = writer(markup, link, &tables)?;
        writer.fallback(&Tag::read(&pairs(&from_js(attributes)?), writer.tables)?)
    };
    write().map_err(thrown)
}

pub(super) fn pairs(object: &Json) -> Vec<(&str, &str)> {
    object.entries().iter().filter_map(|(name, value)| Some((&**name, value.as_str()?))).collect()
}

fn writer<'a>(markup: &str, link: &str, tables: &'a Tables) -> Result<Writer<'a>, Error> {
    let markup = match markup {
        "wikitext" => Markup::Wikitext,
        "markdown" => Markup::Markdown,
        "html" => Markup::Html,
        _ => {
            return Err(
                Error::new("unknown_value", "Enter wikitext, markdown or html.").at("markup")
            );
        }
    };
    let link_to = match link {
        "" => LinkTo::Nowhere,
        "help" => LinkTo::HelpPage,
        url => LinkTo::Url(url.into()),
    };
    Ok(Writer { markup, link_to, tables })
}
