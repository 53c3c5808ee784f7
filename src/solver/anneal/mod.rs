//! Improving a board with crosses, by simulated annealing on its joins.
//!
//! Boards that break the rules are passed through, at a cost.

mod arrivals;
mod joins;
mod moves;
mod team;

use self::joins::JoinedBoard;
use self::moves::{Moves, Switch};
pub use self::team::Team;
use super::graph::LevelGraph;
use crate::rules::{Dice, PipeKind, Solution};

/// What a cell with water is worth. The other costs were tuned against it on rocky boards.
const CELL: i64 = 100;
/// A board with fewer crosses and a shorter run has more ways to change.
const CROSS: i64 = 4;
/// A move is not even run if it loses more than this, beyond what chance allows.
const MOST_RUN_GAIN: i64 = 70;
/// The effort of a move apart from its run, in the units of [`JoinedBoard::work`].
const MOVE_EFFORT: u64 = 120;

/// The moves between two looks at the temperature, and at whether to stop.
const MOVES_IN_BATCH: u64 = 64;

/// A way to anneal. No one way suits both open boards and those with little stock.
struct Recipe {
    /// At the start of a cycle and at its end: the extra cost that halves the chance of a move.
    temperature: [i64; 2],
    /// The moves in a cycle, for each cell.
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
    length: 4000,
    leak: 88,
    earliness: 8,
    late: 80,
    tick: 8,
    over_stock: 150,
};
const SHORT_OF_STOCK: Recipe = Recipe {
    temperature: [50, 18],
    length: 1200,
    leak: 280,
    earliness: 20,
    late: 140,
    tick: 1,
    over_stock: 200,
};

struct Annealer<'a> {
    graph: &'a LevelGraph<'a>,
    recipe: Recipe,
    moves: Moves,
    board: JoinedBoard<'a>,
    /// The cost of what only a run of the water shows.
    run_cost: i64,
    /// The best score that this has been given or has found.
    score: Option<usize>,
    dice: Dice,
    moves_tried: u64,
}

impl<'a> Annealer<'a> {
    /// `None` if the level has limits, or is too large.
    fn new(graph: &'a LevelGraph<'a>, seed: u64) -> Option<Annealer<'a>> {
        let board = (graph.level.limits.is_free()).then(|| JoinedBoard::new(graph))??;
        let is_short = PipeKind::ALL.into_iter().any(|kind| graph.limit(kind).is_some());
        Some(Annealer {
            graph,
            recipe: if is_short { SHORT_OF_STOCK } else { OPEN },
            moves: Moves::new(graph),
            board,
            run_cost: 0,
            score: None,
            dice: Dice::new(seed),
            moves_tried: 0,
        })
    }

    fn start_from(&mut self, start: &Solution) {
        let switches = self.board.switches_to(start);
        self.board.switch(&switches);
        self.run_cost = self.run(&switches, i64::MAX).map_or(0, |(cost, _)| cost);
        self.board.keep(&switches);
    }

    /// Anneals with about so much `effort`, and gives the best board that beats `score`, if any.
    fn beat(&mut self, score: usize, effort: u64) -> Option<Solution> {
        self.score = self.score.max(Some(score));
        let (end, mut better, mut switches) = (self.spent() + effort, None, Vec::new());
        while self.spent() < end && !self.graph.stop.is_set() {
            let temperature = self.temperature();
            for _ in 0..MOVES_IN_BATCH {
                let (dry, leaks) = (&self.board.kept_dry, &self.board.kept_leaks);
                self.moves.choose(dry, leaks, &mut self.dice, &mut switches);
                self.try_move(&switches, temperature, &mut better);
            }
            self.moves_tried += MOVES_IN_BATCH;
        }
        better
    }

    fn spent(&self) -> u64 {
        MOVE_EFFORT * self.moves_tried + self.board.work
    }

    /// It falls through each cycle, and then starts again.
    fn temperature(&self) -> i64 {
        let (cycle, [hot, cold]) =
            (self.recipe.length * self.graph.cells.len() as u64, self.recipe.temperature);
        hot - (hot - cold) * (self.moves_tried % cycle) as i64 / cycle as i64
    }

    /// Keeps the move or takes it back. Either way, it may have shown a `better` board.
    fn try_move(&mut self, switches: &[Switch], temperature: i64, better: &mut Option<Solution>) {
        let most = self.cell_cost() + self.run_cost + self.allowance(temperature);
        self.board.switch(switches);
        let cell_cost = self.cell_cost();
        if cell_cost + self.run_cost - self.run_cost.min(MOST_RUN_GAIN) <= most
            && let Some((run_cost, score)) = self.run(switches, most - cell_cost)
        {
            if score > self.score
                && let Some(found) = self.board.solution()
            {
                self.score = Some(found.score());
                *better = Some(found);
            }
            if cell_cost + run_cost <= most {
                self.run_cost = run_cost;
                return self.board.keep(switches);
            }
        }
        self.board.take_back(switches);
    }

    /// How much worse the next move may make the board. Whole numbers keep it the same everywhere.
    fn allowance(&mut self, temperature: i64) -> i64 {
        let halvings = (self.dice.below(1 << 24) | 1 << 24).trailing_zeros();
        temperature * i64::from(halvings) + self.dice.below(temperature as usize) as i64
    }

    fn cell_cost(&self) -> i64 {
        let board = &self.board;
        self.recipe.over_stock * board.over_stock() + CROSS * board.crosses()
            - CELL * board.joined()
    }

    /// The cost of the run, and its score if nothing spills too soon. A cost that is over `most`
    /// is not worked out in full.
    fn run(&mut self, switched: &[Switch], most: i64) -> Option<(i64, Option<usize>)> {
        let (run, recipe) = (self.board.run(switched)?, &self.recipe);
        let leaks = self.board.count_early_leaks() as i64;
        let late = self.board.joined() - run.wet as i64;
        let mut cost = recipe.leak * leaks + recipe.late * late + recipe.tick * run.finish as i64;
        if leaks > 0 && cost <= most {
            let root = |ticks: usize| i64::from((16 * ticks as u32).isqrt());
            cost += recipe.earliness * self.board.early_leaks().map(root).sum::<i64>() / 4;
        }
        Some((cost, (leaks == 0).then_some(run.wet - 2)))
    }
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
            runs.sort_by_cached_key(Solution::score);
            let [worst, .., best] = &runs[..] else { continue };
            if worst.score() < best.score() {
                let graph = LevelGraph::new(&level, &|| false).unwrap();
                let mut annealer = Annealer::new(&graph, 0).unwrap();
                annealer.start_from(worst);
                let found = annealer.beat(worst.score(), 2_000_000);
                tried += 1;
                reached += usize::from(found.is_some_and(|found| found.score() == best.score()));
            }
        }
        assert!(tried > 50 && 10 * reached > 8 * tried, "{reached} of {tried}");
    }
}
