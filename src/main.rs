//! The `puluc` command.

fn main() -> std::process::ExitCode {
    puluc::cli::main(std::env::args_os().collect()).into()
}
