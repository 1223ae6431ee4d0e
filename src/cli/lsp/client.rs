//! The editor's capabilities.

use lsp_types::{ClientCapabilities, MarkupKind};

/// What the editor has said that it can show.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub prefers_markdown: bool,
    pub shows_related: bool,
    pub shows_tags: bool,
}

impl Client {
    pub fn of(capabilities: ClientCapabilities) -> Self {
        let document = capabilities.text_document.unwrap_or_default();
        let formats = document.hover.and_then(|hover| hover.content_format).unwrap_or_default();
        let diagnostics = document.publish_diagnostics.unwrap_or_default();
        Self {
            prefers_markdown: formats.first() == Some(&MarkupKind::Markdown),
            shows_related: diagnostics.related_information == Some(true),
            shows_tags: diagnostics.tag_support.is_some(),
        }
    }
}
