//! Every run of a tiny level, found by trying all that water would reach. It knows the rules only
//! through the flow.

use crate::rules::{Board, Cause, Cell, Dice, Flow, Level, Pipe, PipeKind, Pos, Side, Solution};

/// Every delivered board that adds wet pipes to `laid`.
pub fn every_delivery(level: &Level, laid: &Board) -> Vec<Solution> {
    let mut search = Search { level, laid: laid.clone(), found: Vec::new() };
    search.run_on(&Flow::start(laid));
    search.found
}

struct Search<'a> {
    level: &'a Level,
    laid: Board,
    found: Vec<Solution>,
}

impl Search<'_> {
    fn run_on(&mut self, flow: &Flow) {
        let laid = &self.laid;
        if flow.outcome().is_some() {
            return self.found.extend(self.level.verify(laid.clone()));
        }
        let mut gaps: Vec<Pos> = flow
            .layer(flow.tick())
            .flat_map(|at| Side::in_mask(laid.get(at).openings()).map(move |side| (at, side)))
            .filter_map(|(at, side)| laid.neighbour(at, side))
            .filter(|&at| laid.get(at) == Cell::Empty)
            .collect();
        // Pipes in the gaps can't stop a spill elsewhere, so the run must then deliver at once.
        let mut unaided = flow.clone();
        unaided.advance(laid);
        let is_mendable =
            unaided.spills().iter().all(|spill| spill.cause == Cause::Blocked(Cell::Empty));
        if unaided.delivered() || is_mendable {
            gaps.sort_unstable();
            gaps.dedup();
            self.fill(flow, &gaps);
        }
    }

    fn fill(&mut self, flow: &Flow, gaps: &[Pos]) {
        let Some((&at, gaps)) = gaps.split_first() else {
            if self.level.check(&self.laid).is_ok() {
                let mut flow = flow.clone();
                flow.advance(&self.laid);
                self.run_on(&flow);
            }
            return;
        };
        self.fill(flow, gaps);
        for pipe in Pipe::ALL {
            let is_fed = |side| {
                self.laid
                    .neighbour_facing(at, side)
                    .is_some_and(|from| flow.wetted_on(from).is_some())
            };
            if Side::in_mask(pipe.openings()).any(is_fed) {
                self.laid.set(at, Cell::Pipe(pipe));
                self.fill(flow, gaps);
                self.laid.set(at, Cell::Empty);
            }
        }
    }
}

/// A level with some rocks and fixed pipes, and as often as not a limit on some of its stock.
pub fn random_level(dice: &mut Dice, width: usize, height: usize) -> Level {
    let mut cells: Vec<Cell> = (2..width * height)
        .map(|_| match dice.below(24) {
            0 | 1 => Cell::Rock,
            2 => Cell::Pipe(dice.pick(&Pipe::ALL)),
            3 if dice.below(2) == 0 => Cell::Pipe(Pipe::Cross),
            _ => Cell::Empty,
        })
        .collect();
    cells.extend([Cell::Inlet(dice.pick(&Side::ALL)), Cell::Outlet(dice.pick(&Side::ALL))]);
    dice.shuffle(&mut cells);
    let mut level = Level::new("", Board::new(width, cells).unwrap());
    for kind in PipeKind::ALL {
        let most = if kind == PipeKind::Cross { 3 } else { width * height / 2 };
        level.stock[kind] = (dice.below(3) == 0).then(|| dice.below(most));
    }
    level
}

pub fn tiny_level(dice: &mut Dice) -> Level {
    let (width, height) = dice.pick(&[(2, 6), (3, 3), (4, 3), (4, 4), (3, 5)]);
    random_level(dice, width, height)
}

/// A tiny level, a board that makes its par, and a player's attempt that starts well.
pub fn game_in_progress(seed: u64) -> (Level, Solution, Board) {
    let dice = &mut Dice::new(seed);
    let (level, goal) = loop {
        let level = tiny_level(dice);
        if let Some(goal) =
            every_delivery(&level, &level.board).into_iter().max_by_key(Solution::score)
        {
            break (level, goal);
        }
    };
    let mut laid = level.board.clone();
    let good =
        Flow::run(goal.board()).pipes().take(dice.below(goal.score() + 1)).collect::<Vec<_>>();
    good.into_iter().for_each(|at| laid.set(at, goal.board().get(at)));
    for _ in 0..dice.below(30) {
        let spill = Flow::run(&laid)
            .spills()
            .first()
            .and_then(|spill| laid.neighbour(spill.at, spill.side));
        let anywhere = laid.pos(dice.below(laid.codes().len()));
        let mut next = laid.clone();
        next.set(
            spill.filter(|_| dice.below(4) > 0).unwrap_or(anywhere),
            Cell::Pipe(dice.pick(&Pipe::ALL)),
        );
        if level.check(&next).is_ok() {
            laid = next;
        }
    }
    (level, goal, laid)
}
