//! Gives the module a stack as deep as the rules may need. The default is 1 MB.

const STACK_BYTES: usize = 16 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
    }
}
