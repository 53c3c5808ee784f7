//! Random judge boards on which the water gets somewhere.

use std::collections::VecDeque;

use crate::rules::{Board, Cell, Dice, Pipe, Pos, Side};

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
