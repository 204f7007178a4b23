//! Declaring what a calculator answers.

use crate::Tables;
use crate::distribution::Distribution;
use crate::json::Json;
use crate::scenario::{Choice, Table};
use crate::text::{self, Num, Percent};

/// One value or distribution of a calculator. Declare them with the `values!` macro.
#[derive(Clone, Copy)]
pub(crate) struct Value {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub shape: Shape,
    /// One of the few that answer the question. A distribution so marked is charted first.
    pub headline: bool,
    /// One of a set of chances that sum to 1, which the widget draws as one bar.
    pub share: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    /// A word such as "HP", or none.
    Named(&'static str),
    Chance,
    /// The id of a row, with 0 for none.
    Row(&'static Table),
}

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub form: Form,
    pub list: bool,
    pub optional: bool,
    /// It is sampled, and comes with an interval.
    pub estimate: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Number,
    Flag,
    Choice(&'static [Choice]),
    Distribution,
}

impl Shape {
    const fn of(form: Form) -> Self {
        Self { form, list: false, optional: false, estimate: false }
    }

    pub const fn choice(choices: &'static [Choice]) -> Self {
        Self::of(Form::Choice(choices))
    }
}

impl Value {
    pub const fn new(label: &'static str) -> Self {
        let shape = Shape::of(Form::Number);
        Self { key: "", label, unit: Unit::Named(""), shape, headline: false, share: false }
    }

    pub const fn chance(label: &'static str) -> Self {
        Self { unit: Unit::Chance, ..Self::new(label) }
    }

    pub const fn row(label: &'static str, table: &'static Table) -> Self {
        Self { unit: Unit::Row(table), ..Self::new(label) }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit: Unit::Named(unit), ..self }
    }

    pub const fn headline(self) -> Self {
        Self { headline: true, ..self }
    }

    pub const fn share(self) -> Self {
        Self { share: true, ..self }
    }

    pub const fn declared(self, key: &'static str, shape: Shape) -> Self {
        Self { key, shape, ..self }
    }

    pub fn is_distribution(&self) -> bool {
        matches!(self.shape.form, Form::Distribution)
    }

    /// A computed value as people read it, without its unit: "55.7%", "Poison, Burn", "yes".
    pub fn show(&self, value: &Json, tables: &Tables) -> String {
        match (value, self.unit, self.shape.form) {
            (Json::List(items), ..) if !items.is_empty() => {
                let mut shown = String::new();
                for item in items {
                    shown.push_str(if shown.is_empty() { "" } else { ", " });
                    shown.push_str(&self.show(item, tables));
                }
                shown
            }
            (Json::Bool(on), ..) => (if *on { "yes" } else { "no" }).into(),
            (Json::Number(chance), Unit::Chance, _) => text::string(&Percent(*chance)),
            (Json::Number(id), Unit::Row(table), _) => {
                table.name_of(tables, *id as i32).unwrap_or("none").into()
            }
            (Json::Number(number), ..) => format!("{:.2}", Num(*number)),
            (Json::Text(key), _, Form::Choice(choices)) => {
                let choice = choices.iter().find(|choice| choice.key == key);
                choice.map_or(&**key, |choice| choice.label).into()
            }
            _ => "none".into(),
        }
    }
}

/// What a rule gave for one declared value.
pub(crate) enum Computed {
    /// `Json::Null` where the value does not apply.
    Value(Json),
    Distribution(Distribution),
    #[cfg(feature = "full")]
    Estimate(super::Estimate),
}

impl Computed {
    pub fn into_value(self) -> Json {
        match self {
            Self::Value(json) => json,
            Self::Distribution(_) => Json::Null,
            #[cfg(feature = "full")]
            Self::Estimate(estimate) => estimate.value.into(),
        }
    }
}

/// A Rust type that a rule can answer with.
pub(crate) trait Output {
    const SHAPE: Shape;
    fn computed(self) -> Computed;
}

impl Output for f64 {
    const SHAPE: Shape = Shape::of(Form::Number);

    fn computed(self) -> Computed {
        Computed::Value(self.into())
    }
}

impl Output for i32 {
    const SHAPE: Shape = f64::SHAPE;

    fn computed(self) -> Computed {
        f64::from(self).computed()
    }
}

impl Output for i64 {
    const SHAPE: Shape = f64::SHAPE;

    fn computed(self) -> Computed {
        (self as f64).computed()
    }
}

impl Output for bool {
    const SHAPE: Shape = Shape::of(Form::Flag);

    fn computed(self) -> Computed {
        Computed::Value(self.into())
    }
}

impl Output for Distribution {
    const SHAPE: Shape = Shape::of(Form::Distribution);

    fn computed(self) -> Computed {
        Computed::Distribution(self)
    }
}

impl<T: Output> Output for Option<T> {
    const SHAPE: Shape = Shape { optional: true, ..T::SHAPE };

    fn computed(self) -> Computed {
        self.map_or(Computed::Value(Json::Null), T::computed)
    }
}

impl<T: Output + Copy> Output for Vec<T> {
    const SHAPE: Shape = Shape { list: true, ..T::SHAPE };

    fn computed(self) -> Computed {
        Computed::Value(Json::list(&self, |item| item.computed().into_value()))
    }
}

/// A struct declared with `values!`.
pub(crate) trait Values {
    const VALUES: &'static [Value];
    /// Appends an entry for each of `VALUES`.
    fn write(self, computed: &mut Vec<Computed>);
}

#[inline(never)]
pub(crate) fn put<T: Output>(computed: &mut Vec<Computed>, value: T) {
    computed.push(value.computed());
}

/// Declares a struct of answers together with their labels and units.
///
/// An `Option` member is left out of the result when it is `None`. Structs listed after `with`
/// lend their values at the same level.
macro_rules! values {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$member_meta:meta])* $key:ident: $type:ty = $value:expr),* $(,)?
        }
        $(with { $($part:ident: $part_type:ty),* $(,)? })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$member_meta])* pub $key: $type,)*
            $($(pub $part: $part_type,)*)?
        }

        const _: () = {
            use $crate::outcome::{Computed, Output, Values, put};

            const OWN: &[Value] = &[$($value.declared(stringify!($key), <$type>::SHAPE)),*];
            const COUNT: usize = OWN.len() $($(+ <$part_type>::VALUES.len())*)?;

            impl Values for $name {
                const VALUES: &'static [Value] = &$crate::scenario::concat::<_, COUNT>(
                    Value::new(""),
                    &[OWN $($(, <$part_type>::VALUES)*)?],
                );

                fn write(self, computed: &mut Vec<Computed>) {
                    $(put(computed, self.$key);)*
                    $($(self.$part.write(computed);)*)?
                }
            }
        };
    };
}

pub(crate) use values;
