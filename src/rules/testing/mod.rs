//! Small helpers for the tests of every layer.

mod brute_force;
mod limited;

use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngSeed};

pub use self::brute_force::{every_delivery, game_in_progress, random_level, tiny_level};
pub use self::limited::{every_limited_delivery, limited_level};
use super::{Board, Cell, Dice, Level, Limits, PipeKind, Side, scrambled};

/// A board from its glyphs, with line ends or `/` between the rows.
pub fn board(text: &str) -> Board {
    let rows: Vec<Vec<Cell>> = text
        .split(['\n', '/'])
        .map(|row| {
            row.chars().filter(|c| *c != ' ').map(|c| Cell::from_glyph(c).unwrap()).collect()
        })
        .filter(|row: &Vec<Cell>| !row.is_empty())
        .collect();
    Board::new(rows[0].len(), rows.concat()).unwrap()
}

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1892), failure_persistence: None, ..Config::default() }
}

/// Boards of any cells, with sides from 2 to `longest`, on which the water runs some way.
pub fn boards(longest: usize) -> impl Strategy<Value = Board> {
    (2..=longest, 2..=longest, any::<u64>())
        .prop_map(|(width, height, seed)| random_board(width, height, seed))
}

/// As [`boards`], but such as a judge file holds: square, and without rocks.
pub fn judge_boards(longest: usize) -> impl Strategy<Value = Board> {
    (2..=longest, any::<u64>()).prop_map(|(side, seed)| {
        let board = random_board(side, side, seed);
        let cells =
            board.cells().map(|(_, cell)| if cell == Cell::Rock { Cell::Empty } else { cell });
        Board::new(side, cells).unwrap()
    })
}

/// Levels with any of the optional parts. Their solutions need not deliver.
pub fn levels(longest: usize) -> impl Strategy<Value = Level> {
    let text = || any::<u64>().prop_map(random_text);
    (boards(longest), text(), text(), any::<u64>()).prop_map(|(solution, name, about, seed)| {
        let mut dice = Dice::new(seed);
        let mut level = Level { about, ..Level::new(name, solution.clone()) };
        for (at, _) in solution.cells().filter(|(_, cell)| cell.pipe().is_some()) {
            if dice.below(4) > 0 {
                level.board.set(at, Cell::Empty);
            }
        }
        let tally = level.check(&solution).unwrap();
        for kind in PipeKind::ALL {
            level.stock[kind] = dice.pick(&[None, Some(tally[kind]), Some(tally[kind] + 300)]);
        }
        level.par = dice.pick(&[None, Some(level.board.open_cells())]);
        if dice.below(2) == 0 {
            level.start = Some(scrambled(&level.board, &solution, &mut dice));
            let changes = dice.pick(&[None, Some(level.changes_in(&solution))]);
            level.limits = Limits::new(changes, dice.below(2) == 0);
            level.hint = level.name.clone();
        }
        level.solution = Some(solution).filter(|_| dice.below(4) > 0);
        level
    })
}

fn random_text(seed: u64) -> String {
    let pieces = ["a", "Zed", " ", "\"", "'", "\\", "#", "=", "<&>", "“é”", "水管", "🚰", "\"\"\""];
    let mut dice = Dice::new(seed);
    (0..dice.below(6)).map(|_| dice.pick(&pieces)).collect()
}

/// Most cells are pipes that join those to their west and north.
pub fn random_board(width: usize, height: usize, seed: u64) -> Board {
    let mut dice = Dice::new(seed);
    let mut cells = vec![Cell::Empty; width * height];
    cells[0] = Cell::Inlet(dice.pick(&Side::ALL));
    cells[1] = Cell::Outlet(dice.pick(&Side::ALL));
    dice.shuffle(&mut cells);
    let mut board = Board::new(width, cells).unwrap();
    for at in board.positions() {
        let joins = |cell: &Cell| {
            let facing = |side| board.neighbour_facing(at, side).is_some();
            [Side::West, Side::North].into_iter().all(|side| cell.opens(side) == facing(side))
        };
        let anything = dice.below(12) == 0;
        let fit: Vec<_> =
            Cell::all().filter(|cell| !cell.is_end() && (anything || joins(cell))).collect();
        board.set(at, dice.pick(&fit));
    }
    board
}
