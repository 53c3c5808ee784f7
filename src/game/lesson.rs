//! What a level of the campaign is there to teach.

use crate::reasoner::Technique;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Tool(Tool),
    Technique(Technique),
}

/// Something to press. Where it is taught, using it is no help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Hint,
    OnTrack,
}
