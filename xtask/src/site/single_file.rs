//! The page with all its scripts and styles inside. To export a game, the page adds that and the engine's module.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Files, replace_once, with_head};
use crate::shell::Result;

/// It may reach nothing but what it holds.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; style-src data:; \
    img-src data: blob:; media-src blob:; connect-src data: blob:; base-uri 'none'; form-action 'none'";

pub(super) fn template(index: &str, files: &Files) -> Result<String> {
    let (mut page, mut imports) = (with_head(index, POLICY, "file")?, Vec::new());
    for (name, bytes) in files.iter().filter(|(name, _)| *name != "engine.js") {
        let inlined = |media_type| {
            page.replace(&format!("\"{name}\""), &format!("\"{}\"", data_url(media_type, bytes)))
        };
        match name.rsplit('.').next() {
            Some("css") => page = inlined("text/css"),
            Some("svg") => page = inlined("image/svg+xml"),
            _ => {
                let script = with_bare_imports(name, str::from_utf8(bytes)?);
                imports.push(format!("\"{name}\": \"{}\"", data_url("text/javascript", script.as_bytes())));
            }
        }
    }
    let scripts = format!(
        "<meta name=\"zrf-engine-script\" content=\"{}\" />\n<!-- game -->\n\
         <script type=\"importmap\">{{\"imports\": {{{}}}}}</script>\n\
         <script type=\"module\">import \"page/main.js\";</script>",
        data_url("text/javascript", &files["engine.js"]),
        imports.join(",\n"),
    );
    replace_once(&page, r#"<script type="module" src="page/main.js"></script>"#, &scripts)
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A module in a data URL has no folder, so it names the others by their whole paths, which the import map knows.
fn with_bare_imports(name: &str, script: &str) -> String {
    let line = |line: &str| {
        let import = line.strip_suffix("\";").and_then(|line| line.rsplit_once("from \""));
        let Some((start, relative)) = import else { return format!("{line}\n") };
        let mut path: Vec<_> = name.split('/').collect();
        path.pop();
        for part in relative.split('/').filter(|&part| part != ".") {
            if part == ".." { _ = path.pop() } else { path.push(part) }
        }
        format!("{start}from \"{}\";\n", path.join("/"))
    };
    script.lines().map(line).collect()
}
