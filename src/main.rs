//! The `zrf` program.

fn main() -> std::process::ExitCode {
    zrf::cli::main()
}
