//! What a level of the campaign is there to teach.

use crate::reasoner::Technique;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Tool(Tool),
    Technique(Technique),
}

impl Lesson {
    pub fn tool(self) -> Option<Tool> {
        if let Lesson::Tool(tool) = self { Some(tool) } else { None }
    }

    pub fn technique(self) -> Option<Technique> {
        if let Lesson::Technique(technique) = self { Some(technique) } else { None }
    }
}

/// Something to press. Its key always works, but is shown only once a level has taught it. In that
/// level, using it is no help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Cycle,
    Pen,
    Pull,
    Erase,
    Cross,
    Hint,
    Lay,
    Turn,

    PutBack,
    Mark,
    Checkpoint,
    Fill,
    Replay,
}
