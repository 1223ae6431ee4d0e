//! The `zrf` program. It reaches the rules only through the `zrf` library.

mod cli;
mod server;

fn main() -> std::process::ExitCode {
    cli::main()
}
