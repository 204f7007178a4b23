//! What an editor's tag says: a scenario, and how the widget should show it.

use super::flat;
use super::{Checker, Field, Kind, Scenario, check};
use crate::calculator::Calculator;
use crate::json::Json;
use crate::{Error, Tables, text};

/// The widget's own attributes. No field may take one of these names.
pub(crate) const OPTIONS: &[&str] =
    &["scenario", "project", "view", "value", "group", "inputs", "locked", "working", "fallback"];

/// Attributes that wikis and site builders add by themselves.
const HOST_PREFIXES: &[&str] = &["mw", "parsoid", "v_", "sort_"];

/// The `data-` attributes of a page's element, or the parameters of a template call.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// Tidied, but with any bad value left as it was typed so that a form can show it.
    pub scenario: Scenario,
    /// The widget's own options, by name. `inputs` and `locked` are lists of paths.
    pub options: Json,
}

impl Tag {
    /// Reads name and value pairs. Names have no `data-` prefix.
    /// A flat field wins over the same field in a `scenario` attribute.
    ///
    /// ```
    /// use hitsheet::{Tables, Tag, calculate};
    ///
    /// let pairs = [("calculator", "pw.trick"), ("trick", "[[Fireball]]"), ("journey", "4")];
    /// let tag = Tag::read(&pairs, Tables::built_in())?;
    /// assert_eq!(calculate(&tag.scenario)?.number("damage"), Some(700.0));
    /// # Ok::<(), hitsheet::Error>(())
    /// ```
    ///
    /// # Errors
    /// An unknown calculator or name, a name given twice, or unreadable JSON in `scenario`.
    pub fn read(pairs: &[(&str, &str)], tables: &Tables) -> Result<Self, Error> {
        let size = pairs.iter().map(|(name, value)| name.len() + value.len()).sum();
        Scenario::check_size(size)?;
        let mut tree = Json::object([]);
        let mut options = Json::object([]);
        let mut named_calculator = Json::Null;
        let mut flat_pairs = Vec::new();
        for &(name, raw) in pairs {
            let key = text::fold_key(name);
            let Some(value) = flat::clean_value(raw) else { continue };
            if key == "scenario" {
                tree = Json::parse(raw).map_err(|error| error.at("scenario"))?;
            } else if key == "calculator" {
                named_calculator = value.into();
            } else if OPTIONS.contains(&key.as_str()) {
                options.add(key, value.into());
            } else if !HOST_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) {
                flat_pairs.push((text::trim(name), value));
            }
        }
        if let Json::Object(entries) = &mut tree
            && !named_calculator.is_null()
        {
            entries.retain(|(key, _)| !text::same_key(key, "calculator"));
            tree.add("calculator", named_calculator);
        }
        let mut scenario = Scenario(tree);
        let calculator = scenario.calculator()?;
        #[cfg(feature = "full")]
        let flat_pairs = crate::explore::question::take_attributes(
            &mut scenario.0,
            flat_pairs,
            calculator,
            tables,
        )?;
        let mut taken = Vec::new();
        for (name, value) in flat_pairs {
            let path = flat::resolve(name, calculator.fields)
                .ok_or_else(|| flat::unknown_name(name, calculator.fields, OPTIONS))?;
            flat::claim(&mut taken, &path)?;
            flat::place(&mut scenario.0, &path, value.into());
        }
        let mut tidied = tidy(&scenario.0, &calculator.root(), tables);
        if let Json::Object(entries) = &mut tidied {
            entries.retain(|(key, _)| !text::same_key(key, "calculator"));
            entries.insert(0, ("calculator".into(), calculator.id.into()));
        }
        Ok(Self { scenario: Scenario(tidied), options: read_options(options, calculator)? })
    }
}

/// Turns `inputs` and `locked` into lists of paths, and `working` into a flag.
fn read_options(mut options: Json, calculator: &Calculator) -> Result<Json, Error> {
    if let Json::Object(entries) = &mut options {
        for (name, value) in entries {
            let typed = value.as_str().unwrap_or("");
            let read = match &**name {
                "inputs" | "locked" => field_paths(typed, calculator.fields),
                "working" if text::same_key(typed, "open") => Ok(true.into()),
                "working" if text::same_key(typed, "closed") => Ok(false.into()),
                "working" => check::flag(value)
                    .map(Json::from)
                    .map_err(|_| Error::new("unknown_value", "Enter open or closed.")),
                _ => continue,
            };
            *value = read.map_err(|error| error.at(name))?;
        }
    }
    Ok(options)
}

fn field_paths(list: &str, fields: &'static [Field]) -> Result<Json, Error> {
    if text::same_key(list, "all") {
        return Ok(Json::list(fields, |field| field.key.into()));
    }
    let mut paths = Vec::new();
    for name in flat::pieces(list) {
        let Some(path) = flat::resolve(name, fields) else {
            return Err(Error { path: String::new(), ..flat::unknown_name(name, fields, &[]) });
        };
        paths.push(flat::dotted(&path).into());
    }
    Ok(Json::List(paths))
}

/// Rewrites each good value in its one tidy form, and leaves each bad one as it is.
fn tidy(json: &Json, field: &Field, tables: &Tables) -> Json {
    match (json, field.kind) {
        (Json::Object(entries), Kind::Group(fields)) => {
            let member =
                |(key, value): &(crate::json::Text, Json)| match check::find_field(fields, key) {
                    Some(index) => (fields[index].key.into(), tidy(value, &fields[index], tables)),
                    None => (key.clone(), value.clone()),
                };
            Json::Object(entries.iter().map(member).collect())
        }
        (Json::List(items), Kind::List { item, .. }) => {
            Json::list(items, |entry| tidy(entry, item, tables))
        }
        (Json::Text(list), Kind::List { item, max, .. }) => {
            tidy(&Json::List(flat::split_list(list, item, max)), field, tables)
        }
        _ => {
            let mut checker = Checker::new(tables);
            match checker.value(json, field) {
                // A name that warns stays a name, so that the result warns too.
                Ok(datum) if checker.warnings.is_empty() => datum.to_json(field, None),
                _ => json.clone(),
            }
        }
    }
}
