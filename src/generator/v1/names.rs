//! What generated levels are called, and what they say.

use super::Difficulty;
use crate::rules::Dice;

const FIRST: [&str; 40] = [
    "Amber", "Ancient", "Bramble", "Brass", "Broken", "Chalk", "Cobalt", "Copper", "Crooked",
    "Deep", "Drowsy", "Echoing", "Fern", "Flint", "Frosty", "Granite", "Heron", "Hidden", "Hollow",
    "Iron", "Ivy", "Lantern", "Lonely", "Marble", "Midnight", "Misty", "Mossy", "Narrow", "Otter",
    "Pebble", "Quiet", "Restless", "Rusty", "Salt", "Silver", "Slate", "Sunken", "Tangled",
    "Willow", "Winding",
];

const SECOND: [&str; 30] = [
    "aqueduct",
    "basin",
    "baths",
    "brook",
    "canal",
    "cascade",
    "cellar",
    "channel",
    "cistern",
    "conduit",
    "culvert",
    "delta",
    "ditch",
    "falls",
    "flume",
    "ford",
    "fountain",
    "grotto",
    "gully",
    "harbour",
    "lagoon",
    "lock",
    "millrace",
    "rapids",
    "reservoir",
    "siphon",
    "sluice",
    "spring",
    "weir",
    "well",
];

pub fn pick(dice: &mut Dice) -> String {
    format!("{} {}", dice.pick(&FIRST), dice.pick(&SECOND))
}

pub fn about(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "Every open cell can be wetted, and one long pipe can do it.",
        Difficulty::Medium => {
            "Every open cell can be wetted. Reach a dead end just as the water reaches the outlet."
        }
        Difficulty::Hard => {
            "Every open cell can be wetted. The dead ends must all fill at the last moment."
        }
    }
}
