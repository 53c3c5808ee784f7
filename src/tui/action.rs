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
    CycleBack,
    Erase,
    Clear,
    Restart,
    Undo,
    Redo,
    Preview,
    ZoomOut,
    ZoomIn,
    Hint,
    OnTrack,
    ShowMe,
    Replay,
    Share,
    Edit,
    Play,
    Step,
    Faster,
    Slower,
    Pause,
    Rock,
    Inlet,
    Outlet,
    Details,
    Save,
    SaveAs,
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
    (Action::Draw(Side::West), "draw_left", "shift+left H", "Draw to the left"),
    (Action::Draw(Side::North), "draw_up", "shift+up K", "Draw upwards"),
    (Action::Draw(Side::South), "draw_down", "shift+down J", "Draw downwards"),
    (Action::Draw(Side::East), "draw_right", "shift+right L", "Draw to the right"),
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
    (Action::Cycle, "cycle", "space", "Lay the next pipe"),
    (Action::CycleBack, "cycle_back", "b", "Lay the pipe before"),
    (Action::Erase, "erase", "x 0 delete backspace", "Empty the cell"),
    (Action::Clear, "clear", "X", "Empty the board"),
    (Action::Restart, "restart", "R", "Start afresh"),
    (Action::Undo, "undo", "u", "Undo"),
    (Action::Redo, "redo", "U ctrl+r ctrl+y", "Redo"),
    (Action::Preview, "preview", "v", "Switch the preview of the water"),
    (Action::ZoomOut, "zoom_out", "z", "Zoom out"),
    (Action::ZoomIn, "zoom_in", "Z", "Zoom in"),
    (Action::Hint, "hint", "i", "Show a hint; again, take it"),
    (Action::OnTrack, "on_track", "t", "Ask whether par is still within reach"),
    (Action::ShowMe, "show_me", "m", "Replay a par solution"),
    (Action::Replay, "replay", "r", "Replay the run, or your best"),
    (Action::Share, "share", "c", "Copy a share code, or the daily result"),
    (Action::Edit, "edit", "e", "Open the board in the editor"),
    (Action::Play, "play", "space", "Play or pause the water"),
    (Action::Step, "step", ".", "Step on a tick"),
    (Action::Faster, "faster", "+ =", "Speed the water up"),
    (Action::Slower, "slower", "-", "Slow the water down"),
    (Action::Pause, "pause", "P", "Pause the arcade"),
    (Action::Rock, "rock", "# 8", "Place a rock, or take one away"),
    (Action::Inlet, "inlet", "I", "Place the inlet; again, turn it"),
    (Action::Outlet, "outlet", "O", "Place the outlet; again, turn it"),
    (Action::Details, "details", "tab", "Set the name, text, size and stock"),
    (Action::Save, "save", "s ctrl+s", "Save the level"),
    (Action::SaveAs, "save_as", "S", "Save it under another name"),
    (Action::Export, "export", "w", "Write it as a judge file"),
];
