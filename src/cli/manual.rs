//! What riser prints about itself: its keys, shell completions and the man page.

use std::io::{self, Write};

use clap_complete::Shell;

use super::{command_line, messages};
use crate::store::{ConfigFile, Folders};
use crate::tui::Keymap;

pub fn keys() -> anyhow::Result<()> {
    let config = Folders::of_user().map(|folders| ConfigFile::in_folder(&folders.config));
    let (settings, faults) =
        config.as_ref().map(|config| config.read(Default::default())).unwrap_or_default();
    let (keymap, key_faults) = Keymap::new(&settings.keys);
    messages::warn(&[faults, key_faults].concat());
    Ok(io::stdout().write_all(keymap.table().as_bytes())?)
}

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    let mut riser = command_line();
    if shell == Shell::Zsh {
        // With `[FILE]`, zsh would look for the command in the word after it.
        let flags = riser.get_arguments().filter(|arg| !arg.is_positional()).cloned();
        riser =
            clap::Command::new("riser").args(flags).subcommands(riser.get_subcommands().cloned());
    }
    // Into memory first, because clap panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut riser, "riser", &mut script);
    // zsh's first word may still be a file.
    let script =
        String::from_utf8(script)?.replace(":_riser_commands\"", ":{_riser_commands; _files}\"");
    Ok(io::stdout().write_all(script.as_bytes())?)
}

/// One page, with a section for each command in place of clap's references to other pages.
pub fn man_page() -> anyhow::Result<()> {
    let mut riser = command_line().disable_help_subcommand(true);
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
