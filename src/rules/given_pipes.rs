//! What becomes of the pipes that come with a judge board or a share code.

use super::{Board, Cell, Dice, Level, Limits, PipeKind, Pos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GivenPipes {
    /// They are there, and free to change.
    #[default]
    Keep,
    /// They are fixed.
    Lock,
    /// They are gone.
    Clear,
    /// They are free to change, and each is turned at random.
    Scramble,
    /// They are the start of a repair or a turn puzzle.
    Limit(Limits),
}

impl GivenPipes {
    /// The level to play, and the board that the player starts from. `given` is the board of
    /// `level` with the pipes that came with it.
    pub fn apply(self, mut level: Level, given: &Board, dice: &mut Dice) -> (Level, Board) {
        let mut laid = given.clone();
        match self {
            GivenPipes::Keep => {}
            GivenPipes::Clear => laid = level.start().clone(),
            GivenPipes::Lock => {
                let used = level.check(given).unwrap_or_default();
                for kind in PipeKind::ALL {
                    level.stock[kind] = level.stock[kind].map(|most| most - used[kind]);
                }
                level = Level { board: given.clone(), ..level.starting_from(None, Limits::Free) };
            }
            GivenPipes::Scramble => {
                laid = scrambled(&level.board, given, dice);
                if level.check(&laid).is_err() {
                    level = level.starting_from(None, Limits::Free);
                }
            }
            GivenPipes::Limit(limits) => level = level.starting_from(Some(laid.clone()), limits),
        }
        (level, laid)
    }
}

/// `laid`, with each pipe that it adds to `fixed` turned at random.
pub fn scrambled(fixed: &Board, laid: &Board, dice: &mut Dice) -> Board {
    let mut turned = laid.clone();
    for (at, cell) in laid.cells().filter(|&(at, cell): &(Pos, Cell)| fixed.get(at) != cell) {
        turned.set(at, (0..dice.below(4)).fold(cell, |cell, _| cell.clockwise()));
    }
    turned
}
