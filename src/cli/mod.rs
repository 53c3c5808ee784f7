//! The command line: arguments, and one file a command.

mod board_args;
mod bundle;
mod cases;
mod check;
mod daily;
mod edit;
mod explain;
mod generate;
mod manual;
mod messages;
mod output;
mod picture_args;
mod play;
mod replay;
mod score;
mod search;
mod setting_flags;
mod show;
mod solve;
mod status_line;
mod test;
mod values;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueHint};

use self::board_args::BoardArgs;
use self::setting_flags::SettingFlags;
use crate::rules::GivenPipes;
use crate::store::folder;
use crate::store::settings::Setting;
use crate::tui::Start;

const EXAMPLES: &str = "\
Examples:
  riser                                   Open the game
  riser sample.in --case 2                Play the second board of a judge file
  riser replay sample.in                  Step through a judge board as given
  riser replay level.toml --export a.svg  Make a moving picture of a solution
  riser score < sample.in                 Print one score a line
  riser solve level.toml                  Find and prove par
  riser explain level.toml                Reason it out step by step
  riser check my-levels                   Check a folder of levels
  riser bundle my-levels -o pack.toml     Make one file of them, to send
  riser test -- ./a.out                   Judge a solution to FZU 1892
  riser generate --size 7 --difficulty hard --seed 1 > level.toml";

#[derive(Parser)]
#[command(
    version,
    about,
    after_help = EXAMPLES,
    override_usage = "riser [OPTIONS] [FILE]\n       riser <COMMAND>"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// What to play: a level, a pack, a folder of levels, a judge file, a share code, or `-`
    #[arg(value_hint = ValueHint::AnyPath)]
    file: Option<PathBuf>,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Replay(replay::Args),
    Score(score::Args),
    Solve(solve::Args),
    Explain(explain::Args),
    Show(show::Args),
    Check(check::Args),
    Bundle(bundle::Args),
    Cases(cases::Args),
    Test(test::Args),
    Generate(generate::Args),
    Edit(edit::Args),
    Daily(daily::Args),
    /// Build against the water, with pipes that come in order
    Arcade {
        /// Play the same boards and pipes as another game with this seed
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        #[command(flatten)]
        settings: SettingFlags,
    },
    /// Print every action with its keys, as the config file names them
    Keys,
    /// Print a script that completes riser's arguments in a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

impl Command {
    fn takes_settings(&self) -> bool {
        use Command::{Arcade, Daily, Edit, Play, Replay};
        matches!(self, Play(_) | Replay(_) | Edit(_) | Daily(_) | Arcade { .. })
    }
}

/// Runs the command in the program's arguments. Bad input exits with 1, and bad usage with 2.
pub fn run() -> ExitCode {
    match dispatch(parse(std::env::args_os().collect())) {
        Ok(code) => code,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error gone too, there is nobody left to tell.
            let _ = writeln!(io::stderr(), "riser: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// A command's name plays a file or a folder of that name, if nothing else is asked for and there
/// is a terminal to play it on.
fn parse(arguments: Vec<OsString>) -> Cli {
    let is_playable = |argument: &OsString| {
        argument.to_str().is_some_and(Command::has_subcommand)
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && folder::open(Path::new(argument), GivenPipes::Keep).is_ok()
    };
    if let Some(index) = arguments.iter().position(is_playable) {
        let mut as_file = arguments.clone();
        as_file[index] = Path::new(".").join(&arguments[index]).into();
        if let Ok(cli @ Cli { command: None, .. }) = Cli::try_parse_from(as_file) {
            return cli;
        }
    }
    Cli::try_parse_from(arguments).unwrap_or_else(|error| messages::exit_with(error))
}

fn dispatch(cli: Cli) -> anyhow::Result<ExitCode> {
    let Cli { command, file, board, settings } = cli;
    let has_board = file.is_some() || board.case.is_some() || board.pipes() != GivenPipes::Keep;
    if has_board && (command.is_some() || file.is_none()) {
        messages::exit_with_usage(
            "a file, --case, --pipes and --changes go together, and after any command",
        );
    }
    if command.as_ref().is_some_and(|command| !command.takes_settings()) {
        settings.warn_unless(|_| false, "a command that prints text");
    }
    let done = match (command, file) {
        (None, None) => settings.open(Start::Title, Vec::new()),
        (None, Some(file)) => {
            play::run(play::Args { file, board, settings: SettingFlags::default() }, settings)
        }
        (Some(Command::Play(args)), _) => play::run(args, settings),
        (Some(Command::Replay(args)), _) => replay::run(args, settings),
        (Some(Command::Score(args)), _) => score::run(&args),
        (Some(Command::Solve(args)), _) => solve::run(&args),
        (Some(Command::Explain(args)), _) => explain::run(&args),
        (Some(Command::Show(args)), _) => show::run(&args),
        (Some(Command::Check(args)), _) => return check::run(&args),
        (Some(Command::Bundle(args)), _) => bundle::run(&args),
        (Some(Command::Cases(args)), _) => cases::run(&args),
        (Some(Command::Test(args)), _) => return test::run(&args),
        (Some(Command::Generate(args)), _) => generate::run(&args),
        (Some(Command::Edit(args)), _) => edit::run(args, settings),
        (Some(Command::Daily(args)), _) => daily::run(args, settings),
        (Some(Command::Arcade { seed, settings: own }), _) => {
            let settings = own.or(settings);
            let what = "an arcade round, which keeps its own time";
            settings.warn_unless(|setting| setting != Setting::Pace, what);
            settings.open(Start::Arcade { seed }, Vec::new())
        }
        (Some(Command::Keys), _) => manual::keys(),
        (Some(Command::Completions { shell }), _) => manual::completions(shell),
        (Some(Command::Man), _) => manual::man_page(),
    };
    done.map(|()| ExitCode::SUCCESS)
}

/// Whether the output's reader has all that it wants, as `head` does.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
