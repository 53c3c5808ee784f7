//! What a level says of the tool that it teaches, with the player's own keys.

use crate::game::Tool;
use crate::rules::Pipe;
use crate::tui::{Action, Keymap};

pub fn tool_line(tool: Tool, keymap: &Keymap) -> String {
    let key = |action| keymap.label(action);
    let arrows = Action::MOVES.map(key).concat();
    match tool {
        Tool::Cycle => format!(
            "Press {} to lay a pipe, and again to change it. {arrows} move.",
            key(Action::Cycle)
        ),
        Tool::Pen => format!(
            "Press {} to put the pen down, and draw with {arrows}. Or drag the mouse.",
            key(Action::Pen)
        ),
        Tool::Pull => format!(
            "On a line, press {} and then {} to pull it longer.",
            key(Action::Pull),
            key(Action::UP)
        ),
        Tool::Erase => {
            format!("{} erases a pipe, and {} undoes.", key(Action::Erase), key(Action::Undo))
        }
        Tool::Lay => {
            format!("Each pipe has a key: {} lays a cross.", key(Action::Lay(Pipe::Cross)))
        }
        Tool::Hint => format!("Stuck? {} gives a hint.", key(Action::Hint)),
        Tool::OnTrack => format!("{} asks if you can still reach par.", key(Action::OnTrack)),
        Tool::Turn => format!("{} or a click turns a pipe.", key(Action::Cycle)),
        Tool::PutBack => {
            format!("{} puts a pipe back, and refunds the change.", key(Action::Erase))
        }
        Tool::NextEnd => format!("{} jumps to the next open end.", key(Action::NextEnd)),
        Tool::Mark => {
            format!("{} marks a pipe that you are sure of, or a cell as dry.", key(Action::Mark))
        }
        Tool::Checkpoint => format!(
            "{} sets a checkpoint, and {} flips back to it.",
            key(Action::Checkpoint),
            key(Action::Flip)
        ),
    }
}
