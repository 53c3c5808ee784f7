//! Improving a board with crosses, by simulated annealing on its links.
//!
//! Switching every link round one face of the board leaves each cell with an even number, so the
//! pipes stay sealed, and crosses come and go by themselves. Switching a single link makes or moves
//! a leak. Boards that break the rules are passed through, at a cost.

mod helper;
mod links;

pub use self::helper::Helper;
use self::links::{Link, LinkedBoard};
use super::graph::LevelGraph;
use crate::rules::{Dice, Kind, Solution};

/// Each move runs the whole board, which on a larger one is too slow to be of use.
const LARGEST_AREA: usize = 64 * 64;
/// A longer way round is too large a change to be accepted.
const LONGEST_FACE: usize = 20;

/// What a cell with water is worth. The other costs were tuned against it on rocky boards.
const CELL: i64 = 100;
/// A board with fewer crosses and a shorter run has more ways to change.
const CROSS: i64 = 4;
/// A move is not even run if it loses more than this, beyond what chance allows.
const MOST_RUN_GAIN: i64 = 70;
/// The effort of a move that is not run, in cells that could have been.
const MOVE_EFFORT: u64 = 16;

/// A way to anneal. No one way suits both open boards and those with little stock.
struct Recipe {
    /// At the start of a cycle and at its end: the extra cost that halves the chance of a move.
    temperature: [i64; 2],
    /// The effort in a cycle, for each pair of cells.
    length: u64,
    /// The costs of a leak that would end the run, and for the root of how soon it would.
    leak: i64,
    earliness: i64,
    /// Of a cell that is wetted too late, a tick, and a pipe that is not in stock.
    late: i64,
    tick: i64,
    over_stock: i64,
}

const OPEN: Recipe = Recipe {
    temperature: [20, 15],
    length: 600,
    leak: 110,
    earliness: 10,
    late: 85,
    tick: 4,
    over_stock: 150,
};
const SHORT_OF_STOCK: Recipe = Recipe {
    temperature: [50, 18],
    length: 600,
    leak: 280,
    earliness: 20,
    late: 140,
    tick: 1,
    over_stock: 200,
};

pub fn suits(graph: &LevelGraph) -> bool {
    !graph.level.limits.any() && graph.area() <= LARGEST_AREA
}

struct Annealer<'a> {
    graph: &'a LevelGraph<'a>,
    recipe: Recipe,
    faces: Vec<Vec<Link>>,
    /// For each cell, the faces that it lies on.
    faces_at: Vec<Vec<usize>>,
    board: LinkedBoard<'a>,
    /// The cost of what only a run of the water shows.
    run_cost: i64,
    /// The cells that leak, and those that are not wetted in time. Most good moves are near them.
    leaks: Vec<usize>,
    dry: Vec<usize>,
    /// The best score that this has been given or has found.
    score: Option<usize>,
    dice: Dice,
    spent: u64,
}

impl<'a> Annealer<'a> {
    fn new(graph: &'a LevelGraph<'a>) -> Annealer<'a> {
        let faces = faces(graph);
        let mut faces_at = vec![Vec::new(); graph.area()];
        for (index, face) in faces.iter().enumerate() {
            face.iter().for_each(|&(cell, _)| faces_at[cell].push(index));
        }
        let is_short = Kind::ALL.into_iter().any(|kind| graph.limit(kind).is_some());
        Annealer {
            graph,
            recipe: if is_short { SHORT_OF_STOCK } else { OPEN },
            faces,
            faces_at,
            board: LinkedBoard::new(graph),
            run_cost: 0,
            leaks: Vec::new(),
            dry: Vec::new(),
            score: None,
            dice: Dice::new(0),
            spent: 0,
        }
    }

    /// Anneals with about so much `effort`, and gives the best board that beats `best`, if any.
    fn take_turn(&mut self, best: &Solution, effort: u64) -> Option<Solution> {
        if Some(best.score()) > self.score {
            self.board.trace(best);
            self.score = Some(best.score());
            let run_cost = self.run().map_or(0, |(cost, _)| cost);
            self.accept(run_cost);
        }
        let (end, mut better, mut switched) = (self.spent + effort, None, Vec::new());
        while self.spent < end && !self.graph.stop.is_set_after_step() {
            self.choose_move(&mut switched);
            better = self.try_move(&switched).or(better);
        }
        better
    }

    /// Keeps the move or takes it back. Either way, it may have shown a better board.
    fn try_move(&mut self, links: &[Link]) -> Option<Solution> {
        let most = self.cell_cost() + self.run_cost + self.allowance();
        self.board.switch(links);
        self.spent += MOVE_EFFORT;
        let cell_cost = self.cell_cost();
        let run = (cell_cost + self.run_cost - self.run_cost.min(MOST_RUN_GAIN) <= most)
            .then(|| self.run())
            .flatten();
        let better =
            run.filter(|&(_, score)| score > self.score).and_then(|_| self.board.solution());
        self.score = self.score.max(better.as_ref().map(Solution::score));
        match run.filter(|(run_cost, _)| cell_cost + run_cost <= most) {
            Some((run_cost, _)) => self.accept(run_cost),
            None => self.board.switch(links),
        }
        better
    }

    fn accept(&mut self, run_cost: i64) {
        self.run_cost = run_cost;
        self.board.leaks().clone_into(&mut self.leaks);
        self.dry.clear();
        self.dry.extend(self.graph.cells.iter().filter(|&&cell| !self.board.is_wet(cell)));
    }

    /// How much worse the next move may make the board. Whole numbers keep it the same everywhere.
    fn allowance(&mut self) -> i64 {
        let (cycle, [hot, cold]) =
            (self.recipe.length * (self.graph.cells.len() as u64).pow(2), self.recipe.temperature);
        let temperature = hot - (hot - cold) * (self.spent % cycle) as i64 / cycle as i64;
        let halvings = (self.dice.below(1 << 24) | 1 << 24).trailing_zeros();
        temperature * i64::from(halvings) + self.dice.below(temperature as usize) as i64
    }

    /// One link, one face, or two faces that touch.
    fn choose_move(&mut self, links: &mut Vec<Link>) {
        links.clear();
        let (graph, dice) = (self.graph, &mut self.dice);
        let any_way =
            |cell, dice: &mut Dice| graph.ways(cell).nth(dice.below(graph.ways(cell).count()));
        let mut cell = dice.pick(&graph.cells);
        if !self.dry.is_empty() && dice.below(2) == 0 {
            cell = dice.pick(&self.dry);
            for _ in 0..dice.below(4) {
                cell = any_way(cell, dice).map_or(cell, |(_, next)| next);
            }
        }
        if dice.below(5) == 0 || self.faces_at[cell].is_empty() {
            if !self.leaks.is_empty() && dice.below(3) > 0 {
                cell = dice.pick(&self.leaks);
            }
            return links.extend(any_way(cell, dice).map(|(side, _)| (cell, side)));
        }
        links.extend(&self.faces[dice.pick(&self.faces_at[cell])]);
        if dice.below(3) == 0 {
            let (shared, _) = dice.pick(links);
            links.extend(&self.faces[dice.pick(&self.faces_at[shared])]);
        }
    }

    fn cell_cost(&self) -> i64 {
        let board = &self.board;
        self.recipe.over_stock * board.over_stock() + CROSS * board.crosses()
            - CELL * board.linked()
    }

    /// The cost of the run, and its score if nothing spills too soon.
    fn run(&mut self) -> Option<(i64, Option<usize>)> {
        self.spent += self.graph.cells.len() as u64;
        let (run, recipe) = (self.board.run()?, &self.recipe);
        let too_soon = self
            .board
            .leak_ticks()
            .filter_map(|tick| run.finish.checked_sub(tick))
            .filter(|&ticks| ticks > 1);
        let leaks: i64 = too_soon
            .map(|ticks| {
                recipe.leak + recipe.earliness * i64::from((16 * u32::from(ticks)).isqrt()) / 4
            })
            .sum();
        let late = recipe.late * (self.board.linked() - run.wet as i64);
        Some((
            leaks + late + recipe.tick * i64::from(run.finish),
            (leaks == 0).then_some(run.wet - 2),
        ))
    }
}

/// The small faces of the graph of ways: squares, and the ways round rocks and fixed pipes.
fn faces(graph: &LevelGraph) -> Vec<Vec<Link>> {
    let (mut traced, mut faces) = (vec![0_u8; graph.area()], Vec::new());
    for (first, way) in
        graph.cells.iter().flat_map(|&cell| graph.ways(cell).map(move |(side, _)| (cell, side)))
    {
        let (mut face, mut cell, mut side) = (Vec::new(), first, way);
        while traced[cell] & side.bit() == 0 {
            traced[cell] |= side.bit();
            face.push((cell, side));
            cell = graph.step(cell, side);
            let turns = [side.clockwise(), side, side.clockwise().opposite(), side.opposite()];
            side = turns.into_iter().find(|&turn| graph.has_way(cell, turn)).unwrap_or(side);
        }
        faces.extend(Some(face).filter(|face| (4..=LONGEST_FACE).contains(&face.len())));
    }
    faces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{every_delivery, tiny_level};

    #[test]
    fn from_the_worst_route_it_nearly_always_reaches_the_par_of_brute_force() {
        let (mut tried, mut reached) = (0, 0);
        for level in (0..600).map(|seed| tiny_level(&mut Dice::new(seed))) {
            let mut runs = every_delivery(&level, &level.board);
            runs.sort_by_key(Solution::score);
            let [worst, .., best] = &runs[..] else { continue };
            if worst.score() < best.score() {
                let graph = LevelGraph::new(&level, &|| false).unwrap();
                let found = Annealer::new(&graph).take_turn(worst, 500_000);
                tried += 1;
                reached += usize::from(found.is_some_and(|found| found.score() == best.score()));
            }
        }
        assert!(tried > 50 && 10 * reached > 8 * tried, "{reached} of {tried}");
    }
}
