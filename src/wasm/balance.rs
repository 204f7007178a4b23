//! The exports of the balance page's own file: the importer and the report.

use super::project::Project;
use super::{from_js, tables, thrown, to_js};
use crate::json::Json;
use crate::rmxp::{self, balance::roster};
use js_sys::{Map, Uint8Array};
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct ProjectFiles(rmxp::ProjectFiles);

#[wasm_bindgen]
impl ProjectFiles {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::needless_pass_by_value)]
    pub fn new(paths: Vec<String>) -> Result<Self, JsValue> {
        rmxp::ProjectFiles::choose(&paths).map(Self).map_err(thrown)
    }

    /// No more than this of any file is needed to read it or to refuse it.
    #[wasm_bindgen(js_name = readLimit)]
    pub fn read_limit() -> usize {
        rmxp::Project::MAX_BYTES + 1
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.paths().map(Into::into).collect()
    }

    /// `contents` maps each of `paths` to its bytes.
    pub fn import(&self, contents: &Map) -> Result<Project, JsValue> {
        let read = |path: &str| {
            let bytes = contents.get(&path.into()).dyn_into::<Uint8Array>();
            bytes.map(|bytes| bytes.to_vec()).map_err(|_| io::Error::other("pick it again"))
        };
        self.0.import(read).map(Project).map_err(thrown)
    }
}

#[wasm_bindgen]
impl Project {
    pub fn save(&self) -> String {
        self.0.to_json()
    }
}

/// The actors, equipment and enemies that a plan can name.
#[wasm_bindgen]
pub fn roster() -> JsValue {
    to_js(&roster::describe(&tables()))
}

#[wasm_bindgen]
pub struct Balance(rmxp::Balance<'static>);

#[wasm_bindgen]
impl Balance {
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &JsValue) -> Result<Self, JsValue> {
        from_js(plan)
            .and_then(|plan| rmxp::Balance::holding(&plan, tables()))
            .map(Self)
            .map_err(thrown)
    }

    pub fn heading(&self) -> JsValue {
        to_js(&self.0.heading())
    }

    pub fn advance(&mut self) -> bool {
        self.0.advance()
    }

    /// What has been found since the last call, and how far it has come.
    pub fn take(&self) -> JsValue {
        let (mut found, progress) = (self.0.take_findings(), self.0.progress());
        found.add("stage", self.0.stage().into());
        found.add("done", (progress.done as f64 / progress.total.max(1) as f64).into());
        to_js(&found)
    }

    /// A report, given as JSON text, as CSV.
    pub fn csv(report: &str) -> Result<String, JsValue> {
        Json::parse(report).map(|report| rmxp::Balance::csv_of(&report)).map_err(thrown)
    }
}
