//! The file that holds the player's settings.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::atomic_write;
use super::paths::{make_private_folder, shown};
use super::settings::{Setting, Settings};
use crate::formats::{SavedText, text};

const FORMAT: &str = "1";
const NEW_FILE: &str = r#"# Riser's settings. The settings screen writes this file and keeps your comments.
format = 1

# To rebind an action, list its keys. `riser keys` prints every action's name.
[keys]
# undo = ["u", "ctrl+b"]
"#;

impl Settings {
    /// `written` is the value as the file spells it.
    fn take(&mut self, name: &str, value: &DeValue, written: &str) -> Result<(), String> {
        match name {
            "format" if written == FORMAT => Ok(()),
            "format" => Err(format!("this riser knows format {FORMAT}, and uses what it can")),
            "keys" => self.take_keys(value),
            _ => {
                let setting = Setting::ALL.iter().find(|setting| setting.key() == name);
                let choice = self.get_mut(*setting.ok_or(format!("there is no setting `{name}`"))?);
                let (given, values) = (value.as_str().unwrap_or(written), choice.values());
                let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
                choice.choose(choice.index_of(given).ok_or_else(|| {
                    format!("{name} can't be `{given}`: it is one of {}", names.join(", "))
                })?);
                Ok(())
            }
        }
    }

    fn take_keys(&mut self, table: &DeValue) -> Result<(), String> {
        let mut result = Ok(());
        for (action, keys) in table.as_table().ok_or("`keys` must be a table")? {
            let keys = keys.get_ref().as_array().map_or(std::slice::from_ref(keys), |list| list);
            match keys.iter().map(|key| key.get_ref().as_str().map(str::to_owned)).collect() {
                Some(names) => drop(self.keys.insert(action.to_string(), names)),
                None => result = Err(format!("the keys of `{action}` must be in quotes")),
            }
        }
        result
    }

    /// Every setting that can be read, and the first fault on each line that has one.
    fn updated_by(mut self, text: &str) -> (Settings, BTreeMap<usize, String>) {
        let (text, mut faults) = without_stray_lines(text);
        let (table, errors) = DeTable::parse_recoverable(&text);
        let mut note = |span: Range<usize>, why| {
            faults
                .entry(1 + text.bytes().take(span.start).filter(|&it| it == b'\n').count())
                .or_insert(why);
        };
        errors
            .iter()
            .for_each(|error| note(error.span().unwrap_or_default(), error.message().into()));
        for (name, value) in table.get_ref() {
            let written = text.get(value.span()).unwrap_or_default();
            if let Err(why) = self.take(name.get_ref(), value.get_ref(), written) {
                note(name.span(), why);
            }
        }
        (self, faults)
    }
}

#[derive(Clone, Debug)]
pub struct ConfigFile(PathBuf);

impl ConfigFile {
    pub fn in_folder(folder: &Path) -> ConfigFile {
        ConfigFile(folder.join("config.toml"))
    }

    pub fn shown(&self) -> String {
        shown(&self.0)
    }

    /// Every setting that can be read, over the `usual` ones, and what is wrong with the rest.
    pub fn read(&self, usual: Settings) -> (Settings, Vec<String>) {
        let (settings, faults) = match atomic_write::read_if_there(&self.0).and_then(decoded) {
            Ok(saved) => usual.updated_by(&saved.text),
            Err(error) => return (usual, vec![format!("{}: {error}", self.shown())]),
        };
        let told = |(line, why): (_, String)| {
            format!("{}, line {line}: {}", self.shown(), text::escape(&why))
        };
        (settings, faults.into_iter().map(told).collect())
    }

    pub fn theme_file(&self) -> PathBuf {
        self.0.with_file_name("theme.toml")
    }

    /// Changes one setting and keeps the rest of the file as it is, bad lines and all.
    pub(super) fn write(&self, name: &str, value: &str) -> io::Result<()> {
        self.0.parent().map(make_private_folder).transpose()?;
        atomic_write::update(&self.0, |old| {
            let saved = decoded(old)?;
            let bytes = saved.encode(&with_setting(&saved.text, name, value)?);
            saved.check_replacement(&bytes).map(|()| Some(bytes))
        })
    }
}

/// The parser recovers from a bad value, but gives up at a line that is no setting at all. So those
/// become comments of the same length, and are given as faults.
fn without_stray_lines(text: &str) -> (String, BTreeMap<usize, String>) {
    let (mut kept, mut faults) = (String::new(), BTreeMap::new());
    for (line, number) in text.split('\n').zip(1..) {
        let is_stray = !line.contains('=') && line.trim_start().starts_with(char::is_alphanumeric);
        kept += &(if is_stray { "#".repeat(line.len()) } else { line.to_owned() } + "\n");
        faults.extend(is_stray.then(|| (number, "a setting needs `=`".to_owned())));
    }
    (kept, faults)
}

fn with_setting(text: &str, name: &str, value: &str) -> io::Result<String> {
    let readable = without_stray_lines(text).0;
    let table = DeTable::parse_recoverable(&readable).0.into_inner();
    let format = table.get("format").and_then(|format| text.get(format.span()));
    if format.is_some_and(|format| format != FORMAT) {
        return Err(io::Error::other("it is from a newer riser"));
    }
    // A value that is left open runs on over other lines.
    let old = table.get(name).map(Spanned::span).filter(|it| {
        text.get(it.clone()).is_some_and(|old| !old.is_empty() && !old.contains('\n'))
    });
    Ok(match old {
        Some(old) => format!("{}{value}{}", &text[..old.start], &text[old.end..]),
        None => {
            // Above every line that sets anything, so that no bad one can hide it.
            let lines = text
                .split_inclusive('\n')
                .take_while(|line| line.starts_with('#') && line.ends_with('\n'));
            let (comments, rest) = text.split_at(lines.map(str::len).sum());
            format!("{comments}{name} = {value}\n{rest}")
        }
    })
}

fn decoded(file: Option<Vec<u8>>) -> io::Result<SavedText> {
    let bytes = file.unwrap_or_else(|| NEW_FILE.into());
    SavedText::read(&bytes).map_err(|error| io::Error::other(format!("it {error}")))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::settings::{Choice, Colors, Glyphs, Pace, ThemeName};

    fn config(text: impl AsRef<[u8]>) -> (tempfile::TempDir, ConfigFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ConfigFile::in_folder(folder.path());
        fs::write(&file.0, text).unwrap();
        (folder, file)
    }

    #[test]
    fn format_1_is_read_whole() {
        let (_folder, file) = config(include_str!("../../tests/fixtures/config/format-1.toml"));
        let keys = [("undo", vec!["u", "ctrl+b"]), ("hint", vec!["f2"])];
        let expected = Settings {
            theme: ThemeName::HighContrast,
            colors: Colors::Indexed,
            glyphs: Glyphs::Ascii,
            pace: Pace::Fast,
            reduced_motion: true,
            preview: false,
            mouse: false,
            keys: keys
                .map(|(action, keys)| (action.into(), keys.into_iter().map(String::from).collect()))
                .into(),
            ..Settings::default()
        };
        assert_eq!(file.read(Settings::default()), (expected, Vec::new()));
    }

    #[test]
    fn the_manuals_examples_are_true() {
        let example = |page: &str| {
            let (_folder, file) =
                config(page.split("```").nth(1).unwrap().trim_start_matches("toml"));
            file.read(Settings::default())
        };
        assert_eq!(example(include_str!("../../docs/saves.md")), (Settings::default(), Vec::new()));
        let (rebound, faults) = example(include_str!("../../docs/keys.md"));
        assert_eq!((rebound.keys.len(), faults.len()), (2, 0));
    }

    #[test]
    fn a_bad_setting_is_named_and_the_good_ones_hold() {
        let (_folder, file) = config(
            "\u{feff}theme = \"pink\\u001b\"\r\npace = \"Slow\"\r\nmuose = true\r\ncolors = 16",
        );
        let (settings, faults) = file.read(Settings::default());
        assert_eq!(
            settings,
            Settings { pace: Pace::Slow, colors: Colors::Basic, ..Settings::default() }
        );
        assert!(faults[0].contains(r"line 1: theme can't be `pink\x1b`"), "{faults:?}");
        assert!(faults[1].ends_with("line 3: there is no setting `muose`"), "{faults:?}");
    }

    #[test]
    fn a_write_keeps_the_rest_of_the_file() {
        let (_folder, file) = config("# mine\nmouse = true # sometimes\n[keys]\nundo = \"z\"\n");
        file.write("mouse", &false.to_toml()).unwrap();
        file.write("pace", &Pace::Fast.to_toml()).unwrap();
        let expected = "# mine\npace = \"fast\"\nmouse = false # sometimes\n[keys]\nundo = \"z\"\n";
        assert_eq!(fs::read_to_string(&file.0).unwrap(), expected);
    }

    #[test]
    fn a_line_that_is_not_toml_costs_that_line_alone() {
        let good = "pace = 'slow'\n[keys]\nundo = [\n  'y',\n]\n";
        for bad in ["theme = light", "theme = \"light", "theme: light", "theme", "theme ="] {
            let (_folder, file) = config(format!("mouse = false\n{bad}\n{good}"));
            let (settings, faults) = file.read(Settings::default());
            assert_eq!(
                (settings.mouse, settings.pace, settings.keys.len()),
                (false, Pace::Slow, 1),
                "{bad}"
            );
            assert!(faults.len() == 1 && faults[0].contains(", line 2: "), "{faults:?}");
        }
        let (_folder, file) =
            config("pace = 'slow'\npace = 'fast'\n[keys]\nundo = 'y'\nredo = z\nhint = 'f2'");
        let (settings, faults) = file.read(Settings::default());
        assert_eq!((settings.pace, settings.keys.len(), faults.len()), (Pace::Slow, 3, 2));
    }

    #[test]
    fn a_write_keeps_bad_lines_and_mends_its_own() {
        let (_folder, file) = config("theme = light\r\npace: slow\r\n[keys\r\nundo = 'y'\r\n");
        file.write("theme", &ThemeName::Dark.to_toml()).unwrap();
        let expected = "theme = \"dark\"\r\npace: slow\r\n[keys\r\nundo = 'y'\r\n";
        assert_eq!(fs::read_to_string(&file.0).unwrap(), expected);
    }

    #[test]
    fn a_newer_file_is_left_alone() {
        let (_folder, file) = config("format = 2");
        assert!(file.write("mouse", &false.to_toml()).is_err());
        assert_eq!(fs::read_to_string(&file.0).unwrap(), "format = 2");
    }

    #[test]
    fn windows_that_change_settings_at_once_lose_none() {
        let folder = tempfile::tempdir().unwrap();
        let config = &ConfigFile::in_folder(folder.path());
        std::thread::scope(|scope| {
            for (name, on) in [("preview", false), ("mouse", false), ("describe", true)] {
                scope.spawn(move || config.write(name, &on.to_toml()).unwrap());
            }
        });
        let expected =
            Settings { preview: false, mouse: false, describe: true, ..Settings::default() };
        assert_eq!(config.read(Settings::default()), (expected, Vec::new()));
    }
}
