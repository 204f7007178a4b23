//! Writing JSON piece by piece, so that a result can reach JavaScript without becoming a tree first.

use super::{Json, Text};
use std::borrow::Cow;

/// Takes one JSON value. Inside an object, keys and values take turns.
pub(crate) trait Sink: Sized {
    fn null(&mut self);
    fn flag(&mut self, on: bool);
    fn number(&mut self, number: f64);
    fn text(&mut self, text: &str);
    /// As [`Sink::text`], but cheaper.
    fn constant(&mut self, text: &'static str);
    fn list(&mut self, items: &mut dyn FnMut(&mut Self));
    fn object(&mut self, entries: &mut dyn FnMut(&mut Self));

    fn key(&mut self, key: &'static str) -> &mut Self {
        self.constant(key);
        self
    }

    /// An entry of `true`, or none.
    fn mark(&mut self, key: &'static str, on: bool) {
        if on {
            self.key(key).flag(true);
        }
    }

    /// An entry, unless its text is empty.
    fn unless_empty(&mut self, key: &'static str, text: &'static str) {
        if !text.is_empty() {
            self.key(key).constant(text);
        }
    }

    fn each<T>(&mut self, items: &[T], write: impl Fn(&T, &mut Self)) {
        self.list(&mut |sink| {
            for item in items {
                write(item, sink);
            }
        });
    }

    /// An object of many entries, whose keys are often those of the last one. No key has a line break.
    fn form(&mut self, entries: &[(String, Json)]) {
        self.object(&mut |sink| {
            for (key, value) in entries {
                sink.text(key);
                value.write(sink);
            }
        });
    }

    /// An object of these entries.
    fn named<T>(&mut self, entries: &[(&'static str, T)], write: impl Fn(&T, &mut Self)) {
        self.object(&mut |sink| {
            for (key, value) in entries {
                write(value, sink.key(key));
            }
        });
    }
}

impl Json {
    /// The tree of the value that `write` gives.
    pub(crate) fn written(write: impl FnOnce(&mut Tree)) -> Self {
        let mut tree = Tree(Vec::new());
        write(&mut tree);
        tree.0.pop().unwrap_or_default()
    }

    pub(crate) fn write(&self, sink: &mut impl Sink) {
        match self {
            Self::Null => sink.null(),
            Self::Bool(on) => sink.flag(*on),
            Self::Number(number) => sink.number(*number),
            Self::Text(text) => write_text(text, sink),
            Self::List(items) => sink.each(items, Self::write),
            Self::Object(_) => sink.object(&mut |sink| self.write_entries(sink)),
        }
    }

    /// Adds an object's entries to the one that is being written.
    pub(crate) fn write_entries(&self, sink: &mut impl Sink) {
        for (key, value) in self.entries() {
            write_text(key, sink);
            value.write(sink);
        }
    }
}

fn write_text(text: &Text, sink: &mut impl Sink) {
    match text {
        Cow::Borrowed(constant) => sink.constant(constant),
        Cow::Owned(text) => sink.text(text),
    }
}

/// The finished values whose list or object is still open.
pub(crate) struct Tree(Vec<Json>);

impl Sink for Tree {
    fn null(&mut self) {
        self.0.push(Json::Null);
    }

    fn flag(&mut self, on: bool) {
        self.0.push(on.into());
    }

    fn number(&mut self, number: f64) {
        self.0.push(number.into());
    }

    fn text(&mut self, text: &str) {
        self.0.push(text.to_owned().into());
    }

    fn constant(&mut self, text: &'static str) {
        self.0.push(text.into());
    }

    fn list(&mut self, items: &mut dyn FnMut(&mut Self)) {
        let start = self.0.len();
        items(self);
        let items = self.0.split_off(start);
        self.0.push(Json::List(items));
    }

    fn object(&mut self, entries: &mut dyn FnMut(&mut Self)) {
        let start = self.0.len();
        entries(self);
        let mut paired = Vec::with_capacity((self.0.len() - start) / 2);
        let mut pieces = self.0.drain(start..);
        while let (Some(Json::Text(key)), Some(value)) = (pieces.next(), pieces.next()) {
            paired.push((key, value));
        }
        drop(pieces);
        self.0.push(Json::Object(paired));
    }
}
