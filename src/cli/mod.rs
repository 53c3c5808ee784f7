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

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};

use self::board_args::BoardArgs;
use self::setting_flags::SettingFlags;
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

/// The settings that a command has a use for.
fn settings_of(command: &str) -> Vec<Setting> {
    let all = Setting::ALL.iter().copied();
    match command {
        "riser" | "play" | "replay" | "edit" | "daily" => all.collect(),
        "arcade" => all.filter(|&setting| setting != Setting::Pace).collect(),
        _ => Vec::new(),
    }
}

fn command_line() -> clap::Command {
    let with_settings = |command: clap::Command| {
        let settings = settings_of(command.get_name());
        // So that a negative number is refused as a value, and not as an unknown flag.
        command.args(settings.into_iter().map(setting_flags::arg)).allow_negative_numbers(true)
    };
    with_settings(Cli::command()).mut_subcommands(with_settings)
}

/// Runs the command in the program's arguments. Bad input exits with 1, and bad usage with 2.
pub fn run() -> ExitCode {
    let matches =
        command_line().try_get_matches().unwrap_or_else(|error| messages::exit_with(error));
    let settings = SettingFlags::given_in(&matches);
    if let Some(name) = matches.subcommand_name() {
        settings.allow_only(&settings_of(name), &format!("`riser {name}`"));
    }
    match dispatch(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), &settings)
    {
        Ok(code) => code,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            messages::note(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(
    Cli { command, file, board }: Cli,
    settings: &SettingFlags,
) -> anyhow::Result<ExitCode> {
    let command = match (command, file) {
        (None, Some(file)) => Command::Play(play::Args { file, board }),
        (Some(command), None) if board == BoardArgs::default() => command,
        (None, None) if board == BoardArgs::default() => {
            return settings.open(Start::Title, Vec::new()).map(|()| ExitCode::SUCCESS);
        }
        _ => messages::exit_with_usage(
            "a file, --case, --pipes and --changes go together, and after any command",
        ),
    };
    let done = match command {
        Command::Play(args) => play::run(args, settings),
        Command::Replay(args) => replay::run(args, settings),
        Command::Score(args) => score::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Cases(args) => cases::run(&args),
        Command::Test(args) => return test::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Edit(args) => edit::run(args, settings),
        Command::Daily(args) => daily::run(&args, settings),
        Command::Arcade { seed } => settings.open(Start::Arcade { seed }, Vec::new()),
        Command::Keys => manual::keys(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    done.map(|()| ExitCode::SUCCESS)
}

/// Whether the output's reader has all that it wants, as `head` does.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
