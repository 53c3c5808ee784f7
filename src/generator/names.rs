//! What generated levels are called.

use crate::rules::Dice;

const FIRST: &str = "Amber Ancient Bramble Brass Broken Chalk Cobalt Copper Crooked Deep Drowsy \
    Echoing Fern Flint Frosty Granite Heron Hidden Hollow Iron Ivy Lantern \
    Lonely Marble Midnight Misty Mossy Narrow Otter Pebble Quiet Restless Rusty \
    Salt Silver Slate Sunken Tangled Willow Winding";

const SECOND: &str = "aqueduct basin baths brook canal cascade cellar channel cistern conduit \
    culvert delta ditch falls flume ford fountain grotto gully harbour lagoon \
    lock millrace rapids reservoir siphon sluice spring weir well";

pub fn pick(dice: &mut Dice) -> String {
    [FIRST, SECOND].map(|words| dice.pick(&Vec::from_iter(words.split(' ')))).join(" ")
}
