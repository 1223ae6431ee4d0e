//! Hosts [the application](zrf::app) in a browser, as the server of `zrf play` does on a computer.
//!
//! A static host cannot give a page shared memory, so there are no threads. One worker has the [`Host`], which answers
//! the page. Searches and jobs go as tickets to a [`Helper`] in another worker, and are cancelled by ending
//! that. `web/page/hosts/browser.js` starts the workers and passes their messages.

mod helper;
mod host;
mod line;
mod storage;
mod ticket;

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use zrf::{Error, Result, app::error_messages};

pub use self::{
    helper::Helper,
    host::{Files, Host},
};

// These are in `web/site/worker.js`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);

    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// It is thrown as the JSON of its messages.
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        to_json(&error_messages(&error)).into()
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the protocol has only keys that JSON can hold")
}

fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    serde_json::from_slice(json).map_err(|cause| Error::usage(format!("the request is malformed: {cause}")))
}
