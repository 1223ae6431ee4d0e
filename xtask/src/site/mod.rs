//! Builds the static page: the files of `web/`, with the engine as WebAssembly in place of the server.

mod engine;
mod single_file;

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
};

use clap::Args;
use walkdir::WalkDir;

use crate::shell::{Result, root};

/// A static host sends no policy, so the page carries its own. It may load its own files, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' blob:; media-src blob:; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

/// By their paths in the site.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Args)]
pub struct Site {
    /// The folder to write to [default: target/site]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Site {
    pub fn run(self) -> Result<()> {
        let mut files = page_files()?;
        let (glue, module) = engine::build()?;
        files.insert("engine.js".into(), (glue + &source("site/worker.js")?).into());
        files
            .insert("single-file.html".into(), single_file::template(&source("index.html")?, &files)?.into());
        files.insert("index.html".into(), with_head(&source("index.html")?, POLICY, "site")?.into());
        files.insert("engine.wasm".into(), module);
        files.insert("service-worker.js".into(), service_worker(&files)?.into());

        let folder = self.out.unwrap_or_else(|| root().join("target/site"));
        for (name, bytes) in &files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }
        println!("{}", folder.display());
        Ok(())
    }
}

fn source(name: &str) -> Result<String> {
    Ok(fs::read_to_string(root().join("web").join(name))?)
}

/// The scripts, the styles and the icon, which `zrf play` serves too.
fn page_files() -> Result<Files> {
    let (web, mut files) = (root().join("web"), Files::new());
    for entry in
        ["art", "page", "style", "icon.svg"].into_iter().flat_map(|name| WalkDir::new(web.join(name)))
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|extension| ["js", "css", "svg"].map(Into::into).contains(&extension.to_owned()))
        {
            files.insert(path.strip_prefix(&web)?.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    Ok(files)
}

/// `host` tells the page where its engine is.
fn with_head(page: &str, policy: &str, host: &str) -> Result<String> {
    let tags = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\" />\n    \
         <meta name=\"zrf-host\" content=\"{host}\" />\n    <title>"
    );
    replace_once(page, "<title>", &tags)
}

fn replace_once(page: &str, old: &str, new: &str) -> Result<String> {
    let (before, after) = page.split_once(old).ok_or_else(|| format!("web/index.html has no `{old}`"))?;
    Ok([before, new, after].concat())
}

/// A browser installs it anew when its text changes, so that has a hash of all the other files.
fn service_worker(files: &Files) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let (version, names): (_, Vec<_>) = (hasher.finish(), files.keys().collect());
    Ok(format!(
        "const VERSION = \"{version:016x}\";\nconst FILES = {names:?};\n{}",
        source("site/service-worker.js")?
    ))
}
