//! What a player can set, and the values that each setting takes.

use std::collections::BTreeMap;

use clap::ValueEnum;
use toml_edit::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ThemeName {
    #[default]
    Auto,
    Dark,
    Light,
    HighContrast,
    Monochrome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Colors {
    #[default]
    Auto,
    #[value(name = "truecolor")]
    True,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Glyphs {
    #[default]
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Pace {
    Slow,
    #[default]
    Normal,
    Fast,
}

impl Pace {
    /// As a multiple of the usual speed.
    pub fn speed(self) -> f64 {
        [0.5, 1.0, 2.0][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    pub colors: Colors,
    pub glyphs: Glyphs,
    pub pace: Pace,
    pub reduced_motion: bool,
    pub preview: bool,
    pub mouse: bool,
    pub describe: bool,
    /// The names of the keys for each action that has been rebound.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: ThemeName::default(),
            colors: Colors::default(),
            glyphs: Glyphs::default(),
            pace: Pace::default(),
            reduced_motion: false,
            preview: true,
            mouse: true,
            describe: false,
            keys: BTreeMap::new(),
        }
    }
}

/// A setting that takes one of a few named values.
pub trait Choice {
    fn names(&self) -> Vec<String>;
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);

    fn name(&self) -> String {
        self.names().swap_remove(self.chosen())
    }

    fn to_toml(&self) -> Value {
        self.name().into()
    }
}

impl Choice for bool {
    fn names(&self) -> Vec<String> {
        vec!["off".to_owned(), "on".to_owned()]
    }

    fn chosen(&self) -> usize {
        usize::from(*self)
    }

    fn choose(&mut self, index: usize) {
        *self = index == 1;
    }

    fn to_toml(&self) -> Value {
        (*self).into()
    }
}

/// A setting whose values are those of its flag.
trait Listed: ValueEnum + Copy + PartialEq {}
impl Listed for ThemeName {}
impl Listed for Colors {}
impl Listed for Glyphs {}
impl Listed for Pace {}

impl<T: Listed> Choice for T {
    fn names(&self) -> Vec<String> {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }

    fn chosen(&self) -> usize {
        T::value_variants().iter().position(|value| value == self).unwrap_or(0)
    }

    fn choose(&mut self, index: usize) {
        *self = T::value_variants()[index];
    }
}

impl Settings {
    /// Each setting under its name in the file.
    pub fn choices(&mut self) -> [(&'static str, &mut dyn Choice); 8] {
        [
            ("theme", &mut self.theme),
            ("colors", &mut self.colors),
            ("glyphs", &mut self.glyphs),
            ("pace", &mut self.pace),
            ("reduced_motion", &mut self.reduced_motion),
            ("preview", &mut self.preview),
            ("mouse", &mut self.mouse),
            ("describe", &mut self.describe),
        ]
    }

    pub fn choice(&mut self, name: &str) -> Option<&mut dyn Choice> {
        self.choices().into_iter().find(|&(known, _)| known == name).map(|(_, choice)| choice)
    }
}
