//! The findings about cells that a run leaves out, or that the pipes so far will leave out.

use std::collections::VecDeque;

use super::{Fault, Finding, Run, tips};
use crate::rules::{Board, Cell, Flow, Pipe, PipeKind, Pos, Side};

/// Each pull is tried with a whole run, so on a large board only so many cells' worth are.
const MOST_PULL_WORK: usize = 2_000_000;

impl Run<'_> {
    /// For a board that is joined to the outlet.
    pub(super) fn left_dry(&self) -> Vec<Finding> {
        let (board, ticks) = (&self.level.board, fewest_ticks(&self.level.board));
        let is_open = |&at: &Pos| ticks[board.index(at)].is_some() && !board.get(at).is_end();
        let open: Vec<Pos> = board.positions().filter(is_open).collect();
        let dry: Vec<Pos> =
            open.iter().copied().filter(|&at| self.race.tick(at).is_none()).collect();
        let needs = self.par.unwrap_or(0).saturating_sub(open.len() - dry.len());
        let Some(spare) = dry.len().checked_sub(needs).filter(|_| needs > 0) else {
            return Vec::new();
        };
        let (ends, wet_ends): (Vec<Pos>, Vec<Pos>) = open
            .iter()
            .filter(|&&at| board.ways(at).count_ones() == 1)
            .partition(|&&at| self.race.tick(at).is_none());
        let dead_ends =
            (ends.len() > spare).then(|| self.dead_ends(wet_ends.len() + ends.len() - spare, ends));
        let plain = Finding { fault: Fault::Dry { needs }, cells: dry.clone() };
        let colours = self.colours(dry, None, needs);
        // No pull can make up for a missing cross.
        let findings = [dead_ends, colours, self.pull()].into_iter().flatten();
        findings.chain([plain]).collect()
    }

    /// For a board that is not: what no more pipes can put right.
    pub(super) fn already_lost(&self) -> Vec<Finding> {
        let (Some(par), true) = (self.par, self.level.limits.is_free()) else { return Vec::new() };
        let (mut kept, tips) = (self.laid.clone(), tips(self.level, self.laid, self.race));
        tips.iter().for_each(|&at| kept.set(at, Cell::Empty));
        let (bare, ticks) = (fewest_ticks(&self.level.board), fewest_ticks(&kept));
        let Some(outlet) = ticks[kept.index(kept.outlet())] else {
            return vec![Finding { fault: Fault::OutletShutOff, cells: vec![kept.outlet()] }];
        };
        let is_open = |&at: &Pos| bare[kept.index(at)].is_some() && !kept.get(at).is_end();
        let (open, shut): (Vec<Pos>, Vec<Pos>) =
            kept.positions().filter(is_open).partition(|&at| ticks[kept.index(at)].is_some());
        let Some(spare) = open.len().checked_sub(par) else {
            let spare = (open.len() + shut.len()).saturating_sub(par);
            return vec![Finding { fault: Fault::ShutOff { spare }, cells: shut }];
        };
        let must_leak =
            |&at: &Pos| kept.ways(at).count_ones() < kept.get(at).openings().count_ones().max(2);
        let (ends, leaks): (Vec<Pos>, Vec<Pos>) =
            open.iter().copied().filter(must_leak).partition(|&at| self.race.tick(at).is_none());
        let first_leak = leaks.iter().filter_map(|&at| Some((self.race.tick(at)?, at))).min();
        let stuck = first_leak.filter(|&(tick, _)| tick + 1 < outlet);
        let stuck = stuck
            .map(|(tick, at)| Finding { fault: Fault::Stuck { tick, outlet }, cells: vec![at] });
        let to_wet = leaks.len() + ends.len().saturating_sub(spare);
        let is_short =
            self.crosses_left().is_some_and(|left| 2 * (left + self.crosses().count()) < to_wet);
        let dead_ends = (is_short && ends.len() > spare).then(|| self.dead_ends(to_wet, ends));
        let dry = open.into_iter().filter(|&at| self.race.tick(at).is_none()).collect();
        let tip = self
            .flow
            .spills()
            .first()
            .map(|spill| spill.at)
            .filter(|_| self.crosses_left() == Some(0));
        let colours =
            tip.and_then(|tip| self.colours(dry, Some(tip), par.saturating_sub(self.flow.score())));
        [stuck, dead_ends, colours].into_iter().flatten().collect()
    }

    fn crosses_left(&self) -> Option<usize> {
        let own = self.crosses().filter(|&at| self.level.is_free(at)).count();
        self.level.stock[PipeKind::Cross].map(|most| most.saturating_sub(own))
    }

    /// Par has at least so many `leaks`, and each cross pays for two.
    fn dead_ends(&self, leaks: usize, cells: Vec<Pos>) -> Finding {
        let (needed, laid, left) = (leaks.div_ceil(2), self.crosses().count(), self.crosses_left());
        Finding { fault: Fault::DeadEnds { needed, laid, left }, cells }
    }

    /// One stream takes the colours by turns, on its way from `tip` or on a detour.
    fn colours(&self, cells: Vec<Pos>, tip: Option<Pos>, needs: usize) -> Option<Finding> {
        let board = self.laid;
        let light = cells.iter().filter(|&&at| board.is_odd(at)).count();
        let (dark, ends) = (cells.len() - light, tip.map(|tip| [tip, board.outlet()]));
        let most = match ends.map(|ends| ends.map(|at| board.is_odd(at))) {
            Some([true, true]) => (2 * light + 1).min((2 * dark).saturating_sub(1)),
            Some([false, false]) => (2 * dark + 1).min((2 * light).saturating_sub(1)),
            _ => 2 * dark.min(light),
        };
        let is_lost = most < needs && self.crosses().next().is_none();
        is_lost.then_some(Finding { fault: Fault::Colours { dark, light, most, needs }, cells })
    }

    fn pull(&self) -> Option<Finding> {
        let laid = self.laid;
        let pulled = |(at, along, out): (Pos, Side, Side)| {
            let next = laid.neighbour(at, along).filter(|_| laid.is_joined(at, along))?;
            let beside = [laid.neighbour(at, out)?, laid.neighbour(next, out)?];
            beside
                .iter()
                .all(|&it| self.level.is_free(it) && self.race.tick(it).is_none())
                .then_some(())?;
            let turned = |at, from: Side| laid.get(at).openings() ^ from.bit() ^ out.bit();
            let (back, home) = (along.opposite(), out.opposite().bit());
            let openings =
                [turned(at, along), turned(next, back), home | along.bit(), home | back.bit()];
            let [a, b, c, d] = openings.map(Pipe::with_openings);
            Some(([(at, a?), (next, b?), (beside[0], c?), (beside[1], d?)], beside))
        };
        let is_better = |(pipes, beside): &([(Pos, Pipe); 4], [Pos; 2])| {
            let mut board = laid.clone();
            pipes.iter().for_each(|&(at, pipe)| board.set(at, Cell::Pipe(pipe)));
            let flow = Flow::run(&board);
            let wets_both = beside.iter().all(|&at| flow.wetted_on(at).is_some());
            wets_both && self.level.verify(board).is_some_and(|run| run.score() > self.flow.score())
        };
        let ways = [Side::East, Side::South]
            .map(|it| [(it, it.clockwise()), (it, it.clockwise().opposite())]);
        let tries = self
            .flow
            .pipes()
            .flat_map(|at| ways.into_iter().flatten().map(move |(along, out)| (at, along, out)));
        let (_, beside) =
            tries.filter_map(pulled).take(MOST_PULL_WORK / laid.codes().len()).find(is_better)?;
        Some(Finding { fault: Fault::Pull, cells: beside.into() })
    }
}

/// For each cell, the soonest tick on which more pipes could wet it.
fn fewest_ticks(board: &Board) -> Vec<Option<usize>> {
    let (mut ticks, mut waiting) =
        (vec![None; board.codes().len()], VecDeque::from([(board.inlet(), 0)]));
    while let Some((at, tick)) = waiting.pop_front() {
        if ticks[board.index(at)].is_none() {
            ticks[board.index(at)] = Some(tick);
            waiting.extend(
                Side::in_mask(board.ways(at))
                    .filter_map(|side| Some((board.neighbour(at, side)?, tick + 1))),
            );
        }
    }
    ticks
}
