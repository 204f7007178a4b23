//! A field's one declaration. Checking, error messages, the catalog and every form derive from it.

use super::Table;

/// One input of a calculator. Declare fields with the `fields!` macro.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub key: &'static str,
    /// In the players' words.
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// A number, a flag as 0 or 1, or the index of a choice.
    pub default: Option<f64>,
    pub required: bool,
    /// It describes the reader's own game, so a page's group shares it.
    pub readers_own: bool,
    /// A list in which the same choice may stand more than once.
    pub repeats: bool,
    /// A sibling that may not be given beside it. A form shows whichever of the two is set.
    pub rival: &'static str,
    /// A sibling that it wins over. A reader's own value for that one takes an editor's out of this.
    pub overrides: &'static str,
    pub when: Option<&'static When>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Flag,
    Number(Range),
    Choice(&'static [Choice]),
    /// A choice that may carry a whole number from 0 to `max`, as in `life_steal:3`.
    /// The keys of those that do end in `:n`.
    Numbered {
        choices: &'static [Choice],
        max: i32,
        /// The name of one choice whose number may be higher, and its own limit.
        except: (&'static str, i32),
    },
    /// A number or a name whose meaning depends on the sibling field `scope`, as levels do.
    Grade {
        scope: &'static str,
        grades: &'static [Grade],
    },
    /// A table's row, by id or name. With `or_none`, 0 and `none` mean no row.
    Row {
        table: &'static Table,
        or_none: bool,
    },
    List {
        item: &'static Field,
        min: usize,
        max: usize,
    },
    /// An object from a table's rows to choices, such as `{ "fire": "a" }`.
    Ranks {
        table: &'static Table,
        choices: &'static [Choice],
    },
    Group(&'static [Field]),
}

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// `min` itself is refused.
    pub above_min: bool,
    /// One value outside the range that has a meaning of its own, such as −1 for "for ever".
    pub special: Option<i8>,
    /// The step that sweeps and solving take unless told otherwise.
    pub step: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub key: &'static str,
    pub label: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct Grade {
    /// The key of the choice that the scope field must hold.
    pub scope: &'static str,
    pub number: i32,
    pub key: &'static str,
    pub label: &'static str,
}

/// A hint for forms: the field matters only while a sibling field resolves to one of `values`,
/// or, with no values listed, to anything but `false`. It may also name a top-level field.
pub(crate) struct When {
    pub field: &'static str,
    pub values: &'static [&'static str],
}

impl Range {
    /// The numbers that a grade may be under any scope.
    pub fn of_grades(grades: &[Grade]) -> Self {
        let max = grades.iter().map(|grade| grade.number).max().unwrap_or(0).into();
        Self { min: 0.0, max, whole: true, above_min: false, special: None, step: 1.0 }
    }

    pub fn allows(&self, number: f64) -> bool {
        let within = (self.min..=self.max).contains(&number)
            && !(self.above_min && number == self.min)
            && !(self.whole && number.fract() != 0.0);
        within || self.special.map(f64::from) == Some(number)
    }
}

impl Choice {
    /// The key without its `:n`, and whether it had one.
    pub fn name(&self) -> (&'static str, bool) {
        self.key.strip_suffix(":n").map_or((self.key, false), |name| (name, true))
    }
}

impl Field {
    pub const fn new(label: &'static str, kind: Kind) -> Self {
        Self {
            key: "",
            label,
            help: "",
            kind,
            default: None,
            required: false,
            readers_own: false,
            repeats: false,
            rival: "",
            overrides: "",
            when: None,
        }
    }

    /// A flag with no default, for one that a table row supplies.
    pub const fn optional_flag(label: &'static str) -> Self {
        Self::new(label, Kind::Flag)
    }

    /// A flag that is off unless given.
    pub const fn flag(label: &'static str) -> Self {
        Self::optional_flag(label).default(0)
    }

    pub const fn number(label: &'static str, min: f64, max: f64) -> Self {
        let range = Range { min, max, whole: false, above_min: false, special: None, step: 1.0 };
        Self::new(label, Kind::Number(range))
    }

    pub const fn integer(label: &'static str, min: i32, max: i32) -> Self {
        let mut field = Self::number(label, min as f64, max as f64);
        field.range().whole = true;
        field
    }

    pub const fn choice(label: &'static str, choices: &'static [Choice]) -> Self {
        Self::new(label, Kind::Choice(choices))
    }

    pub const fn row(label: &'static str, table: &'static Table) -> Self {
        Self::new(label, Kind::Row { table, or_none: false })
    }

    pub const fn list(label: &'static str, item: &'static Field, min: usize, max: usize) -> Self {
        Self::new(label, Kind::List { item, min, max })
    }

    pub const fn group(label: &'static str, fields: &'static [Field]) -> Self {
        Self::new(label, Kind::Group(fields))
    }

    pub const fn keyed(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// For a choice, pass its variant: `Difficulty::Normal as i32`.
    pub const fn default(self, default: i32) -> Self {
        Self { default: Some(default as f64), ..self }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn readers_own(self) -> Self {
        Self { readers_own: true, ..self }
    }

    pub const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn rival(self, rival: &'static str) -> Self {
        Self { rival, ..self }
    }

    pub const fn overrides(self, overrides: &'static str) -> Self {
        Self { overrides, ..self }
    }

    pub const fn when(self, when: &'static When) -> Self {
        Self { when: Some(when), ..self }
    }

    pub const fn above_min(mut self) -> Self {
        self.range().above_min = true;
        self
    }

    pub const fn or_special(mut self, special: i8) -> Self {
        self.range().special = Some(special);
        self
    }

    pub const fn step(mut self, step: f64) -> Self {
        self.range().step = step;
        self
    }

    const fn range(&mut self) -> &mut Range {
        match &mut self.kind {
            Kind::Number(range) => range,
            // Declarations are constants, so this stops the build, not a calculation.
            _ => panic!("only a number has a range"),
        }
    }

    /// The fields inside a group; none for any other kind.
    pub fn members(&self) -> &'static [Field] {
        if let Kind::Group(fields) = self.kind { fields } else { &[] }
    }
}

/// Joins lists of declarations at compile time. `N` is their total length.
pub(crate) const fn concat<T: Copy, const N: usize>(blank: T, lists: &[&[T]]) -> [T; N] {
    let mut all = [blank; N];
    let (mut list, mut filled) = (0, 0);
    while list < lists.len() {
        let mut index = 0;
        while index < lists[list].len() {
            all[filled] = lists[list][index];
            (index, filled) = (index + 1, filled + 1);
        }
        list += 1;
    }
    all
}
