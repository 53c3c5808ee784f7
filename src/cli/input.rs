//! The arguments that say which board a command works on.

use std::io::{self, Write};
use std::path::Path;

use anyhow::ensure;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::formats::{self, Contents, Loaded, text};
use crate::rules::GivenPipes;

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct BoardArgs {
    /// Which board of a judge file, from 1
    #[arg(long, value_name = "N")]
    pub case: Option<usize>,

    /// What becomes of a judge board's pipes
    #[arg(long, value_name = "HOW", default_value = "keep", value_parser = given_pipes())]
    pub pipes: GivenPipes,
}

fn given_pipes() -> impl TypedValueParser<Value = GivenPipes> {
    const CHOICES: [(&str, GivenPipes, &str); 4] = [
        ("keep", GivenPipes::Keep, "Leave them there, free to change"),
        ("lock", GivenPipes::Lock, "Fix them"),
        ("clear", GivenPipes::Clear, "Remove them"),
        ("scramble", GivenPipes::Scramble, "Turn each at random"),
    ];
    let values = CHOICES.map(|(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(|given| {
        CHOICES.iter().find(|(name, ..)| *name == given).map_or(GivenPipes::Keep, |choice| choice.1)
    })
}

/// Loads `source`, prints its warnings, and makes sure that it has the board that `--case` names.
pub fn load(source: &Path, args: &BoardArgs) -> anyhow::Result<Loaded> {
    let loaded = formats::load(source)?;
    warn(&loaded.warnings);
    let boards = match &loaded.contents {
        Contents::Level { .. } => 1,
        Contents::Boards(boards) => boards.len(),
    };
    check_case(&loaded.name, args.case, boards)?;
    Ok(loaded)
}

pub fn warn(warnings: &[String]) {
    for warning in warnings {
        // A warning that cannot be shown is no reason to stop.
        let _ = writeln!(io::stderr(), "riser: warning: {warning}");
    }
}

pub fn check_case(name: &str, case: Option<usize>, boards: usize) -> anyhow::Result<()> {
    let case = case.unwrap_or(1);
    ensure!(
        (1..=boards).contains(&case),
        "{name}: --case {case} is out of range: it has {}, counted from 1",
        text::counted(boards, "board")
    );
    Ok(())
}
