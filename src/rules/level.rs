//! A puzzle: what is fixed, what may be laid, and what counts as doing well.

use super::{Board, Cell, Dice, Flow, Kind, Pos, Stock, Tally};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// A line or two shown beside the board. May be empty.
    pub about: String,
    /// The ends, the rocks and the fixed pipes. The player lays on its empty cells.
    pub board: Board,
    pub stock: Stock,
    /// The best score of any delivered run, where that is known for sure.
    pub par: Option<usize>,
    /// `board` with pipes laid. It passes [`Level::check`], but need not deliver.
    pub solution: Option<Board>,
}

/// How a board with pipes laid breaks its level's rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("its size is not the board's")]
    Size,
    #[error("{0} differs from the board, and only pipes may be added, on empty cells")]
    Changed(Pos),
    #[error("it lays more {} than the stock has", .0.plural())]
    OverStock(Kind),
}

/// A board that keeps its level's rules and delivers, as checked by the flow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    board: Board,
    score: usize,
}

impl Solution {
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn score(&self) -> usize {
        self.score
    }
}

impl Level {
    /// A level with unlimited stock, about which nothing is known yet.
    pub fn new(name: impl Into<String>, board: Board) -> Level {
        Level {
            name: name.into(),
            about: String::new(),
            board,
            stock: Stock::default(),
            par: None,
            solution: None,
        }
    }

    /// Gives a level that has no name that of its file.
    pub fn name_after(&mut self, file_name: &str) {
        if self.name.trim().is_empty() {
            self.name = file_name.trim_end_matches(".toml").to_owned();
        }
    }

    /// Whether the player may lay a pipe here.
    pub fn is_free(&self, at: Pos) -> bool {
        self.board.get(at) == Cell::Empty
    }

    /// Counts the pipes that `laid` adds to the level, if a player could have laid them.
    pub fn check(&self, laid: &Board) -> Result<Tally, Breach> {
        if (laid.width(), laid.height()) != (self.board.width(), self.board.height()) {
            return Err(Breach::Size);
        }
        let mut tally = Tally::default();
        for (at, cell) in laid.cells() {
            match (self.board.get(at), cell) {
                (Cell::Empty, Cell::Pipe(pipe)) => tally[pipe.kind()] += 1,
                (given, cell) if given == cell => {}
                _ => return Err(Breach::Changed(at)),
            }
        }
        self.stock.exceeded_by(&tally).map_or(Ok(tally), |kind| Err(Breach::OverStock(kind)))
    }

    /// The only way to get a [`Solution`], so that nothing can claim a score unchecked.
    pub fn verify(&self, laid: Board) -> Option<Solution> {
        self.check(&laid).ok()?;
        let flow = Flow::run(&laid);
        flow.delivered().then(|| Solution { score: flow.score(), board: laid })
    }

    /// The level's own solution, if it has one that delivers.
    pub fn verified_solution(&self) -> Option<Solution> {
        self.verify(self.solution.clone()?)
    }
}

/// What becomes of the pipes that come with a judge board or a share code.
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
}

impl GivenPipes {
    /// The level to play, and the board that the player starts from. `given` is the board of
    /// `level` with the pipes that came with it.
    pub fn apply(self, mut level: Level, given: &Board, dice: &mut Dice) -> (Level, Board) {
        let mut laid = given.clone();
        match self {
            GivenPipes::Keep => {}
            GivenPipes::Clear => laid = level.board.clone(),
            GivenPipes::Lock => {
                let used = level.check(given).unwrap_or_default();
                for kind in Kind::ALL {
                    level.stock[kind] = level.stock[kind].map(|most| most - used[kind]);
                }
                level = Level { board: given.clone(), par: None, solution: None, ..level };
            }
            GivenPipes::Scramble => {
                let is_laid = |&(at, cell): &(Pos, Cell)| level.board.get(at) != cell;
                for (at, cell) in given.cells().filter(is_laid) {
                    laid.set(at, (0..dice.below(4)).fold(cell, |cell, _| cell.clockwise()));
                }
            }
        }
        (level, laid)
    }
}

/// The least score that earns two stars: 80% of par, rounded up.
pub fn two_star_score(par: usize) -> usize {
    (par * 4).div_ceil(5)
}

/// The stars, from 1 to 3, that a delivered run earns.
pub fn stars(score: usize, par: usize) -> u8 {
    1 + u8::from(score >= two_star_score(par)) + u8::from(score >= par)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn two_stars_round_up() {
        assert_eq!([35, 36, 43, 44].map(|score| stars(score, 44)), [1, 2, 2, 3]);
    }

    #[test]
    fn a_solution_keeps_the_rules_and_delivers() {
        let mut level = Level::new("", board("> ─ . W"));
        assert_eq!(level.verify(board("> ─ ─ W")).unwrap().score(), 2);
        assert_eq!(level.verify(board("> ─ │ W")), None);
        assert_eq!(level.check(&board("> ┼ ─ W")), Err(Breach::Changed(Pos::new(0, 1))));
        level.stock[Kind::Straight] = Some(0);
        assert_eq!(level.check(&board("> ─ ─ W")), Err(Breach::OverStock(Kind::Straight)));
    }

    #[test]
    fn scrambling_turns_pipes_and_keeps_their_kinds() {
        let given = board("> ─ ─ ─ ┐ ┌ └ ┘ ┼ . W");
        let level = Level::new("", given.without_pipes());
        let (_, laid) = GivenPipes::Scramble.apply(level, &given, &mut Dice::new(1));
        let kinds = |board: &Board| -> Vec<_> {
            board.cells().map(|(_, cell)| cell.pipe().map(|pipe| pipe.kind())).collect()
        };
        assert_ne!(laid, given);
        assert_eq!(kinds(&laid), kinds(&given));
    }
}
