//! The file that holds the player's settings.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{Item, Value};

use super::atomic_write;
use super::lenient_toml::LenientToml;
use super::paths::{make_private_folder, shown};
use super::settings::{Choice, Setting, Settings};
use crate::formats::{SavedText, text};

const FORMAT: i64 = 1;
const NEW_FILE: &str = r#"# Riser's settings. The settings screen writes this file and keeps your comments.
format = 1

# To rebind an action, list its keys. `riser keys` prints every action's name.
[keys]
# undo = ["u", "ctrl+b"]
"#;

impl Settings {
    fn take(&mut self, name: &str, item: &Item) -> Result<(), String> {
        match name {
            "format" if item.as_integer() == Some(FORMAT) => Ok(()),
            "format" => Err(format!("this riser knows format {FORMAT}, and uses what it can")),
            "keys" => self.take_keys(item),
            _ => {
                let setting = Setting::ALL.iter().find(|setting| setting.key() == name);
                let choice = self.get_mut(*setting.ok_or(format!("there is no setting `{name}`"))?);
                let given = match item.as_value() {
                    Some(Value::Boolean(on)) => on.value().name(),
                    Some(Value::String(word)) => word.value().clone(),
                    _ => item.to_string().trim().to_owned(),
                };
                let values = choice.values();
                let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
                choice.choose(choice.index_of(&given).ok_or_else(|| {
                    format!("{name} can't be `{given}`: it is one of {}", names.join(", "))
                })?);
                Ok(())
            }
        }
    }

    fn take_keys(&mut self, item: &Item) -> Result<(), String> {
        let mut result = Ok(());
        for (action, keys) in item.as_table_like().ok_or("`keys` must be a table")?.iter() {
            let names: Option<Vec<_>> = match keys.as_array() {
                Some(list) => list.iter().map(|key| key.as_str().map(str::to_owned)).collect(),
                None => keys.as_str().map(|key| vec![key.to_owned()]),
            };
            match names {
                Some(names) => drop(self.keys.insert(action.to_owned(), names)),
                None => result = Err(format!("the keys of `{action}` must be in quotes")),
            }
        }
        result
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

    /// Every setting that can be read, and what is wrong with the rest.
    pub fn read(&self) -> (Settings, Vec<String>) {
        let mut settings = Settings::default();
        let faults = match atomic_write::read_if_there(&self.0).and_then(decoded) {
            Err(error) => vec![format!(": {error}")],
            Ok(saved) => {
                let file = LenientToml::new(&saved.text);
                let faults = file.read(|name, item| settings.take(name, item));
                faults.iter().map(|(line, why)| format!(", line {line}: {why}")).collect()
            }
        };
        (settings, faults.iter().map(|fault| self.shown() + &text::escape(fault)).collect())
    }

    /// Changes one setting and keeps the rest of the file as it is, bad lines and all.
    pub(super) fn write(&self, name: &str, value: Value) -> io::Result<()> {
        self.0.parent().map(make_private_folder).transpose()?;
        atomic_write::update(&self.0, |old| {
            let saved = decoded(old)?;
            let text = LenientToml::new(&saved.text).edit(name, |file| {
                if file.get("format").and_then(Item::as_integer) > Some(FORMAT) {
                    return Err(io::Error::other("it is from a newer riser"));
                }
                let mut value = value.clone();
                if let Some(old) = file.get(name).and_then(Item::as_value) {
                    *value.decor_mut() = old.decor().clone();
                }
                file[name] = Item::Value(value);
                Ok(())
            })?;
            let bytes = saved.encode(&text);
            saved.check_replacement(&bytes).map(|()| Some(bytes))
        })
    }
}

fn decoded(file: Option<Vec<u8>>) -> io::Result<SavedText> {
    let bytes = file.unwrap_or_else(|| NEW_FILE.into());
    SavedText::read(&bytes).map_err(|error| io::Error::other(format!("it {error}")))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::settings::{Colors, Glyphs, Pace, ThemeName};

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
        assert_eq!(file.read(), (expected, Vec::new()));
    }

    #[test]
    fn the_manuals_examples_are_true() {
        let example = |page: &str| {
            let (_folder, file) =
                config(page.split("```").nth(1).unwrap().trim_start_matches("toml"));
            file.read()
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
        let (settings, faults) = file.read();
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
        file.write("mouse", false.to_toml()).unwrap();
        file.write("pace", Pace::Fast.to_toml()).unwrap();
        let expected = "# mine\nmouse = false # sometimes\npace = \"fast\"\n[keys]\nundo = \"z\"\n";
        assert_eq!(fs::read_to_string(&file.0).unwrap(), expected);
    }

    #[test]
    fn a_line_that_is_not_toml_costs_that_line_alone() {
        let good = "pace = 'slow'\n[keys]\nundo = [\n  'y',\n]\n";
        for bad in [
            "theme = light",
            "theme = \"light",
            "theme: light",
            "theme = [",
            "[[",
            "theme = \"\"\"a",
        ] {
            let (_folder, file) = config(format!("mouse = false\n{bad}\n{good}"));
            let (settings, faults) = file.read();
            assert_eq!(
                (settings.mouse, settings.pace, settings.keys.len()),
                (false, Pace::Slow, 1),
                "{bad}"
            );
            assert!(faults.len() == 1 && faults[0].contains(", line 2: "), "{faults:?}");
        }
        let (_folder, file) =
            config("pace = 'slow'\npace = 'fast'\n[keys\nundo = 'y'\nredo = z\nhint = 'f2'");
        let (settings, faults) = file.read();
        assert_eq!((settings.pace, settings.keys.len(), faults.len()), (Pace::Slow, 2, 3));
    }

    #[test]
    fn a_write_keeps_bad_lines_and_makes_a_comment_of_the_one_that_it_replaces() {
        let (_folder, file) = config("theme = light\r\npace: slow\r\n[keys\r\nundo = 'y'\r\n");
        file.write("theme", ThemeName::Dark.to_toml()).unwrap();
        let expected =
            "theme = \"dark\"\r\n# theme = light\r\npace: slow\r\n[keys\r\nundo = 'y'\r\n";
        assert_eq!(fs::read_to_string(&file.0).unwrap(), expected);
    }

    #[test]
    fn a_newer_file_is_left_alone() {
        let (_folder, file) = config("format = 2");
        assert!(file.write("mouse", false.to_toml()).is_err());
        assert_eq!(fs::read_to_string(&file.0).unwrap(), "format = 2");
    }

    #[test]
    fn windows_that_change_settings_at_once_lose_none() {
        let folder = tempfile::tempdir().unwrap();
        let config = &ConfigFile::in_folder(folder.path());
        std::thread::scope(|scope| {
            for (name, on) in [("preview", false), ("mouse", false), ("describe", true)] {
                scope.spawn(move || config.write(name, on.into()).unwrap());
            }
        });
        let expected =
            Settings { preview: false, mouse: false, describe: true, ..Settings::default() };
        assert_eq!(config.read(), (expected, Vec::new()));
    }
}
