//! The server behind the page. `web/tests` tries the page itself, in a browser.

mod autosave;
mod guards;
mod guests;
mod media;
mod requests;
mod server;
mod starting;
