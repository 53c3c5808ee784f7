//! Everything that a key can ask for, with its name in the config file and its usual keys.

use crate::rules::{Pipe, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Move(Side),
    Draw(Side),
    Lay(Pipe),
    Confirm,
    Back,
    Help,
    Settings,
    Quit,
    First,
    Last,
    PageUp,
    PageDown,
    Next,
    Previous,
    Open,
    Cycle,
    Erase,
    Restart,
    Undo,
    Redo,
    Pen,
    Pull,
    Mark,
    Checkpoint,
    GoTo,
    Labels,
    Sort,
    Zoom,
    Hint,
    Fill,
    ShowMe,
    Replay,
    Share,
    Edit,
    Play,
    Faster,
    Slower,
    Rock,
    Inlet,
    Outlet,
    Details,
    Save,
    Export,
}

impl Action {
    pub const LEFT: Action = Action::Move(Side::West);
    pub const UP: Action = Action::Move(Side::North);
    pub const DOWN: Action = Action::Move(Side::South);
    pub const RIGHT: Action = Action::Move(Side::East);

    pub const MOVES: [Action; 4] = [Action::LEFT, Action::UP, Action::DOWN, Action::RIGHT];
    pub fn lays() -> [Action; 7] {
        Pipe::ALL.map(Action::Lay)
    }

    pub const DRAWS: [Action; 4] = [
        Action::Draw(Side::West),
        Action::Draw(Side::North),
        Action::Draw(Side::South),
        Action::Draw(Side::East),
    ];
}

/// An action, its name, its keys with spaces between, and what it does.
pub const ACTIONS: [(Action, &str, &str, &str); 55] = [
    (Action::LEFT, "left", "left h", "Move left, or step back a tick"),
    (Action::UP, "up", "up k", "Move up"),
    (Action::DOWN, "down", "down j", "Move down"),
    (Action::RIGHT, "right", "right l", "Move right, or step on a tick"),
    (Action::Draw(Side::West), "draw_left", "shift+left H", "Draw or inspect to the left"),
    (Action::Draw(Side::North), "draw_up", "shift+up K", "Draw or inspect upwards"),
    (Action::Draw(Side::South), "draw_down", "shift+down J", "Draw or inspect downwards"),
    (Action::Draw(Side::East), "draw_right", "shift+right L", "Draw or inspect to the right"),
    (Action::Lay(Pipe::Horizontal), "lay_1", "1", "Lay ─"),
    (Action::Lay(Pipe::Vertical), "lay_2", "2", "Lay │"),
    (Action::Lay(Pipe::SouthEast), "lay_3", "3", "Lay ┌"),
    (Action::Lay(Pipe::SouthWest), "lay_4", "4", "Lay ┐"),
    (Action::Lay(Pipe::NorthWest), "lay_5", "5", "Lay ┘"),
    (Action::Lay(Pipe::NorthEast), "lay_6", "6", "Lay └"),
    (Action::Lay(Pipe::Cross), "lay_7", "7", "Lay ┼"),
    (Action::Confirm, "confirm", "enter", "Choose, open the valve, or go on"),
    (Action::Back, "back", "esc", "Go back; nothing is discarded"),
    (Action::Help, "help", "? f1", "Show the rules and every key"),
    (Action::Settings, "settings", ",", "Open the settings"),
    (Action::Quit, "quit", "q", "Quit"),
    (Action::First, "first", "home", "Jump to the start"),
    (Action::Last, "last", "end", "Jump to the end"),
    (Action::PageUp, "page_up", "pgup", "Move a page up"),
    (Action::PageDown, "page_down", "pgdn", "Move a page down"),
    (Action::Next, "next", "n", "Go to the next level or board"),
    (Action::Previous, "previous", "p", "Go to the one before"),
    (Action::Open, "open", "o", "Open a file, a folder or a share code"),
    (Action::Cycle, "cycle", "space", "Lay the next pipe, or turn it"),
    (Action::Erase, "erase", "x 0 delete backspace", "Empty the cell, or put its pipe back"),
    (Action::Restart, "restart", "R X", "Start afresh; again, lift the pipes that were given"),
    (Action::Undo, "undo", "u", "Undo"),
    (Action::Redo, "redo", "U ctrl+r ctrl+y", "Redo"),
    (Action::Pen, "pen", "d", "Put the pen down, or lift it"),
    (Action::Pull, "pull", "a", "Pull a stretch of pipe sideways"),
    (Action::Mark, "mark", "f", "Mark a pipe certain or a cell dry; then draw to note a side"),
    (
        Action::Checkpoint,
        "checkpoint",
        "s",
        "Keep the board as a checkpoint; again, go to the one before",
    ),
    (Action::GoTo, "go_to", "g", "Go to a cell, a tick or a board"),
    (Action::Labels, "labels", "N", "Number the pipes: none, ticks or codes"),
    (Action::Sort, "sort", "> /", "Sort a file's boards, or list those that spill"),
    (Action::Zoom, "zoom", "z", "Zoom out; from the overview, to the largest cells"),
    (Action::Hint, "hint", "i", "Help: a review, then an idea, its evidence and the move"),
    (Action::Fill, "fill", "!", "Lay all that is plainly forced"),
    (Action::ShowMe, "show_me", "m", "Show a solution; in the editor, each of them"),
    (Action::Replay, "replay", "r", "Replay the run, or your best"),
    (Action::Share, "share", "c", "Copy a share code, or the daily result"),
    (Action::Edit, "edit", "e", "Open the board in the editor"),
    (Action::Play, "play", "space", "Play or pause the water"),
    (Action::Faster, "faster", "+ =", "Speed the water up"),
    (Action::Slower, "slower", "-", "Slow the water down"),
    (Action::Rock, "rock", "# 8", "Place a rock, or take one away"),
    (Action::Inlet, "inlet", "I", "Place the inlet; again, turn it"),
    (Action::Outlet, "outlet", "O", "Place the outlet; again, turn it"),
    (
        Action::Details,
        "details",
        "tab",
        "Read on: in a hint, a level's details or a replay's legend",
    ),
    (Action::Save, "save", "s ctrl+s", "Save the level"),
    (Action::Export, "export", "w", "Write the board to another file"),
];
