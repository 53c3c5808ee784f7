//! What a level says of the tool that it teaches, with the player's own keys.

use crate::game::library::Tool;
use crate::rules::Pipe;
use crate::tui::{Action, Keymap};

pub fn tool_line(tool: Tool, keymap: &Keymap) -> String {
    let arrows = Action::MOVES.map(|it| keymap.label(it)).concat();
    let draw =
        format!("to put the pen down, and draw with {arrows}. It lifts at OUT. Or drag the mouse");
    let (action, does) = match tool {
        Tool::Cycle => (Action::Cycle, "to lay a pipe, or click a cell twice"),
        Tool::Pen => (Action::Pen, &*draw),
        Tool::Pull => (Action::Pull, "and move up to pull the line. Or click pull, and drag"),
        Tool::Erase => (Action::Erase, "to erase a pipe"),
        Tool::Cross => (Action::Lay(Pipe::Cross), "for a cross, or draw out of a line's side"),
        Tool::Lay => (Action::Lay(Pipe::Vertical), "to lay │. Each pipe has its own key"),
        Tool::Replay => (Action::Replay, "after a run to step through it"),
        Tool::Hint => (Action::Hint, "for a hint, if you are stuck"),
        Tool::Turn => (Action::Cycle, "to turn a pipe, or click it"),
        Tool::PutBack => (Action::Erase, "to put a pipe back, which refunds the change"),
        Tool::Mark => (Action::Mark, "to mark a pipe that you are sure of"),
        Tool::Fill => (Action::Fill, "to lay all that is plainly forced"),
        Tool::Checkpoint => (Action::Checkpoint, "to set a checkpoint before you try an idea"),
    };
    format!("Press {} {does}.", keymap.label(action))
}
