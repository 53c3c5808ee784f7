//! The colours of a picture.

use crate::rules::{Pos, Race};

#[derive(Clone, Copy)]
pub struct Palette {
    pub(super) panel: &'static str,
    pub(super) floor: &'static str,
    pub(super) tile: &'static str,
    pub(super) steel: &'static str,
    pub(super) brass: &'static str,
    pub(super) water: &'static str,
    pub(super) arms: [&'static str; 6],
    pub(super) foam: &'static str,
    pub(super) good: &'static str,
    pub(super) bad: &'static str,
    pub(super) change: &'static str,
    pub(super) ink: &'static str,
}

impl Palette {
    /// The colour of the water in a cell: its arm's, as on the screen.
    pub(super) fn water_at(&self, race: &Race, at: Pos) -> &'static str {
        let after_trunk = race.arm(at).and_then(|arm| arm.name.checked_sub(1));
        after_trunk.map_or(self.water, |index| self.arms[index % self.arms.len()])
    }
}

pub const DARK: Palette = Palette {
    panel: "#12161d",
    floor: "#232b3b",
    tile: "#293244",
    steel: "#9aa7b8",
    brass: "#e3b34c",
    water: "#2f8fee",
    arms: ["#f5a742", "#c98cf5", "#35d0c5", "#e8e36a", "#f79ac8", "#a9b8ff"],
    foam: "#c9ecff",
    good: "#63d88a",
    bad: "#ff7a6b",
    change: "#e79bff",
    ink: "#eef2f7",
};

pub const LIGHT: Palette = Palette {
    panel: "#faf8f3",
    floor: "#e8e4da",
    tile: "#e2ddd1",
    steel: "#596375",
    brass: "#b5720f",
    water: "#1668cf",
    arms: ["#b35300", "#8a35c4", "#00777a", "#6f6a00", "#b82878", "#3d3d9e"],
    foam: "#22b2e6",
    good: "#12753a",
    bad: "#c42020",
    change: "#9326b8",
    ink: "#1d2430",
};
