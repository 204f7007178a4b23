//! The JavaScript exports. Each throws `{ code, path, message }` for bad input.

#[cfg(feature = "balance")]
mod balance;
#[cfg(feature = "full")]
mod explore;
#[cfg(feature = "full")]
mod markup;
#[cfg(all(feature = "full", feature = "rmxp"))]
mod project;

use crate::json::{Json, MAX_DEPTH, too_deep};
use crate::{Error, Scenario, Tables, Tag};
use js_sys::{Array, Map, Object, Reflect};
use serde::Serialize;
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
    respond(
        read_scenario(scenario)
            .and_then(|scenario| Ok(crate::calculate_with(&scenario, &tables())?.to_json())),
    )
}

/// Describes the calculators in this file.
#[wasm_bindgen]
pub fn catalog() -> JsValue {
    to_js(&crate::catalog_with(&tables()))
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

#[cfg(feature = "full")]
#[allow(clippy::needless_pass_by_value)]
fn thrown(error: Error) -> JsValue {
    respond(Err(error)).unwrap_or_else(|thrown| thrown)
}

fn respond(result: Result<Json, Error>) -> Result<JsValue, JsValue> {
    match result {
        Ok(json) => Ok(to_js(&json)),
        Err(error) => Err(to_js(error.to_json().get("error").unwrap_or(&Json::Null))),
    }
}

fn to_js(json: &Json) -> JsValue {
    json.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

fn read_scenario(scenario: &JsValue) -> Result<Scenario, Error> {
    match scenario.as_string() {
        Some(text) => text.parse(),
        None => from_js(scenario).map(Scenario::from),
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
    let text = value.as_string();
    *size += 2 + text.as_ref().map_or(0, String::len);
    Scenario::check_size(*size)?;
    Ok(if let Some(text) = text {
        text.into()
    } else if let Some(number) = value.as_f64() {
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
