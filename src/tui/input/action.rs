//! Everything that a key can ask for, with its name in the config file and its usual keys.

use crate::rules::{Pipe, Side};

/// Makes [`Action`] and [`ACTIONS`] from one list.
macro_rules! actions {
    ({ $($member:expr => $($family_words:literal),+;)+ } $($action:ident => $($words:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Action { Move(Side), Draw(Side), Lay(Pipe), $($action,)+ }

        /// An action, its name, its keys with spaces between, and what it does.
        pub const ACTIONS: &[(Action, &str, &str, &str)] = {
            use {Action::*, Pipe::*, Side::*};
            &[$(($member, $($family_words),+),)+ $(($action, $($words),+),)+]
        };
    };
}

actions! {
    {
        Move(West) => "left", "left h", "Move left, or step back a tick";
        Move(North) => "up", "up k", "Move up";
        Move(South) => "down", "down j", "Move down";
        Move(East) => "right", "right l", "Move right, or step on a tick";
        Draw(West) => "draw_left", "shift+left H", "Draw or inspect to the left";
        Draw(North) => "draw_up", "shift+up K", "Draw or inspect upwards";
        Draw(South) => "draw_down", "shift+down J", "Draw or inspect downwards";
        Draw(East) => "draw_right", "shift+right L", "Draw or inspect to the right";
        Lay(Horizontal) => "lay_1", "1", "Lay ─";
        Lay(Vertical) => "lay_2", "2", "Lay │";
        Lay(SouthEast) => "lay_3", "3", "Lay ┌";
        Lay(SouthWest) => "lay_4", "4", "Lay ┐";
        Lay(NorthWest) => "lay_5", "5", "Lay ┘";
        Lay(NorthEast) => "lay_6", "6", "Lay └";
        Lay(Cross) => "lay_7", "7", "Lay ┼";
    }
    Confirm => "confirm", "enter", "Choose, open the valve, or go on";
    Back => "back", "esc", "Go back; nothing is discarded";
    Help => "help", "? f1", "Show the rules and every key";
    Settings => "settings", ",", "Open the settings";
    Quit => "quit", "q", "Quit";
    First => "first", "home", "Jump to the start";
    Last => "last", "end", "Jump to the end";
    PageUp => "page_up", "pgup", "Move a page up";
    PageDown => "page_down", "pgdn", "Move a page down";
    Next => "next", "n", "Go to the next level or board";
    Previous => "previous", "p", "Go to the one before";
    Open => "open", "o", "Open a file, a folder or a share code";
    Cycle => "cycle", "space", "Lay the next pipe, or turn it";
    Erase => "erase", "x 0 delete backspace", "Empty the cell, or put its pipe back";
    Restart => "restart", "R X", "Start afresh; again, lift the pipes that were given";
    Undo => "undo", "u", "Undo";
    Redo => "redo", "U ctrl+r ctrl+y", "Redo";
    Pen => "pen", "d", "Put the pen down, or lift it";
    Pull => "pull", "a", "Pull a stretch of pipe sideways";
    Mark => "mark", "f", "Mark a pipe certain or a cell dry; then draw to note a side";
    Checkpoint => "checkpoint", "s", "Keep the board as a checkpoint; again, go to the one before";
    GoTo => "go_to", "g", "Go to a cell, a tick or a board";
    Labels => "labels", "N", "Number the pipes: none, ticks or codes";
    Sort => "sort", "> /", "Sort a file's boards, or list those that spill";
    Zoom => "zoom", "z", "Zoom out; from the overview, to the largest cells";
    Hint => "hint", "i", "Help: a review, then an idea, its evidence and the move";
    Fill => "fill", "!", "Lay all that is plainly forced";
    ShowMe => "show_me", "m", "Show a solution; in the editor, each of them";
    Replay => "replay", "r", "Replay the run, or your best";
    Share => "share", "c", "Copy a share code, or the daily result";
    Edit => "edit", "e", "Open the board in the editor";
    Play => "play", "space", "Play or pause the water";
    Faster => "faster", "+ =", "Speed the water up";
    Slower => "slower", "-", "Slow the water down";
    Rock => "rock", "# 8", "Place a rock, or take one away";
    Inlet => "inlet", "I", "Place the inlet; again, turn it";
    Outlet => "outlet", "O", "Place the outlet; again, turn it";
    Details => "details", "tab", "Read on: in a hint, a level's details or a replay's legend";
    Save => "save", "s ctrl+s", "Save the level";
    Export => "export", "w", "Write the board to another file";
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
