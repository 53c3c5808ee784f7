//! When water reaches each cell along the joins, worked out for 64 cells at a time.
//!
//! A cell is one bit, and its neighbours in a row are the bits beside it. The rows are dealt out to
//! the words in turn, so the cells above and below are the same bit of the words before and after.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::moves::Switch;
use crate::rules::Side;
use crate::solver::graph::LevelGraph;

/// [`Arrivals::spread`] for so many words. It is over twice as fast when it knows how many.
type Spread = fn(&mut Arrivals);
const SPREADS: [(usize, Spread); 9] = [
    (2, Arrivals::spread::<2>),
    (4, Arrivals::spread::<4>),
    (6, Arrivals::spread::<6>),
    (7, Arrivals::spread::<7>),
    (10, Arrivals::spread::<10>),
    (16, Arrivals::spread::<16>),
    (32, Arrivals::spread::<32>),
    (48, Arrivals::spread::<48>),
    (64, Arrivals::spread::<64>),
];

pub struct Arrivals {
    width: u32,
    spread: Spread,
    /// For each cell, its word and its bit; and for each bit of each word, its cell.
    places: Vec<(usize, u64)>,
    cells: Vec<usize>,
    /// The cells that water could reach.
    open: Vec<u64>,
    /// For each word and each [`Side`], the cells with a join that way.
    joins: Vec<[u64; 4]>,
    /// For each tick, the words of the cells that are wet after it: on the run that was kept, and
    /// then on the last run. The last run starts on the first tick that could differ.
    wet: Vec<u64>,
    kept_last_tick: usize,
    first_tick: usize,
    last_tick: usize,
}

impl Arrivals {
    /// With no joins. `None` if the board does not fit in 64 words.
    pub fn new(graph: &LevelGraph) -> Option<Arrivals> {
        let board = &graph.level.board;
        let rows_in_word = 64 / board.width();
        let (words, spread) =
            SPREADS.into_iter().find(|(words, _)| words * rows_in_word >= board.height())?;
        let places: Vec<(usize, u64)> = board
            .cells()
            .map(|(at, _)| (at.row % words, 1 << (at.row / words * board.width() + at.col)))
            .collect();
        let (mut cells, mut open) = (vec![0; 64 * words], vec![0; words]);
        for &cell in &graph.cells {
            let (word, bit) = places[cell];
            cells[64 * word + bit.trailing_zeros() as usize] = cell;
            open[word] |= bit;
        }
        let mut wet = vec![0; 2 * words * graph.cells.len()];
        let (word, bit) = places[graph.inlet];
        wet[word] = bit;
        let (width, joins) = (board.width() as u32, vec![[0; 4]; words]);
        Some(Arrivals {
            width,
            spread,
            places,
            cells,
            open,
            joins,
            wet,
            kept_last_tick: 0,
            first_tick: 0,
            last_tick: 0,
        })
    }

    fn switch(&mut self, switches: &[Switch]) {
        for &(cell, mask) in switches {
            let (word, bit) = self.places[cell];
            for side in 0..Side::ALL.len() {
                self.joins[word][side] ^= bit * u64::from(mask >> side & 1);
            }
        }
    }

    /// Runs the water, as if the joins were `switched`, until it wets no more cells. Gives the
    /// ticks that it had to work out, which end with the one that wetted the last cell.
    pub fn run(&mut self, switched: &[Switch]) -> Range<usize> {
        let is_touched = |tick: usize| {
            let wet = &self.wet[2 * tick * self.words()..];
            let places = switched.iter().map(|&(cell, _)| self.places[cell]);
            places.fold(0, |any, (word, bit)| any | wet[word] & bit) != 0
        };
        self.first_tick = first_or_last(self.kept_last_tick, is_touched);
        self.switch(switched);
        (self.spread)(self);
        self.switch(switched);
        self.first_tick..self.last_tick
    }

    /// Keeps the last run, and what was `switched` for it.
    pub fn keep(&mut self, switched: &[Switch]) {
        self.switch(switched);
        let words = self.words();
        for kept in (self.first_tick + 1..=self.last_tick).map(|tick| 2 * tick * words) {
            self.wet.copy_within(kept + words..kept + 2 * words, kept);
        }
        self.kept_last_tick = self.last_tick;
    }

    fn spread<const WORDS: usize>(&mut self) {
        let (joins, (ticks, _)) = (&self.joins[..WORDS], self.wet.as_chunks_mut::<WORDS>());
        let (mut tick, mut wet) = (self.first_tick, ticks[2 * self.first_tick]);
        while let Some(record) = ticks.get_mut(2 * (tick + 1) + 1) {
            let mut above = wet[WORDS - 1].wrapping_shl(self.width);
            let below_last = wet[0].wrapping_shr(self.width);
            let mut news = 0;
            for word in 0..WORDS {
                let (own, [east, south, west, north]) = (wet[word], joins[word]);
                let below = if word + 1 < WORDS { wet[word + 1] } else { below_last };
                wet[word] |= (own >> 1 & east) | (own << 1 & west);
                wet[word] |= (above & north) | (below & south);
                record[word] = wet[word];
                news |= wet[word] ^ own;
                above = own;
            }
            if news == 0 {
                break;
            }
            tick += 1;
        }
        self.last_tick = tick;
    }

    /// How many words a tick takes.
    pub fn words(&self) -> usize {
        self.open.len()
    }

    pub fn is_wet_after(&self, tick: usize, cell: usize) -> bool {
        let (word, bit) = self.places[cell];
        self.wet[self.start_of(tick) + word] & bit != 0
    }

    /// The tick that wetted `cell`, if it is `latest` or sooner.
    #[inline]
    pub fn tick_of(&self, cell: usize, latest: usize) -> Option<usize> {
        self.is_wet_after(latest, cell)
            .then(|| first_or_last(latest, |tick| self.is_wet_after(tick, cell)))
    }

    pub fn count_wet_after(&self, tick: usize) -> usize {
        self.wet_after(tick).iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Adds to `dry` the cells that water could reach, and had not after `tick`.
    pub fn list_dry_after(&self, tick: usize, dry: &mut Vec<usize>) {
        for (word, wet) in self.wet_after(tick).iter().enumerate() {
            let mut bits = self.open[word] & !wet;
            while bits != 0 {
                dry.push(self.cells[64 * word + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }

    fn wet_after(&self, tick: usize) -> &[u64] {
        &self.wet[self.start_of(tick)..][..self.words()]
    }

    /// Where `wet` holds a tick of the last run.
    fn start_of(&self, tick: usize) -> usize {
        (2 * tick + usize::from(tick > self.first_tick)) * self.words()
    }
}

/// The first tick that is `late_enough`, or else `last`. It has no branch to mispredict.
#[inline]
fn first_or_last(last: usize, late_enough: impl Fn(usize) -> bool) -> usize {
    let (mut first, mut count) = (0, last + 1);
    while count > 1 {
        let half = count / 2;
        first = select_unpredictable(late_enough(first + half - 1), first, first + half);
        count -= half;
    }
    first
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::rules::testing::board;
    use crate::rules::{Dice, Level};

    #[test]
    fn on_boards_of_every_shape_it_gives_each_cell_its_distance_along_the_joins() {
        let dice = &mut Dice::new(1);
        for (width, height) in [(3, 2), (3, 90), (8, 16), (20, 20), (33, 40), (64, 3), (64, 64)] {
            let mut cells = vec!["."; width * height];
            (cells[0], cells[width * height - 1]) = (">", "W");
            let rows: Vec<String> = cells.chunks(width).map(|row| row.join(" ")).collect();
            let level = Level::new("", board(&rows.join("\n")));
            let graph = LevelGraph::new(&level, &|| false).unwrap();
            let (mut arrivals, mut joined) = (Arrivals::new(&graph).unwrap(), Vec::new());
            joined.resize(graph.area(), Vec::new());
            let mut pending = Vec::new();
            for &cell in &graph.cells {
                for (side, next) in graph.ways(cell).filter(|&(_, next)| next > cell) {
                    if cell < 2 || dice.below(4) > 0 {
                        let join = [(cell, side.bit()), (next, side.opposite().bit())];
                        if dice.below(50) == 0 {
                            arrivals.run(&pending);
                            arrivals.keep(&pending);
                            pending.clear();
                            // A run that is not kept leaves no trace.
                            arrivals.run(&join);
                        }
                        pending.extend(join);
                        joined[cell].push(next);
                        joined[next].push(cell);
                    }
                }
            }
            let (mut ticks, mut queue) = (vec![None; graph.area()], VecDeque::from([(0, 0)]));
            while let Some((cell, tick)) = queue.pop_front() {
                if ticks[cell].is_none() {
                    ticks[cell] = Some(tick);
                    queue.extend(joined[cell].iter().map(|&next| (next, tick + 1)));
                }
            }
            let last = arrivals.run(&pending).end;
            let found: Vec<_> =
                (0..graph.area()).map(|cell| arrivals.tick_of(cell, last)).collect();
            assert_eq!(found, ticks, "{width}x{height}");
            let mut dry = Vec::new();
            arrivals.list_dry_after(last, &mut dry);
            assert!(dry.iter().all(|&cell| ticks[cell].is_none()));
            assert_eq!(dry.len() + arrivals.count_wet_after(last), graph.cells.len());
        }
    }
}
