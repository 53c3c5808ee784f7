//! A level: what is fixed, what may be laid, and what counts as doing well.

use super::{Board, Cell, Flow, Limits, Pipe, PipeKind, Pos, Stock, Tally};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// A line or two shown beside the board. May be empty.
    pub about: String,
    /// What the first press of a hint says. May be empty.
    pub hint: String,
    /// The ends, the rocks and the fixed pipes. The player lays on its empty cells.
    pub board: Board,
    /// `board` with the pipes that the player begins with. It passes [`Level::check`].
    pub start: Option<Board>,
    pub stock: Stock,
    pub limits: Limits,
    /// The best score of any delivered run, where that is known for sure.
    pub par: Option<usize>,
    /// `board` with pipes laid. It passes [`Level::check`], but need not deliver.
    pub solution: Option<Board>,
}

/// How a board with pipes laid breaks its level's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    Size,
    /// A cell that is not free differs from the board.
    Changed(Pos),
    OverStock(PipeKind),
    NotTurned(Pos),
    /// So many cells differ from the start.
    OverLimit(usize),
}

/// A board that keeps its level's rules and delivers, as checked by the flow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    board: Board,
    score: usize,
}

/// What came of looking for another solution.
#[derive(Clone, Debug)]
pub enum Rival {
    Found(Solution),
    None,
    Unknown,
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
            hint: String::new(),
            board,
            start: None,
            stock: Stock::default(),
            limits: Limits::Free,
            par: None,
            solution: None,
        }
    }

    /// Another puzzle on the same board, of which nothing is known yet.
    pub fn starting_from(self, start: Option<Board>, limits: Limits) -> Level {
        Level { start, limits, hint: String::new(), par: None, solution: None, ..self }
    }

    /// The board that the player begins with.
    pub fn start(&self) -> &Board {
        self.start.as_ref().unwrap_or(&self.board)
    }

    /// The board before the player has a say. Without limits, the start's pipes are only a draft.
    pub fn untouched(&self) -> &Board {
        if !self.limits.is_free() { self.start() } else { &self.board }
    }

    pub fn name_if_unnamed(&mut self, name: &str) {
        if self.name.trim().is_empty() {
            self.name = name.to_owned();
        }
    }

    /// Whether the player may lay a pipe here.
    pub fn is_free(&self, at: Pos) -> bool {
        self.board.get(at) == Cell::Empty
    }

    /// Whether the free cell `at` may hold `pipe`, stock and changes permitting.
    pub fn allows(&self, at: Pos, pipe: Option<Pipe>) -> bool {
        !self.limits.is_turn()
            || pipe.map(Pipe::kind) == self.start().get(at).pipe().map(Pipe::kind)
    }

    /// Whether the player may put something other than the start has here.
    pub fn can_change(&self, at: Pos) -> bool {
        let turns = || self.start().get(at).clockwise() != self.start().get(at);
        self.is_free(at) && (!self.limits.is_turn() || turns())
    }

    /// The start, if changes to it are counted.
    pub fn before_changes(&self) -> Option<&Board> {
        self.limits.changes().map(|_| self.start())
    }

    /// In how many cells `laid` differs from the start.
    pub fn changes_in(&self, laid: &Board) -> usize {
        self.start().codes().iter().zip(laid.codes()).filter(|(old, new)| old != new).count()
    }

    /// The level's board with the pipes of `laid` that the player answers for. Under limits, a pipe
    /// that is as it started was not chosen.
    pub fn chosen_in(&self, laid: &Board) -> Board {
        let mut chosen = laid.clone();
        if !self.limits.is_free() {
            let is_left = |&at: &Pos| self.is_free(at) && laid.get(at) == self.start().get(at);
            laid.positions().filter(is_left).for_each(|at| chosen.set(at, Cell::Empty));
        }
        chosen
    }

    /// Counts the pipes that `laid` adds to the level, if a player could have laid them.
    pub fn check(&self, laid: &Board) -> Result<Tally, Breach> {
        if (laid.width(), laid.height()) != (self.board.width(), self.board.height()) {
            return Err(Breach::Size);
        }
        let mut tally = Tally::default();
        for (at, cell) in laid.cells() {
            match (self.board.get(at), cell) {
                (Cell::Empty, Cell::Empty | Cell::Pipe(_)) if !self.allows(at, cell.pipe()) => {
                    return Err(Breach::NotTurned(at));
                }
                (Cell::Empty, Cell::Pipe(pipe)) => tally[pipe.kind()] += 1,
                (given, cell) if given == cell => {}
                _ => return Err(Breach::Changed(at)),
            }
        }
        self.check_counts(laid, &tally).map(|()| tally)
    }

    /// The part of [`Level::check`] that is about the stock and the number of changes.
    pub fn check_counts(&self, laid: &Board, tally: &Tally) -> Result<(), Breach> {
        if let Some(kind) = self.stock.exceeded_by(tally) {
            return Err(Breach::OverStock(kind));
        }
        match self.limits.changes().map(|most| (self.changes_in(laid), most)) {
            Some((changes, most)) if changes > most => Err(Breach::OverLimit(changes)),
            _ => Ok(()),
        }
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
    use crate::rules::{Dice, GivenPipes};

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
        level.stock[PipeKind::Straight] = Some(0);
        assert_eq!(level.check(&board("> ─ ─ W")), Err(Breach::OverStock(PipeKind::Straight)));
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
