//! Compiles `crates/wasm`, and makes the script that loads it.

use std::{
    env,
    path::{Path, PathBuf},
};

use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{Result, cargo, command, read, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "site";

/// The script and the module. The script is no ES module, since a page in a local file cannot start those as workers.
pub(super) fn build() -> Result<(String, Vec<u8>)> {
    let target_dir = root().join("target/wasm");
    let mut build =
        cargo(&["build", "--locked", "--package", "zrf-wasm", "--target", TARGET, "--profile", PROFILE]);
    if let Some(tools) = other_toolchain()? {
        let path = env::var_os("PATH").unwrap_or_default();
        build.env("RUSTC", tools.join("rustc"));
        build.env("PATH", env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?);
    }
    run(build.arg("--target-dir").arg(&target_dir))?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(target_dir.join(TARGET).join(PROFILE).join("zrf_wasm.wasm"));
    bindgen.no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut output = bindgen.generate_output()?;
    Ok((output.js().into(), output.wasm_mut().emit_wasm()))
}

/// The folder of conda-forge's Rust, if the usual one lacks the target and micromamba can install that.
fn other_toolchain() -> Result<Option<PathBuf>> {
    if Path::new(read(&mut command("rustc", &["--print", "target-libdir", "--target", TARGET]))?.trim())
        .is_dir()
    {
        return Ok(None);
    }
    let prefix = root().join("target/conda");
    if !prefix.join("lib/rustlib").join(TARGET).is_dir() {
        let mut create =
            command("micromamba", &["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"]);
        run(create.arg(&prefix).args(["rust=1.96", &format!("rust-std-{TARGET}=1.96")]))
            .map_err(|_| format!("Rust has no WebAssembly target here: run `rustup target add {TARGET}`"))?;
    }
    Ok(Some(prefix.join("bin")))
}
