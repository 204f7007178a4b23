//! A game's own database, in place of the default one.

use super::{thrown, to_js};
use crate::explore::Link;
use crate::json::Json;
use crate::tables::Held;
use crate::{Tables, Warning, rmxp};
use js_sys::{Function, JSON, JsString};
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The tables of the project that [`Project::within`] is running a call for.
    static CURRENT: RefCell<Option<Arc<Tables>>> = const { RefCell::new(None) };
}

pub(super) fn current() -> Option<Held<'static>> {
    CURRENT.with_borrow(Clone::clone).map(Held::Shared)
}

#[wasm_bindgen]
pub struct Project(pub(super) rmxp::Project);

#[wasm_bindgen]
impl Project {
    /// Reads a saved database, given as JSON text or as an object.
    #[wasm_bindgen(constructor)]
    pub fn new(saved: &JsValue) -> Result<Self, JsValue> {
        let text = match saved.dyn_ref::<JsString>() {
            Some(text) => text.clone(),
            None if saved.is_object() => JSON::stringify(saved)?,
            None => "null".into(),
        };
        rmxp::Project::check_size(text.length() as usize).map_err(thrown)?;
        text.as_string().unwrap_or_default().parse().map(Self).map_err(thrown)
    }

    /// The rows that a share link carries, if it carries any.
    #[wasm_bindgen(js_name = inLink)]
    pub fn in_link(address: &str) -> Result<Option<Project>, JsValue> {
        let project = Link::read(address).and_then(|link| rmxp::Project::from_link(&link));
        Ok(project.map_err(thrown)?.map(Self))
    }

    /// Runs `call`. Every export that it calls reads this project's tables.
    pub fn within(&self, call: &Function) -> Result<JsValue, JsValue> {
        let outer = CURRENT.replace(Some(Arc::clone(&self.0.tables)));
        let returned = call.call0(&JsValue::UNDEFINED);
        CURRENT.set(outer);
        returned
    }

    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> JsValue {
        to_js(&Json::list(self.0.warnings(), Warning::to_json))
    }
}
