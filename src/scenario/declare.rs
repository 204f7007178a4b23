//! The macros that turn one declaration into a Rust type and its description.

/// Declares a struct of inputs together with its fields.
///
/// A member is an `Option` where its field has no fixed default. The rule fills in those that a
/// table row supplies, and the filled struct becomes the result's `inputs`. Structs listed after
/// `with` lend their fields at the same level, for the fields that calculators share.
macro_rules! fields {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$member_meta:meta])* $key:ident: $type:ty = $field:expr),* $(,)?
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
            use $crate::scenario::{Datum, Input, Members, Record, concat};

            const OWN: &[Field] = &[$($field.keyed(stringify!($key))),*];
            const COUNT: usize = OWN.len() $($(+ <$part_type>::FIELDS.len())*)?;

            impl Record for $name {
                const FIELDS: &'static [Field] =
                    &concat::<_, COUNT>(Field::flag(""), &[OWN $($(, <$part_type>::FIELDS)*)?]);

                fn read_members(members: &mut Members) -> Self {
                    Self {
                        $($key: members.take(),)*
                        $($($part: Record::read_members(members),)*)?
                    }
                }

                fn write_members(&self, members: &mut Vec<Datum>) {
                    $($crate::scenario::put(members, &self.$key);)*
                    $($(self.$part.write_members(members);)*)?
                }
            }

            impl Input for $name {
                fn read(datum: &Datum, _: &Field) -> Self {
                    Self::read_members(&mut Members::of(datum, Self::FIELDS))
                }

                fn write(&self) -> Datum {
                    let mut members = Vec::with_capacity(COUNT);
                    self.write_members(&mut members);
                    Datum::List(members)
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::read_members(&mut Members::of(&Datum::Absent, Self::FIELDS))
                }
            }
        };
    };
}

/// Declares an enum with each variant's key and label. It serves as an input and as a value.
macro_rules! choices {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = ($key:literal, $label:literal)),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* #[doc = $label] $variant,)*
        }

        impl $name {
            /// Every variant, in declared order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub(crate) const CHOICES: &'static [$crate::scenario::Choice] =
                &[$($crate::scenario::Choice { key: $key, label: $label }),*];

            /// Its spelling in a scenario.
            pub fn key(self) -> &'static str {
                Self::CHOICES[self as usize].name().0
            }

            /// Its name in the players' words.
            pub fn label(self) -> &'static str {
                Self::CHOICES[self as usize].label
            }
        }

        const _: () = {
            use $crate::outcome::{Computed, Figure, Output, Shape, ToFigure};
            use $crate::scenario::{Datum, Field, Input};

            impl Input for $name {
                fn read(datum: &Datum, field: &Field) -> Self {
                    Self::ALL[f64::read(datum, field) as usize]
                }

                fn write(&self) -> Datum {
                    (*self as i32).write()
                }
            }

            impl Output for $name {
                const SHAPE: Shape = Shape::choice(Self::CHOICES);

                fn computed(self) -> Computed {
                    Computed::Value(self.key().into())
                }
            }

            impl ToFigure for $name {
                fn figure(self) -> Figure {
                    Figure::Choice(&Self::CHOICES[self as usize])
                }
            }
        };
    };
}

pub(crate) use {choices, fields};
