//! A result as the contract writes it.

use super::{Outcome, Picture, Step, Warning};
use crate::distribution::Distribution;
use crate::json::{Json, Sink};

impl Outcome {
    /// The result as the contract writes it.
    pub fn to_json(&self) -> Json {
        Json::written(|tree| self.write(tree))
    }

    pub(crate) fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("calculator").constant(self.calculator);
            sink.key("summary").text(&self.summary);
            sink.key("summary_parts").each(&self.summary_parts, |part, sink| sink.text(part));
            sink.key("inputs").form(&self.inputs);
            sink.key("values").named(&self.values, Json::write);
            sink.key("shown").named(&self.shown, |shown, sink| sink.text(shown));
            #[cfg(feature = "full")]
            if !self.intervals.is_empty() {
                sink.key("intervals").named(&self.intervals, |ends, sink| {
                    sink.each(ends, |&end, sink| sink.number(end));
                });
            }
            sink.key("distributions").named(&self.distributions, Distribution::write);
            sink.key("steps").each(&self.steps, Step::write);
            sink.key("warnings").each(&self.warnings, Warning::write);
            if !self.pictures.is_empty() {
                sink.key("pictures").each(&self.pictures, Picture::write);
            }
            #[cfg(feature = "full")]
            crate::explore::write_answers(self, sink);
        });
    }
}

impl serde::Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl Step {
    #[cfg(feature = "full")]
    pub(crate) fn to_json(&self) -> Json {
        Json::written(|tree| self.write(tree))
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("rule").constant(self.rule);
            if !self.section.is_empty() {
                sink.key("section").text(&self.section);
            }
            sink.key("label").text(&self.label);
            sink.key("formula").text(&self.formula);
            if !self.value.is_null() {
                self.value.write(sink.key("value"));
            }
            sink.key("shown").text(&self.shown);
            sink.key("applied").flag(self.applied);
            sink.unless_empty("sets", self.sets.unwrap_or(""));
            sink.unless_empty("warning", self.warning.unwrap_or(""));
        });
    }
}

impl Warning {
    #[cfg(feature = "full")]
    pub(crate) fn to_json(&self) -> Json {
        Json::written(|tree| self.write(tree))
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("code").constant(self.code);
            sink.key("message").text(&self.message);
            sink.unless_empty("path", self.path.unwrap_or(""));
            if !self.instead.is_empty() {
                sink.key("instead").named(&self.instead, Json::write);
            }
        });
    }
}

impl Distribution {
    fn write(&self, sink: &mut impl Sink) {
        sink.each(self.pairs(), |&(outcome, chance), sink| {
            sink.each(&[outcome as f64, chance], |&number, sink| sink.number(number));
        });
    }
}

impl Picture {
    fn write(&self, sink: &mut impl Sink) {
        sink.object(&mut |sink| {
            sink.key("caption").text(&self.caption);
            sink.key("columns").number(self.columns.into());
            sink.key("rows").number(self.rows.into());
            sink.key("squares").each(&self.squares, |square, sink| {
                sink.object(&mut |sink| {
                    sink.key("column").number(square.column.into());
                    sink.key("row").number(square.row.into());
                    sink.key("tone").constant(square.tone.key());
                    sink.key("text").text(&square.text);
                });
            });
            sink.key("route").each(&self.route, |&(x, y), sink| {
                sink.each(&[x.into(), y.into()], |&number, sink| sink.number(number));
            });
            sink.key("legend").each(&self.legend, |&(tone, label), sink| {
                sink.named(&[("tone", tone.key()), ("label", label)], |text, sink| {
                    sink.constant(text);
                });
            });
        });
    }
}
