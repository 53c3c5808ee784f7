//! What riser prints about itself: its keys, shell completions and the man page.

use std::io::{self, Write};

use clap::CommandFactory;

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

pub fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // Into memory first, because clap panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "riser", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command in place of clap's references to other pages.
pub fn man_page() -> anyhow::Result<()> {
    let mut riser = Cli::command().disable_help_subcommand(true);
    riser.build();
    let (page, out) = (clap_mangen::Man::new(riser.clone()), &mut io::stdout().lock());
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
