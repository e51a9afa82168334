//! The `puluc` command.

fn main() -> std::process::ExitCode {
    puluc::cli::main()
}
