//! Results as text for people, and for spreadsheets and pages.

#[cfg(feature = "full")]
pub(crate) mod csv;
#[cfg(feature = "full")]
mod table;
#[cfg(feature = "full")]
mod tag;
pub(crate) mod text;

pub use text::text;
#[cfg(feature = "full")]
pub use {csv::csv, tag::embed_tag};
