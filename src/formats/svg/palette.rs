//! The colours of a picture.

#[derive(Clone, Copy)]
pub struct Palette {
    pub(super) panel: &'static str,
    pub(super) floor: &'static str,
    pub(super) tile: &'static str,
    pub(super) steel: &'static str,
    pub(super) brass: &'static str,
    pub(super) water: &'static str,
    pub(super) foam: &'static str,
    pub(super) rock: &'static str,
    pub(super) glint: &'static str,
    pub(super) good: &'static str,
    pub(super) bad: &'static str,
    pub(super) change: &'static str,
    pub(super) ink: &'static str,
}

pub const DARK: Palette = Palette {
    panel: "#12161d",
    floor: "#1a202a",
    tile: "#1f2632",
    steel: "#9aa7b8",
    brass: "#e3b34c",
    water: "#2f8fee",
    foam: "#c9ecff",
    rock: "#6b5d51",
    glint: "#968676",
    good: "#63d88a",
    bad: "#ff7a6b",
    change: "#e79bff",
    ink: "#eef2f7",
};

pub const LIGHT: Palette = Palette {
    panel: "#faf8f3",
    floor: "#efece4",
    tile: "#e2ddd1",
    steel: "#596375",
    brass: "#b5720f",
    water: "#1668cf",
    foam: "#22b2e6",
    rock: "#a79a8b",
    glint: "#d6cbbd",
    good: "#12753a",
    bad: "#c42020",
    change: "#9326b8",
    ink: "#1d2430",
};
