//! Small helpers for the tests of every layer.

use proptest::test_runner::{Config, RngSeed};

use super::{Board, Cell};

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
