//! The `zrf` program. It reaches the rules only through the `zrf` library.

mod cli;
mod user_data;
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
