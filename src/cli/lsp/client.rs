use serde_json::Value;

/// What the editor has said that it can show.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub prefers_markdown: bool,
    pub shows_related: bool,
    pub shows_tags: bool,
}

impl Client {
    pub fn of(capabilities: &Value) -> Self {
        let (hover, diagnostics) =
            (&capabilities["textDocument"]["hover"], &capabilities["textDocument"]["publishDiagnostics"]);
        Self {
            prefers_markdown: hover["contentFormat"][0] == "markdown",
            shows_related: diagnostics["relatedInformation"] == true,
            shows_tags: diagnostics["tagSupport"].is_object(),
        }
    }
}
