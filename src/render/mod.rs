//! Results as text for people, and for spreadsheets and pages.

#[cfg(feature = "full")]
pub(crate) mod csv;
#[cfg(feature = "full")]
mod document;
#[cfg(feature = "full")]
pub(crate) mod escape;
#[cfg(feature = "full")]
mod html;
#[cfg(feature = "full")]
mod markdown;
#[cfg(feature = "full")]
pub(crate) mod markup;
#[cfg(feature = "full")]
pub(crate) mod table;
#[cfg(feature = "full")]
mod tag;
pub(crate) mod text;
#[cfg(feature = "full")]
mod wikitext;

pub use text::text;
#[cfg(feature = "full")]
pub use {
    csv::csv,
    markup::{LinkTo, Markup, Writer},
    tag::embed_tag,
};
