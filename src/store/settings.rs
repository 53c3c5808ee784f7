//! What a player can set, and the values that each setting takes.

use std::collections::BTreeMap;

use clap::ValueEnum;
use clap::builder::PossibleValue;

/// Makes [`Settings`] and [`Setting`] from one list. The config file, the flags and the settings
/// screen all follow it.
macro_rules! settings {
    ($($setting:ident($title:literal, $about:literal) $key:ident: $type:ty = $default:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $(pub $key: $type,)*
            /// The names of the keys for each action that has been rebound.
            pub keys: BTreeMap<String, Vec<String>>,
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($key: $default,)* keys: BTreeMap::new() }
            }
        }

        impl Settings {
            pub fn get(&self, setting: Setting) -> &dyn Choice {
                match setting { $(Setting::$setting => &self.$key,)* }
            }

            pub fn get_mut(&mut self, setting: Setting) -> &mut dyn Choice {
                match setting { $(Setting::$setting => &mut self.$key,)* }
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting { $($setting,)* }

        impl Setting {
            pub const ALL: &[Setting] = &[$(Setting::$setting,)*];

            /// Its name in the config file. With hyphens, it is also its flag.
            pub fn key(self) -> &'static str {
                [$(stringify!($key),)*][self as usize]
            }

            pub fn title(self) -> &'static str {
                [$($title,)*][self as usize]
            }

            pub fn about(self) -> &'static str {
                [$($about,)*][self as usize]
            }
        }
    };
}

settings! {
    Theme("Theme", "Auto is dark or light, as the terminal is, with the colours of your own \
                    theme.toml. Terminal uses the terminal's colours.")
        theme: ThemeName = ThemeName::Auto;
    Colors("Colours", "How many colours the terminal can show. Choose fewer if they look wrong.")
        colors: Colors = Colors::Auto;
    Glyphs("Glyphs", "Choose ASCII if the lines of the pipes don't meet.")
        glyphs: Glyphs = Glyphs::Auto;
    Pace("Pace", "How fast the water runs in a level or a replay.")
        pace: Pace = Pace::Normal;
    ReducedMotion("Reduced motion", "The water moves a whole cell at a time, with no \
                                     splashes or sparks.")
        reduced_motion: bool = false;
    Preview("Preview", "While you build, show where the water would go.")
        preview: bool = true;
    Mouse("Mouse", "Off gives the mouse back to the terminal, for selecting text.")
        mouse: bool = true;
    Describe("Describe cells", "For screen readers: say what the cell holds, and show \
                                the terminal's own cursor.")
        describe: bool = false;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ThemeName {
    Auto,
    Dark,
    Light,
    HighContrast,
    Terminal,
    Monochrome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Colors {
    Auto,
    #[value(name = "truecolor")]
    True,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Glyphs {
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Pace {
    Slow,
    Normal,
    Fast,
}

impl Pace {
    /// As a multiple of the usual speed.
    pub fn speed(self) -> f64 {
        [0.5, 1.0, 2.0][self as usize]
    }
}

/// A setting that takes one of a few named values.
pub trait Choice {
    fn values(&self) -> Vec<PossibleValue>;
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);

    fn index_of(&self, name: &str) -> Option<usize> {
        self.values().iter().position(|value| value.matches(name, true))
    }

    fn name(&self) -> String {
        self.values()[self.chosen()].get_name().to_owned()
    }

    fn to_toml(&self) -> String {
        format!("{:?}", self.name())
    }
}

impl Choice for bool {
    fn values(&self) -> Vec<PossibleValue> {
        vec![
            PossibleValue::new("off").aliases(["false", "no", "f", "n", "0"]),
            PossibleValue::new("on").aliases(["true", "yes", "t", "y", "1"]),
        ]
    }

    fn chosen(&self) -> usize {
        usize::from(*self)
    }

    fn choose(&mut self, index: usize) {
        *self = index == 1;
    }

    fn to_toml(&self) -> String {
        self.to_string()
    }
}

/// An enum that a setting can hold.
trait Listed: ValueEnum + Copy + PartialEq {}
impl Listed for ThemeName {}
impl Listed for Colors {}
impl Listed for Glyphs {}
impl Listed for Pace {}

impl<T: Listed> Choice for T {
    fn values(&self) -> Vec<PossibleValue> {
        T::value_variants().iter().filter_map(T::to_possible_value).collect()
    }

    fn chosen(&self) -> usize {
        T::value_variants().iter().position(|value| value == self).unwrap_or(0)
    }

    fn choose(&mut self, index: usize) {
        *self = T::value_variants()[index];
    }
}
