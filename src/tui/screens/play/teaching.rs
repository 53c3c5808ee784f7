//! What a level says of the tool that it teaches, with the player's own keys.

use crate::game::library::Tool;
use crate::rules::Pipe;
use crate::tui::{Action, Keymap};

pub fn tool_line(tool: Tool, keymap: &Keymap) -> String {
    let key = |action| keymap.label(action);
    let arrows = Action::MOVES.map(key).concat();
    match tool {
        Tool::Cycle => {
            format!("Press {} to lay a pipe, or click a cell twice.", key(Action::Cycle))
        }
        Tool::Pen => format!(
            "Press {} to put the pen down, and draw with {arrows}. It lifts at OUT. Or drag the mouse.",
            key(Action::Pen)
        ),
        Tool::Pull => format!(
            "Press {} and then {} to pull the line up into the gap.",
            key(Action::Pull),
            key(Action::UP)
        ),
        Tool::Erase => format!("Press {} to erase a pipe.", key(Action::Erase)),
        Tool::Cross => format!(
            "Where the water must split, press {} for a cross.",
            key(Action::Lay(Pipe::Cross))
        ),
        Tool::Lay => {
            let elbow = Pipe::SouthEast;
            format!(
                "Each pipe has its own key: {} lays {}.",
                key(Action::Lay(elbow)),
                elbow.glyph()
            )
        }
        Tool::Replay => format!("After a run, press {} to step through it.", key(Action::Replay)),
        Tool::Hint => format!("Stuck? Press {} for a hint.", key(Action::Hint)),
        Tool::Turn => format!("Press {} to turn a pipe, or click it.", key(Action::Cycle)),
        Tool::PutBack => {
            format!("Press {} to put a pipe back, which refunds the change.", key(Action::Erase))
        }

        Tool::Mark => format!("Press {} to mark a pipe that you are sure of.", key(Action::Mark)),
        Tool::Fill => format!("Press {} to lay all that is plainly forced.", key(Action::Fill)),
        Tool::Checkpoint => {
            format!("Press {} to set a checkpoint before you try an idea.", key(Action::Checkpoint))
        }
    }
}
