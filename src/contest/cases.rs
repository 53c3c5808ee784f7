//! Test data. Each board is drawn again and again until it has the feature whose turn it is.

use super::misreading::{self, Misreading};
use super::{LARGE_SIDE, SIDES, boards};
use crate::rules::{Board, Cause, Cell, Dice, Flow, Pos, Side};

/// Enough for every feature to come up several times.
pub const DEFAULT_COUNT: usize = 300;
/// One board in so many is large. The small ones after it catch state that is not cleared.
const LARGE_EVERY: usize = 10;

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// This misreading of the rules gets the board wrong.
    Catches(Misreading),
    Delivery,
    OutletTiesWithSpill,
    SpillsAtOnce,
    SpillsOverEdge(Side),
    /// The corner is clockwise of this side, and holds the inlet, the outlet or a wet pipe.
    InletInCorner(Side),
    OutletInCorner(Side),
    WetsCorner(Side),
}

impl Feature {
    pub fn all() -> Vec<Feature> {
        let by_side = [
            Feature::SpillsOverEdge,
            Feature::InletInCorner,
            Feature::OutletInCorner,
            Feature::WetsCorner,
        ];
        (misreading::ALL.iter().copied().map(Feature::Catches))
            .chain([Feature::Delivery, Feature::OutletTiesWithSpill, Feature::SpillsAtOnce])
            .chain(by_side.into_iter().flat_map(|feature| Side::ALL.map(feature)))
            .collect()
    }

    pub fn is_in(self, board: &Board) -> bool {
        let (flow, last) = (Flow::run(board), board.width() - 1);
        let corner = |side| {
            [Pos::new(last, last), Pos::new(last, 0), Pos::new(0, 0), Pos::new(0, last)]
                [side as usize]
        };
        let catches = |misreading: Misreading| misreading.score(board, Side::ALL) != flow.score();
        match self {
            Feature::Catches(misreading) => catches(misreading),
            Feature::Delivery => flow.delivered() && flow.spills().is_empty() && flow.score() > 2,
            Feature::OutletTiesWithSpill => flow.delivered() && !flow.spills().is_empty(),
            Feature::SpillsAtOnce => flow.score() == 0,
            Feature::SpillsOverEdge(side) => {
                flow.spills().iter().all(|spill| (spill.side, spill.cause) == (side, Cause::Edge))
                    && catches(Misreading::IgnoresEdge)
            }
            Feature::InletInCorner(side) => board.inlet() == corner(side) && flow.score() > 2,
            Feature::OutletInCorner(side) => board.outlet() == corner(side) && flow.delivered(),
            Feature::WetsCorner(side) => {
                matches!(board.get(corner(side)), Cell::Pipe(_))
                    && flow.wetted_on(corner(side)).is_some()
            }
        }
    }
}

/// Boards within the contest's limits. A larger `count` only adds to the end.
pub fn cases(count: usize, seed: u64) -> Vec<Board> {
    let (dice, features) = (&mut Dice::new(seed), Feature::all());
    let mut features = features.iter().cycle();
    let case = |index: usize| match (index % LARGE_EVERY == LARGE_EVERY / 2)
        .then_some(index / LARGE_EVERY)
    {
        Some(number) => Some(large(number, dice)),
        None => features.next().map(|&feature| small(feature, dice)),
    };
    (0..count).filter_map(case).collect()
}

fn small(feature: Feature, dice: &mut Dice) -> Board {
    loop {
        let side = SIDES.start() + dice.pick(&[0, 0, 0, 1, 1, 2, 3, 4]);
        let board =
            if dice.below(8) == 0 { boards::woven(side, dice) } else { boards::grown(side, dice) };
        if let Some(board) = board.filter(|board| feature.is_in(board)) {
            return board;
        }
    }
}

/// One in three has the largest side, and those take turns to be long, branching and tangled.
fn large(number: usize, dice: &mut Dice) -> Board {
    const TURNS: usize = 9;
    let most = *SIDES.end();
    loop {
        let board = match number % TURNS {
            0 => boards::snake(most),
            3 => boards::lattice(most),
            6 => boards::woven(most, dice),
            _ => boards::woven(LARGE_SIDE + dice.below(most - LARGE_SIDE), dice),
        };
        let Some(mut board) = board else { continue };
        let side = board.width();
        // After the first round, a late pipe is spoilt, so that long runs spill too.
        let late = Flow::run(&board).pipes().nth_back(dice.below(3 * side));
        if let Some(at) = late.filter(|_| number >= TURNS) {
            board.set(at, board.get(at).clockwise());
        }
        if Flow::run(&board).score() >= side * side / 4 {
            return board;
        }
    }
}
