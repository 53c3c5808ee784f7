//! The ways in which solutions are known to misread the rules, and what each would score.

use std::collections::HashSet;

use crate::rules::{Board, Cell, Pipe, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    DropsLastTick,
    StopsAtOnce,
    StopsAtOnceOnSpill,
    StopsAtOnceOnOutlet,
    CountsWhenTakenFromQueue,
    CrossIsBridge,
    BridgeCountsTwice,
    SpillEndsOneStream,
    OutletEndsOneStream,
    NothingEndsTheRun,
    WetBeforeOpensBack,
    IgnoresEdge,
    IgnoresEmptyCell,
    IgnoresClosedPipe,
    IgnoresClosedInlet,
    IgnoresClosedOutlet,
    EntersClosedPipe,
    MeetingSpills,
    MeetingCountsTwice,
    CountsInlet,
    CountsOutlet,
    SpillScoresNothing,
}

use Misreading::*;

pub const ALL: [Misreading; 22] = [
    DropsLastTick,
    StopsAtOnce,
    StopsAtOnceOnSpill,
    StopsAtOnceOnOutlet,
    CountsWhenTakenFromQueue,
    CrossIsBridge,
    BridgeCountsTwice,
    SpillEndsOneStream,
    OutletEndsOneStream,
    NothingEndsTheRun,
    WetBeforeOpensBack,
    IgnoresEdge,
    IgnoresEmptyCell,
    IgnoresClosedPipe,
    IgnoresClosedInlet,
    IgnoresClosedOutlet,
    EntersClosedPipe,
    MeetingSpills,
    MeetingCountsTwice,
    CountsInlet,
    CountsOutlet,
    SpillScoresNothing,
];

/// What a program does that gives exactly these `answers`, if that is a known misreading.
pub fn diagnose(boards: &[Board], answers: &[usize]) -> Option<&'static str> {
    // A program that stops in mid-layer gives answers that depend on the order of its four sides.
    let orders =
        (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| Side::ALL[digits >> shift & 3]));
    let orders: Vec<_> =
        orders.filter(|order| Side::ALL.iter().all(|side| order.contains(side))).collect();
    let fits = |misreading: &Misreading| {
        orders.iter().any(|&order| {
            boards.iter().map(|board| misreading.score(board, order)).eq(answers.iter().copied())
        })
    };
    ALL.into_iter().find(fits).map(Misreading::words)
}

/// What becomes of water that leaves a cell by one side.
enum Pour {
    Wets(Pos),
    Nothing,
    Delivers,
    Spills,
}

impl Misreading {
    fn words(self) -> &'static str {
        match self {
            DropsLastTick => {
                "leaves out the pipes that are wetted on the last tick, which still count"
            }
            StopsAtOnce | CountsWhenTakenFromQueue => {
                "stops in mid-layer, where the last tick should finish for every stream"
            }
            StopsAtOnceOnSpill => {
                "stops in mid-layer at a spill, where that tick should finish for every stream"
            }
            StopsAtOnceOnOutlet => {
                "stops in mid-layer at the outlet, where that tick should finish for every stream"
            }
            CrossIsBridge | BridgeCountsTwice => {
                "takes a cross for a bridge, where it should split the water three ways"
            }
            SpillEndsOneStream => "lets a spill end one stream only, where it should end the run",
            OutletEndsOneStream => "lets other streams run on after the outlet is reached",
            NothingEndsTheRun => {
                "lets a spill or the outlet end one stream only, and so counts every connected pipe"
            }
            WetBeforeOpensBack => {
                "checks \"already wet\" before \"opens back\", and so misses a spill against a wet cell"
            }
            IgnoresEdge => "misses a spill over the edge",
            IgnoresEmptyCell => "misses a spill into an empty cell",
            IgnoresClosedPipe => "misses a spill against the closed side of a pipe",
            IgnoresClosedInlet => "misses a spill against a closed side of the inlet",
            IgnoresClosedOutlet => "misses a spill against a closed side of the outlet",
            EntersClosedPipe => "lets water into a pipe that does not open towards it",
            MeetingSpills => "takes streams that meet for a spill",
            MeetingCountsTwice => "counts a pipe twice when two streams reach it on one tick",
            CountsInlet => "counts the inlet, which is no pipe",
            CountsOutlet => "counts the outlet, which is no pipe",
            SpillScoresNothing => "gives 0 for a run that spills, where its wet pipes still count",
        }
    }

    /// The answer of a program with this misreading, which looks at the sides in `order`.
    pub fn score(self, board: &Board, order: [Side; 4]) -> usize {
        let mut wet = HashSet::from([board.inlet()]);
        // Each front has the side that it came in by.
        let mut layer: Vec<(Pos, Option<Side>)> = vec![(board.inlet(), None)];
        let (mut score, mut delivered, mut spilled) = (0, false, false);
        let mut taken = 0;
        while !(layer.is_empty() || self.ends_run(delivered, spilled)) {
            let (mut next, before) = (Vec::new(), score);
            for &(at, entry) in &layer {
                taken += usize::from(entry.is_some());
                for side in
                    order.into_iter().filter(|&side| self.leaves(board.get(at), entry, side))
                {
                    match self.step(board, at, side, &wet) {
                        Pour::Wets(to) if self.is_bridge() || !wet.contains(&to) => {
                            score += usize::from(wet.insert(to) || self == BridgeCountsTwice);
                            next.push((to, Some(side.opposite())));
                        }
                        Pour::Wets(_) if self == MeetingSpills => spilled = true,
                        Pour::Wets(to) if self == MeetingCountsTwice => {
                            score += usize::from(next.iter().any(|&(other, _)| other == to));
                        }
                        Pour::Wets(_) | Pour::Nothing => {}
                        Pour::Delivers => delivered = true,
                        Pour::Spills => spilled = true,
                    }
                    match self {
                        StopsAtOnce | StopsAtOnceOnSpill if spilled => return score,
                        StopsAtOnce | StopsAtOnceOnOutlet if delivered => return score,
                        CountsWhenTakenFromQueue if spilled || delivered => return taken,
                        _ => {}
                    }
                }
            }
            if self == DropsLastTick && (delivered || spilled) {
                return before;
            }
            layer = next;
        }
        match self {
            CountsInlet => score + 1,
            CountsOutlet => score + usize::from(delivered),
            SpillScoresNothing if !delivered => 0,
            _ => score,
        }
    }

    fn is_bridge(self) -> bool {
        matches!(self, CrossIsBridge | BridgeCountsTwice)
    }

    fn ends_run(self, delivered: bool, spilled: bool) -> bool {
        match self {
            SpillEndsOneStream => delivered,
            OutletEndsOneStream => spilled,
            NothingEndsTheRun => false,
            _ => delivered || spilled,
        }
    }

    fn leaves(self, cell: Cell, entry: Option<Side>, side: Side) -> bool {
        let is_turn = cell == Cell::Pipe(Pipe::Cross) && entry != Some(side.opposite());
        cell.opens(side) && entry != Some(side) && !(self.is_bridge() && is_turn)
    }

    fn step(self, board: &Board, at: Pos, side: Side, wet: &HashSet<Pos>) -> Pour {
        let Some(to) = board.neighbour(at, side) else {
            return if self == IgnoresEdge { Pour::Nothing } else { Pour::Spills };
        };
        match (self, board.get(to), board.get(to).opens(side.opposite())) {
            (_, Cell::Outlet(_), true) => Pour::Delivers,
            (_, _, true) | (EntersClosedPipe, Cell::Pipe(_), _) => Pour::Wets(to),
            (WetBeforeOpensBack, ..) if wet.contains(&to) => Pour::Nothing,
            (IgnoresEmptyCell, Cell::Empty, _)
            | (IgnoresClosedPipe, Cell::Pipe(_), _)
            | (IgnoresClosedInlet, Cell::Inlet(_), _)
            | (IgnoresClosedOutlet, Cell::Outlet(_), _) => Pour::Nothing,
            _ => Pour::Spills,
        }
    }
}
