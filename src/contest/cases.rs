//! Test data. Each board is drawn again and again until it has the feature whose turn it is.

use std::collections::VecDeque;

use super::misreading::{self, Misreading};
use super::{LARGE_SIDE, SIDES};
use crate::rules::{Board, Cause, Cell, Dice, Flow, Pipe, Pos, Side};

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
        let board = if dice.below(8) == 0 { woven(side, dice) } else { grown(side, dice) };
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
            0 => snake(most),
            3 => lattice(most),
            6 => woven(most, dice),
            _ => woven(LARGE_SIDE + dice.below(most - LARGE_SIDE), dice),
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

/// Pipes laid along the water, mostly so that they fit, with stray ones on some of the rest.
pub fn grown(side: usize, dice: &mut Dice) -> Option<Board> {
    let mut cells = vec![Cell::Empty; side * side];
    for end in [Cell::Inlet, Cell::Outlet] {
        let [row, col] =
            [(); 2].map(|()| [0, side - 1, dice.below(side), dice.below(side)][dice.below(4)]);
        cells[row * side + col] = end(dice.pick(&Side::ALL));
    }
    let mut board = Board::new(side, cells).ok()?;
    let mut waiting = VecDeque::from([board.inlet()]);
    while let Some(at) = waiting.pop_front() {
        for way in Side::in_mask(board.get(at).openings()) {
            let next = board.neighbour(at, way).filter(|&next| board.get(next) == Cell::Empty);
            if let Some(next) = next.filter(|_| dice.below(30) > 0) {
                board.set(next, Cell::Pipe(pipe_for(&board, next, way.opposite(), dice)));
                waiting.push_back(next);
            }
        }
    }
    let strays = dice.below(4);
    for at in board.positions() {
        if board.get(at) == Cell::Empty && dice.below(4) < strays {
            board.set(at, Cell::Pipe(dice.pick(&Pipe::ALL)));
        }
    }
    Some(board)
}

fn pipe_for(board: &Board, at: Pos, entry: Side, dice: &mut Dice) -> Pipe {
    let leads_on = |way: Side| {
        board.neighbour(at, way).is_some_and(|next| {
            board.get(next) == Cell::Empty || board.get(next).opens(way.opposite())
        })
    };
    let mut pipes = vec![Pipe::Cross];
    pipes.extend(Pipe::ALL.into_iter().filter(|pipe| pipe.openings() & entry.bit() != 0));
    dice.shuffle(&mut pipes);
    let fitting = pipes.iter().find(|pipe| Side::in_mask(pipe.openings()).all(leads_on));
    *fitting.filter(|_| dice.below(8) > 0).unwrap_or(&pipes[0])
}

/// Rings laid over each other and cut open for the ends. Nothing leaks, and many streams meet.
pub fn woven(side: usize, dice: &mut Dice) -> Option<Board> {
    let (mut openings, odds) = (vec![0_u8; side * side], dice.pick(&[[5, 5], [1, 9], [0, 10]]));
    for (row, col) in (0..side - 1).flat_map(|row| (0..side - 1).map(move |col| (row, col))) {
        if dice.below(10) < odds[(row + col) % 2] {
            for (offset, elbow) in [(0, 3), (1, 6), (side, 9), (side + 1, 12)] {
                openings[row * side + col + offset] ^= elbow;
            }
        }
    }
    let is_plain = |cell: usize| openings[cell].count_ones() == 2;
    let cuts: Vec<usize> = (0..openings.len())
        .filter(|&cell| {
            openings[cell] & Side::East.bit() != 0 && is_plain(cell) && is_plain(cell + 1)
        })
        .collect();
    let cut = *cuts.get(dice.below(cuts.len()))?;
    openings[cut] ^= Side::East.bit() | Cell::INLET;
    openings[cut + 1] ^= Side::West.bit() | Cell::OUTLET;
    Board::from_codes(side, openings).ok()
}

/// One line through every cell of a board with an even side: the longest run that there is.
pub fn snake(side: usize) -> Option<Board> {
    let row = |row: usize| {
        let [first, last] = if row.is_multiple_of(2) { [9, 6] } else { [3, 12] };
        [vec![first], vec![5; side - 2], vec![last]].concat()
    };
    let mut codes: Vec<u8> = (0..side).flat_map(row).collect();
    codes[0] = Cell::Inlet(Side::East).code();
    codes[side * (side - 1)] = Cell::Outlet(Side::East).code();
    Board::from_codes(side, codes).ok()
}

/// Crosses from wall to wall of an even side, with elbows round them so that nothing leaks. All but
/// three corners get wet.
pub fn lattice(side: usize) -> Option<Board> {
    let last = side - 1;
    let cell = |index: usize| {
        let (row, col) = (index / side, index % side);
        let elbows = |along: usize, pair: [Pipe; 2]| Cell::Pipe(pair[along % 2]);
        match (row, col) {
            (0, 0) => Cell::Empty,
            (0, 1) => Cell::Inlet(Side::South),
            (0, _) => elbows(col, [Pipe::SouthEast, Pipe::SouthWest]),
            _ if (row, col) == (last - 1, last) => Cell::Outlet(Side::West),
            _ if row == last && (col == 0 || col == last) => Cell::Empty,
            _ if row == last => elbows(col, [Pipe::NorthWest, Pipe::NorthEast]),
            _ if col == last => elbows(row, [Pipe::SouthWest, Pipe::NorthWest]),
            (_, 0) => elbows(row, [Pipe::NorthEast, Pipe::SouthEast]),
            _ => Cell::Pipe(Pipe::Cross),
        }
    };
    Board::new(side, (0..side * side).map(cell)).ok()
}

/// One straight pipe in the middle of a small board, which tries little but reading and printing.
pub fn simplest() -> Option<Board> {
    let side = *SIDES.start();
    let route = [Cell::Inlet(Side::East), Cell::Pipe(Pipe::Horizontal), Cell::Outlet(Side::West)];
    let margin = vec![Cell::Empty; (side * side - route.len()) / 2];
    Board::new(side, [&margin[..], &route, &margin].concat()).ok()
}

/// `board` with so many empty rows and columns before it and after it. Its score is the same.
pub fn with_margins(board: &Board, before: usize, after: usize) -> Option<Board> {
    let side = before + board.width() + after;
    let mut cells = vec![Cell::Empty; side * side];
    board.cells().for_each(|(at, cell)| cells[(before + at.row) * side + before + at.col] = cell);
    Board::new(side, cells).ok()
}
