//! A level with the board that its player starts from, and the name that its saves are filed under.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Board, Dice, Flow, GivenPipes, Level, PipeKind, Solution};

#[derive(Debug)]
pub struct Puzzle {
    pub level: Level,
    pub start: Board,
    pub given_score: Option<GivenScore>,
    pub fingerprint: Fingerprint,
    /// The better of the level's solution and `start`, if either delivers.
    pub best_given: Option<Solution>,
}

impl Puzzle {
    /// `laid` has pipes that came with the level and are free to change.
    pub fn new(level: Level, laid: Option<Board>) -> Puzzle {
        let given_score = laid.as_ref().map(GivenScore::of);
        let start = laid.unwrap_or_else(|| level.start().clone());
        let may_deliver = given_score.map_or(level.start.is_some(), |given| given.delivered);
        let delivering = may_deliver.then(|| start.clone());
        let known = delivering.and_then(|laid| level.verify(laid)).into_iter();
        let best_given = known.chain(level.verified_solution()).max_by_key(Solution::score);

        let fingerprint = Fingerprint::of_puzzle(&level, &start);
        Puzzle { level, start, given_score, fingerprint, best_given }
    }

    /// The level as a search starts from it: with the best that is given as its solution.
    pub fn level_with_best(&self) -> Level {
        let solution = self.best_given.as_ref().map(|best| best.board().clone());
        Level { solution, ..self.level.clone() }
    }

    /// A level as it was read, with any pipes that its share code had.
    pub fn of_level(level: Level, laid: Option<Board>, pipes: GivenPipes) -> Puzzle {
        match (laid, pipes, level.start.clone()) {
            (Some(given), ..) => Puzzle::with_given_pipes(level, &given, pipes),
            (None, GivenPipes::Limit(limits), start @ Some(_)) if limits != level.limits => {
                Puzzle::new(level.starting_from(start, limits), None)
            }
            _ => Puzzle::new(level, None),
        }
    }

    /// The same level without the pipes that came with it, if any did. It may be a daily puzzle.
    pub fn without_given_pipes(&self) -> Option<Puzzle> {
        (self.start != *self.level.start()).then(|| Puzzle::new(self.level.clone(), None))
    }

    /// Whether the pipes that came with it reach the par that it claims.
    pub fn comes_solved(&self) -> bool {
        let given = self.given_score.filter(|given| given.delivered);
        given.zip(self.level.par).is_some_and(|(given, par)| given.score >= par)
    }

    /// The one way that a judge board becomes a level.
    pub fn of_judge_board(name: String, given: &Board, pipes: GivenPipes) -> Puzzle {
        Puzzle::with_given_pipes(Level::new(name, given.without_pipes()), given, pipes)
    }

    /// `given` is the level's board with the pipes that came with it.
    pub fn with_given_pipes(level: Level, given: &Board, pipes: GivenPipes) -> Puzzle {
        // The same scramble every time, so that work on it can be resumed.
        let mut dice = Dice::new(Fingerprint::of_board(given).0);
        let (level, laid) = pipes.apply(level, given, &mut dice);
        let puzzle = Puzzle::new(level, Some(laid));
        if puzzle.start == *given {
            return puzzle;
        }
        Puzzle { given_score: Some(GivenScore::of(given)), ..puzzle }
    }
}

/// How a board does with the pipes that it came with: the score to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenScore {
    pub score: usize,
    pub delivered: bool,
}

impl GivenScore {
    pub fn of(board: &Board) -> GivenScore {
        let flow = Flow::run(board);
        GivenScore { score: flow.score(), delivered: flow.delivered() }
    }
}

/// Names a puzzle by its content, whatever it is called and wherever its file is.
///
/// Saves are filed under it, so the way that it is made can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    /// FNV-1a, because the standard library's hashes may change between releases.
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Fingerprint {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Fingerprint(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub fn of_board(board: &Board) -> Fingerprint {
        Fingerprint::of(board.codes().iter().copied())
    }

    fn of_puzzle(level: &Level, start: &Board) -> Fingerprint {
        let stock =
            PipeKind::ALL.map(|kind| level.stock[kind].map_or(u64::MAX, |most| most as u64));
        let numbers = [start.width() as u64].into_iter().chain(stock).flat_map(u64::to_le_bytes);
        let mut limits = Vec::new();
        if !level.limits.is_free() {
            limits
                .extend(level.limits.changes().map_or(u64::MAX, |most| most as u64).to_le_bytes());
            limits.push(level.limits.is_turn().into());
            limits.extend(level.start().codes());
        }
        Fingerprint::of(
            numbers.chain(level.board.codes().iter().chain(start.codes()).chain(&limits).copied()),
        )
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Fingerprint> for String {
    fn from(fingerprint: Fingerprint) -> String {
        fingerprint.to_string()
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Fingerprint, Self::Error> {
        u64::from_str_radix(&text, 16).map(Fingerprint)
    }
}
