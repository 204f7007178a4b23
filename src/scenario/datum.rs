//! Checked input, and its conversion to and from the types that rules read.

use super::{Field, Kind};
use crate::json::Json;
use crate::{Tables, text};

/// A value that has passed its field's check. Only the field says what it means.
///
/// | kind | datum |
/// | --- | --- |
/// | flag, number, choice, row | `Scalar`: 0 or 1, the number, the choice's index, the row's id |
/// | numbered choice | `List` of the index and the number |
/// | grade | `Scalar` for a number; `List` of one index for a name |
/// | ranks | `List` of `List`s of a row's id and a choice's index |
/// | list, group | `List` of the items, or of the members in declared order |
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Datum {
    #[default]
    Absent,
    Scalar(f64),
    List(Vec<Datum>),
}

impl Datum {
    pub fn pair(first: f64, second: f64) -> Self {
        Self::List(vec![Self::Scalar(first), Self::Scalar(second)])
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn items(&self) -> &[Datum] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// An item or member; `Absent` past the end.
    pub fn item(&self, index: usize) -> &Datum {
        self.items().get(index).unwrap_or(&Self::Absent)
    }

    /// The scalar, or 0 for anything else.
    pub fn scalar(&self) -> f64 {
        if let Self::Scalar(scalar) = self { *scalar } else { 0.0 }
    }

    pub fn index(&self) -> usize {
        self.scalar() as usize
    }

    /// The value in its tidiest JSON form. Rows are ids, unless `names` has tables to name them from.
    pub fn to_json(&self, field: &Field, names: Option<&Tables>) -> Json {
        let row = |table: &super::Table, id: f64| -> Json {
            let safe_name = names.and_then(|tables| {
                let name = table.name_of(tables, id as i32)?;
                let leads_back = table.ids_named(tables, name) == [id as i32];
                (leads_back && super::flat::survives_as_attribute(name)).then_some(name)
            });
            safe_name.map_or(id.into(), |name| name.to_owned().into())
        };
        match field.kind {
            _ if self.is_absent() => Json::Null,
            Kind::Flag => (self.scalar() != 0.0).into(),
            Kind::Number(_) => self.scalar().into(),
            Kind::Choice(choices) => choices[self.index()].key.into(),
            Kind::Numbered { choices, .. } => match choices[self.item(0).index()].name() {
                (name, true) => format!("{name}:{}", self.item(1).index()).into(),
                (name, false) => name.into(),
            },
            Kind::Grade { grades, .. } => match self {
                Self::List(_) => grades[self.item(0).index()].key.into(),
                _ => self.scalar().into(),
            },
            Kind::Row { table, .. } => row(table, self.scalar()),
            Kind::List { item, .. } => Json::list(self.items(), |datum| datum.to_json(item, names)),
            Kind::Ranks { table, choices } => {
                let mut ranks = Json::object([]);
                for entry in self.items() {
                    let key = match row(table, entry.item(0).scalar()) {
                        Json::Text(name) => name,
                        _ => text::string(&entry.item(0).index()).into(),
                    };
                    ranks.add(key, choices[entry.item(1).index()].key.into());
                }
                ranks
            }
            Kind::Group(fields) => {
                let mut group = Json::object([]);
                for (member, datum) in fields.iter().zip(self.items()) {
                    group.add(member.key, datum.to_json(member, names));
                }
                group
            }
        }
    }
}

/// A Rust type that a field's datum converts to and from.
pub(crate) trait Input: Sized {
    /// Reads a checked datum. An absent one gives the field's default.
    fn read(datum: &Datum, field: &Field) -> Self;
    fn write(&self) -> Datum;
}

impl Input for f64 {
    #[inline(never)]
    fn read(datum: &Datum, field: &Field) -> Self {
        if datum.is_absent() { field.default.unwrap_or(0.0) } else { datum.scalar() }
    }

    fn write(&self) -> Datum {
        Datum::Scalar(*self)
    }
}

impl Input for i32 {
    fn read(datum: &Datum, field: &Field) -> Self {
        f64::read(datum, field) as Self
    }

    fn write(&self) -> Datum {
        Datum::Scalar((*self).into())
    }
}

impl Input for bool {
    fn read(datum: &Datum, field: &Field) -> Self {
        f64::read(datum, field) != 0.0
    }

    fn write(&self) -> Datum {
        Datum::Scalar((*self).into())
    }
}

impl<T: Input> Input for Option<T> {
    #[inline(never)]
    fn read(datum: &Datum, field: &Field) -> Self {
        (!datum.is_absent()).then(|| T::read(datum, field))
    }

    #[inline(never)]
    fn write(&self) -> Datum {
        self.as_ref().map_or(Datum::Absent, T::write)
    }
}

/// The field that describes each item of a list. Ranks describe their own entries.
fn item_field(field: &Field) -> &Field {
    if let Kind::List { item, .. } = field.kind { item } else { field }
}

impl<T: Input> Input for Vec<T> {
    fn read(datum: &Datum, field: &Field) -> Self {
        datum.items().iter().map(|item| T::read(item, item_field(field))).collect()
    }

    fn write(&self) -> Datum {
        Datum::List(self.iter().map(T::write).collect())
    }
}

/// A list of exactly two, a numbered choice, or one entry of ranks.
impl<A: Input, B: Input> Input for (A, B) {
    fn read(datum: &Datum, field: &Field) -> Self {
        (A::read(datum.item(0), item_field(field)), B::read(datum.item(1), item_field(field)))
    }

    fn write(&self) -> Datum {
        Datum::List(vec![self.0.write(), self.1.write()])
    }
}

/// A struct declared with `fields!`.
pub(crate) trait Record: Sized {
    const FIELDS: &'static [Field];
    fn read_members(members: &mut Members) -> Self;
    fn write_members(&self, members: &mut Vec<Datum>);
}

/// Hands a group's members to a struct, in declared order.
pub(crate) struct Members<'a> {
    group: &'a Datum,
    fields: &'static [Field],
    next: usize,
}

impl<'a> Members<'a> {
    pub fn of(group: &'a Datum, fields: &'static [Field]) -> Self {
        Self { group, fields, next: 0 }
    }

    #[inline(never)]
    pub fn take<T: Input>(&mut self) -> T {
        self.next += 1;
        T::read(self.group.item(self.next - 1), &self.fields[self.next - 1])
    }
}

#[inline(never)]
pub(crate) fn put<T: Input>(members: &mut Vec<Datum>, member: &T) {
    members.push(member.write());
}
