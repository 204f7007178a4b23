//! The JavaScript exports. Each throws `{ code, path, message }` for bad input.

#[cfg(feature = "balance")]
mod balance;
#[cfg(feature = "full")]
mod explore;
#[cfg(feature = "full")]
mod markup;
#[cfg(all(feature = "full", feature = "rmxp"))]
mod project;
mod tape;

use crate::json::{Json, MAX_DEPTH, too_deep};
use crate::{Error, Scenario, Tables, Tag};
use js_sys::{Array, Map, Number, Object, Reflect};
use wasm_bindgen::prelude::*;

/// Smaller and faster than the default allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Answers a scenario, given as an object or as JSON text.
///
/// # Errors
/// Any fault in the scenario.
#[wasm_bindgen]
pub fn calculate(scenario: &JsValue) -> Result<JsValue, JsValue> {
    let scenario = read_scenario(scenario).map_err(thrown)?;
    let outcome = crate::calculate_with(&scenario, &tables()).map_err(thrown)?;
    Ok(tape::send(&|tape| outcome.write(tape)))
}

/// Describes the calculators in this file, or only the one with this id.
#[wasm_bindgen]
pub fn catalog(only: &JsValue) -> JsValue {
    let only = only.as_string();
    tape::send(&|tape| crate::catalog::describe(&tables(), only.as_deref(), tape))
}

/// Reads an object of attribute names and values into `{ scenario, options }`.
///
/// # Errors
/// As [`Tag::read`].
#[wasm_bindgen(js_name = readTag)]
pub fn read_tag(attributes: &JsValue) -> Result<JsValue, JsValue> {
    respond(from_js(attributes).and_then(|attributes| {
        let entries = attributes.entries().iter();
        let pairs: Vec<_> =
            entries.map(|(name, value)| (&**name, value.as_str().unwrap_or(""))).collect();
        let tag = Tag::read(&pairs, &tables())?;
        Ok(Json::object([("scenario", tag.scenario.0), ("options", tag.options)]))
    }))
}

/// Says which of `ids` a scenario names. A file holds one game, so the caller lists them all.
///
/// # Errors
/// The scenario names none of them.
#[wasm_bindgen(js_name = chooseCalculator)]
pub fn choose_calculator(scenario: &JsValue, ids: &JsValue) -> Result<JsValue, JsValue> {
    respond(from_js(ids).and_then(|ids| {
        let mut names = ids.items().iter().filter_map(Json::as_str);
        Ok(ids.items()[read_scenario(scenario)?.choose_calculator(&mut names)?].clone())
    }))
}

/// The tables of the project in use, or else the games' own.
#[cfg(feature = "full")]
fn tables() -> crate::tables::Held<'static> {
    #[cfg(feature = "rmxp")]
    if let Some(tables) = project::current() {
        return tables;
    }
    crate::tables::Held::Borrowed(Tables::built_in())
}

#[cfg(not(feature = "full"))]
fn tables() -> &'static Tables {
    Tables::built_in()
}

#[allow(clippy::needless_pass_by_value)]
fn thrown(error: Error) -> JsValue {
    tape::send(&|tape| error.write(tape))
}

fn respond(result: Result<Json, Error>) -> Result<JsValue, JsValue> {
    result.map(|json| to_js(&json)).map_err(thrown)
}

fn to_js(json: &Json) -> JsValue {
    tape::send(&|tape| json.write(tape))
}

fn read_scenario(scenario: &JsValue) -> Result<Scenario, Error> {
    match text_in(scenario) {
        Some(text) => text.parse(),
        None => from_js(scenario).map(Scenario::from),
    }
}

/// Asking first is quicker than a failed `as_string`.
fn text_in(value: &JsValue) -> Option<String> {
    if value.is_string() { value.as_string() } else { None }
}

/// `as_f64` answers through memory, which is slow enough to keep for NaN and the infinities.
fn number_in(value: &JsValue) -> Option<f64> {
    if Number::is_finite(value) {
        Some(value.unchecked_into_f64())
    } else if value.is_object() {
        None
    } else {
        value.as_f64()
    }
}

/// Copies a JavaScript value by hand, so that every key is seen and a cycle is refused.
fn from_js(value: &JsValue) -> Result<Json, Error> {
    copy(value, 0, &mut 0)
}

/// `size` grows by about the bytes that each value would take as JSON text.
fn copy(value: &JsValue, depth: usize, size: &mut usize) -> Result<Json, Error> {
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    let text = text_in(value);
    *size += 2 + text.as_ref().map_or(0, String::len);
    Scenario::check_size(*size)?;
    Ok(if let Some(text) = text {
        text.into()
    } else if let Some(number) = number_in(value) {
        Json::Number(number)
    } else if let Some(flag) = value.as_bool() {
        flag.into()
    } else if let Some(array) = value.dyn_ref::<Array>() {
        let mut items = Vec::new();
        for index in 0..array.length() {
            items.push(copy(&array.get(index), depth + 1, size)?);
        }
        Json::List(items)
    } else if value.is_object() && !value.is_instance_of::<Map>() {
        // A map has no keys of its own, so it would silently count as an empty object.
        let mut entries = Vec::new();
        for key in Object::keys(value.unchecked_ref::<Object>()).iter() {
            let value = Reflect::get(value, &key)
                .map_err(|_| Error::new("wrong_type", "A property threw when it was read."))?;
            let key = key.as_string().unwrap_or_default();
            *size += key.len();
            if !value.is_undefined() {
                entries.push((key.into(), copy(&value, depth + 1, size)?));
            }
        }
        Json::Object(entries)
    } else {
        Json::Null
    })
}
