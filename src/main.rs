//! The `riser` program. Everything is in the library.

fn main() -> std::process::ExitCode {
    riser::run()
}
