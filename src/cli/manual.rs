//! What riser prints about itself: its keys, shell completions and the man page.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, messages};
use crate::store::{ConfigFile, Folders};
use crate::tui::Keymap;

pub fn keys() -> anyhow::Result<()> {
    let config = Folders::of_user().map(|folders| ConfigFile::in_folder(&folders.config));
    let (settings, faults) = config.as_ref().map(ConfigFile::read).unwrap_or_default();
    let (keymap, key_faults) = Keymap::new(&settings.keys);
    messages::warn(&[faults, key_faults].concat());
    Ok(io::stdout().write_all(keymap.table().as_bytes())?)
}

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    let script = match shell {
        Shell::Zsh => zsh_script(),
        Shell::Fish => fish_script(),
        _ => script(shell, Cli::command()),
    };
    Ok(io::stdout().write_all(script.as_bytes())?)
}

fn script(shell: Shell, mut riser: Command) -> String {
    // Into memory first, because clap panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut riser, "riser", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// clap's script would look for the command in the word after `[FILE]`. So it is made without that
/// argument, and the first word is then completed as a command or a file.
fn zsh_script() -> String {
    let riser = Cli::command();
    let flags = riser.get_arguments().filter(|arg| !arg.is_positional()).cloned();
    let without_file = Command::new("riser")
        .version(env!("CARGO_PKG_VERSION"))
        .args(flags)
        .subcommands(riser.get_subcommands().cloned());
    script(Shell::Zsh, without_file)
        .replace(":: :_riser_commands\"", ":: :{_riser_commands; _files}\"")
}

/// clap's script takes a flag that still lacks its value for a command, and would offer only files.
fn fish_script() -> String {
    script(Shell::Fish, Cli::command()).replace("or return\n", "or return 0\n")
}

/// One page, with a section for each command in place of clap's references to other pages.
pub fn man_page() -> anyhow::Result<()> {
    let mut riser = Cli::command().disable_help_subcommand(true);
    riser.build();
    // An empty date would be left out, and the version would take its place.
    let page = clap_mangen::Man::new(riser.clone()).title("RISER").date(" ").manual("Riser manual");
    let out = &mut io::stdout().lock();
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    let verbatim =
        |text: &str| format!(".nf\n{}\n.fi", text.replace('\\', "\\e").replace('-', "\\-"));
    writeln!(out, ".SH COMMANDS")?;
    for command in riser.get_subcommands() {
        let is_shared =
            |arg: &clap::Arg| arg.get_help_heading().is_some() || arg.get_id() == "help";
        let mut command = command
            .clone()
            .term_width(72)
            .mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
        writeln!(
            out,
            ".SS riser {}\n{}",
            command.get_name().to_owned(),
            verbatim(&command.render_help().to_string())
        )?;
    }
    writeln!(out, ".SH EXAMPLES\n{}", verbatim(super::EXAMPLES.trim_start_matches("Examples:\n")))?;
    writeln!(out, ".SH EXIT STATUS\n0 on success, 1 for bad input, 2 for bad usage.")?;
    Ok(())
}
