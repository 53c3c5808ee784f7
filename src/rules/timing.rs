//! When water would reach each pipe if no spill stopped it, which is what a builder needs to know.

use std::collections::HashMap;

use super::{Board, Flow, Pos, Spill};

/// How an open end stands against the tick that reaches the outlet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndTiming {
    /// It fills so many ticks too soon, and spills.
    Early(usize),
    /// It fills on the outlet's tick or the one before.
    InTime,
    /// It fills so many ticks after the run is over, and does not score.
    Late(usize),
}

/// A wet pipe, or the inlet, with an opening that leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenEnd {
    pub at: Pos,
    pub tick: usize,
    /// `None` while the outlet is not joined.
    pub timing: Option<EndTiming>,
}

#[derive(Clone, Debug)]
pub struct Timing {
    water: Flow,
    outlet: Pos,
    /// From the outlet backwards, while the water does not reach it.
    countdown: Option<Flow>,
    /// In the order that they fill.
    open_ends: Vec<OpenEnd>,
    by_cell: HashMap<Pos, OpenEnd>,
}

impl Timing {
    pub fn of(board: &Board) -> Timing {
        let (water, outlet) = (Flow::unstopped(board, board.inlet()), board.outlet());
        let finish = water.wetted_on(outlet);
        let open_end = |spills: &[Spill]| {
            let (at, tick) = (spills[0].at, water.wetted_on(spills[0].at).unwrap_or(0));
            let timing = finish.map(|finish| match tick {
                _ if tick > finish => EndTiming::Late(tick - finish),
                _ if tick + 1 < finish => EndTiming::Early(finish - 1 - tick),
                _ => EndTiming::InTime,
            });
            OpenEnd { at, tick, timing }
        };
        let open_ends: Vec<_> =
            water.spills().chunk_by(|a, b| a.at == b.at).map(open_end).collect();
        Timing {
            countdown: finish.is_none().then(|| Flow::unstopped(board, outlet)),
            by_cell: open_ends.iter().map(|&end| (end.at, end)).collect(),
            open_ends,
            water,
            outlet,
        }
    }

    pub fn tick(&self, at: Pos) -> Option<usize> {
        self.water.wetted_on(at)
    }

    pub fn outlet_tick(&self) -> Option<usize> {
        self.tick(self.outlet)
    }

    /// The tick on which the real run ends, at the outlet or at the first spill.
    pub fn last_tick(&self) -> usize {
        let spill = self.open_ends.first().map(|end| end.tick + 1);
        spill.into_iter().chain(self.outlet_tick()).min().unwrap_or(0)
    }

    /// For a pipe that is joined to the outlet and not yet to the water.
    pub fn ticks_before_outlet(&self, at: Pos) -> Option<usize> {
        self.countdown.as_ref()?.wetted_on(at)
    }

    pub fn open_ends(&self) -> &[OpenEnd] {
        &self.open_ends
    }

    pub fn open_end(&self, at: Pos) -> Option<OpenEnd> {
        self.by_cell.get(&at).copied()
    }

    /// Whether the water is ever in more than one stream.
    pub fn splits(&self) -> bool {
        self.open_ends.len() + usize::from(self.outlet_tick().is_some()) > 1
            || self.water.score() > self.water.tick()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{board, boards, seeded};

    #[test]
    fn each_open_end_is_held_against_the_outlet() {
        let timing = Timing::of(&board(". │ . . . . . . / > ┼ ─ ─ W . . . / . └ ─ ─ ─ ─ ─ ."));
        let ends: Vec<_> = timing.open_ends().iter().map(|end| (end.tick, end.timing)).collect();
        assert_eq!(timing.outlet_tick(), Some(4));
        assert_eq!(ends, [(2, Some(EndTiming::Early(1))), (7, Some(EndTiming::Late(3)))]);
    }

    #[test]
    fn pipes_that_wait_at_the_outlet_count_back_from_it() {
        let timing = Timing::of(&board("> ─ . ─ ─ W"));
        let counts = [1, 3, 4].map(|col| timing.ticks_before_outlet(Pos::new(0, col)));
        assert_eq!(counts, [None, Some(2), Some(1)]);
        assert_eq!(timing.open_ends(), [OpenEnd { at: Pos::new(0, 1), tick: 1, timing: None }]);
        assert!(!timing.splits());
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_board_delivers_just_when_no_end_is_early(board in boards(5)) {
            let (timing, flow) = (Timing::of(&board), Flow::run(&board));
            let is_early = |end: &OpenEnd| matches!(end.timing, Some(EndTiming::Early(_)));
            let in_time =
                timing.outlet_tick().is_some() && !timing.open_ends().iter().any(is_early);
            prop_assert_eq!(flow.delivered(), in_time);
            prop_assert_eq!(flow.tick(), timing.last_tick());
            prop_assert!(flow.pipes().all(|at| timing.tick(at) == flow.wetted_on(at)));
        }
    }
}
