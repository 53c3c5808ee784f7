//! The arguments that say which board a command works on.

use anyhow::{bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::messages::{exit_with_usage, note, warn};
use crate::formats::Loaded;
use crate::game::library::Pack;
use crate::rules::{GivenPipes, Limits};
use crate::words::counted;

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct BoardArgs {
    /// Which board of a judge file or level of a pack, from 1
    #[arg(long, value_name = "N")]
    pub case: Option<usize>,

    /// What becomes of the pipes of a judge board or a share code [default: keep]
    #[arg(long = "pipes", value_name = "HOW", value_parser = given_pipes())]
    pub how: Option<GivenPipes>,
    /// Make it a repair puzzle, in which at most K cells may change
    #[arg(long, value_name = "K")]
    pub changes: Option<usize>,
}

fn given_pipes() -> impl TypedValueParser<Value = GivenPipes> {
    const CHOICES: [(&str, GivenPipes, &str); 5] = [
        ("keep", GivenPipes::Keep, "Leave them there, free to change"),
        ("lock", GivenPipes::Lock, "Fix them"),
        ("clear", GivenPipes::Clear, "Remove them"),
        ("scramble", GivenPipes::Scramble, "Turn each at random"),
        (
            "turn",
            GivenPipes::Limit(Limits::Turn(None)),
            "Make a puzzle in which they may only be turned",
        ),
    ];
    let values = CHOICES.map(|(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(|given| {
        CHOICES.iter().find(|(name, ..)| *name == given).map_or(GivenPipes::Keep, |choice| choice.1)
    })
}

impl BoardArgs {
    pub fn pipes(&self) -> GivenPipes {
        match (self.how.unwrap_or_default(), self.changes) {
            (how, None) => how,
            (GivenPipes::Keep, Some(most)) => GivenPipes::Limit(Limits::Repair(most)),
            (GivenPipes::Limit(limits), changes) => {
                GivenPipes::Limit(Limits::new(changes, limits.is_turn()))
            }
            _ => exit_with_usage("--changes goes with --pipes keep or turn"),
        }
    }

    /// The index of the entry that is asked for, if `pack` has it.
    pub fn choose(&self, pack: &Pack) -> anyhow::Result<usize> {
        check_case(&pack.title, self.case, pack.entries.len() + pack.left_out.len())?;
        if let Some((number, error)) = pack.left_out.iter().find(|out| Some(out.0) == self.case) {
            bail!("{}: {} {number}: {error}", pack.title, pack.noun());
        }
        let index = pack.numbers().position(|number| Some(number) == self.case).unwrap_or(0);
        if let GivenPipes::Limit(_) = self.pipes() {
            let has_pipes = !pack.entries[index].puzzle().level.limits.is_free();
            ensure!(has_pipes, "{}: it comes with no pipes to repair or turn", pack.title);
        }
        Ok(index)
    }

    /// A command fails on a judge file's bad board, unless it was asked for another.
    pub fn refuse_bad_boards(&self, pack: &Pack) -> anyhow::Result<()> {
        match pack.left_out.first().filter(|_| self.case.is_none() && pack.is_of_judge_boards()) {
            Some((number, fault)) => {
                bail!("{}: {fault}; --case picks a board other than board {number}", pack.title)
            }
            None => Ok(()),
        }
    }

    /// For a command that prints: reads what was `loaded`, and gives the index of the entry that is
    /// asked for.
    pub fn open(&self, loaded: Loaded) -> anyhow::Result<(Pack, usize)> {
        let pack = Pack::of_file(loaded, self.pipes());
        self.refuse_bad_boards(&pack)?;
        warn(&pack.warnings);
        self.choose(&pack).map(|index| (pack, index))
    }

    /// For a command that works on one board: says which, if the choice was not the user's.
    pub fn mention_choice(&self, pack: &Pack) {
        if let (None, count @ 2..) = (self.case, pack.entries.len()) {
            let (first, count) = (pack.numbers().next().unwrap_or(1), count + pack.left_out.len());
            note(&format!("{}: taking board {first} of {count}; --case picks another", pack.title));
        }
    }
}

pub fn check_case(name: &str, case: Option<usize>, boards: usize) -> anyhow::Result<()> {
    let case = case.unwrap_or(1);
    ensure!(
        (1..=boards).contains(&case),
        "{name}: --case {case} is out of range: it has {}, counted from 1",
        counted(boards, "board")
    );
    Ok(())
}
