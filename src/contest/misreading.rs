//! The ways in which solutions are known to misread the rules, and what each would score.

use std::collections::HashSet;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::rules::{Board, Cell, Pipe, Pos, Side};

/// The comment on each is printed, as what a program with it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Misreading {
    /// leaves out the pipes that are wetted on the last tick, which still count
    DropsLastTick,
    /// stops in mid-layer, where the last tick should finish for every stream
    StopsAtOnce,
    /// stops in mid-layer at a spill, where that tick should finish for every stream
    StopsAtOnceOnSpill,
    /// stops in mid-layer at the outlet, where that tick should finish for every stream
    StopsAtOnceOnOutlet,
    /// stops in mid-layer, where the last tick should finish for every stream
    CountsWhenTakenFromQueue,
    /// takes a cross for a bridge, where it should split the water three ways
    CrossIsBridge,
    /// takes a cross for a bridge, where it should split the water three ways
    BridgeCountsTwice,
    /// lets a spill end one stream only, where it should end the run
    SpillEndsOneStream,
    /// lets other streams run on after the outlet is reached
    OutletEndsOneStream,
    /// lets a spill or the outlet end one stream only, and so counts every connected pipe
    NothingEndsTheRun,
    /// checks "already wet" before "opens back", and so misses a spill against a wet cell
    WetBeforeOpensBack,
    /// misses a spill over the edge
    IgnoresEdge,
    /// misses a spill into an empty cell
    IgnoresEmptyCell,
    /// misses a spill against the closed side of a pipe
    IgnoresClosedPipe,
    /// misses a spill against a closed side of the inlet
    IgnoresClosedInlet,
    /// misses a spill against a closed side of the outlet
    IgnoresClosedOutlet,
    /// lets water into a pipe that does not open towards it, where it should check that the
    /// neighbour opens back
    EntersClosedPipe,
    /// takes streams that meet for a spill
    MeetingSpills,
    /// counts a pipe twice when two streams reach it on one tick
    MeetingCountsTwice,
    /// counts the inlet, which is no pipe
    CountsInlet,
    /// counts the outlet, which is no pipe
    CountsOutlet,
    /// gives 0 for a run that spills, where its wet pipes still count
    SpillScoresNothing,
    /// runs one layer too many, where the run ends on the tick of the spill or the delivery
    OneTickMore,
    /// runs one layer too many, where the run ends on the tick of the spill or the delivery
    OneTickMoreAfterSpill,
    /// runs one layer too many, where the run ends on the tick of the spill or the delivery
    OneTickMoreAfterOutlet,
    /// never checks that a neighbour opens back, where water that meets a closed side should spill
    NeverChecksOpensBack,
    /// never checks that a neighbour opens back, where water that meets a closed side should spill
    EntersAnyCell,
    /// takes an index of -1 for the far edge, where water that leaves by the top or the left should
    /// spill
    WrapsAtMinusOne,
    /// goes from the end of one row into the next, as an index of -1 or one past the end does,
    /// where the water should spill over the edge
    RowsRunTogether,
}

use Misreading::*;

pub const ALL: &[Misreading] = Misreading::VARIANTS;

/// The misreading that gives exactly these answers, if there is one.
pub fn giving(answers: &[(&Board, usize)]) -> Option<Misreading> {
    // A program that stops in mid-layer gives answers that depend on the order of its four sides.
    let orders =
        (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| Side::ALL[digits >> shift & 3]));
    let orders: Vec<_> =
        orders.filter(|order| Side::ALL.iter().all(|side| order.contains(side))).collect();
    let fits = |misreading: &Misreading| {
        orders.iter().any(|&order| {
            answers.iter().all(|&(board, answer)| misreading.score(board, order) == answer)
        })
    };
    ALL.iter().copied().find(fits)
}

/// What becomes of water that leaves a cell by one side.
enum Pour {
    Wets(Pos),
    Nothing,
    Delivers,
    Spills,
}

impl Misreading {
    /// The answer of a program with this misreading, which looks at the sides in `order`.
    pub fn score(self, board: &Board, order: [Side; 4]) -> usize {
        let mut wet = HashSet::from([board.inlet()]);
        // Each front has the side that it came in by.
        let mut layer: Vec<(Pos, Option<Side>)> = vec![(board.inlet(), None)];
        let (mut score, mut delivered, mut spilled) = (0, false, false);
        let (mut taken, mut has_overrun) = (0, false);
        while !(layer.is_empty() || has_overrun) {
            if self.ends_run(delivered, spilled) {
                if !self.overruns(delivered, spilled) {
                    break;
                }
                has_overrun = true;
            }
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

    fn overruns(self, delivered: bool, spilled: bool) -> bool {
        match self {
            OneTickMoreAfterSpill => !delivered,
            OneTickMoreAfterOutlet => !spilled,
            _ => self == OneTickMore,
        }
    }

    /// The cell that is taken to lie over the edge.
    fn beyond(self, board: &Board, Pos { row, col }: Pos, side: Side) -> Option<Pos> {
        let last = board.width() - 1;
        match (self, side) {
            (WrapsAtMinusOne, Side::North) => Some(Pos::new(last, col)),
            (WrapsAtMinusOne, Side::West) => Some(Pos::new(row, last)),
            (RowsRunTogether, Side::West) if row > 0 => Some(Pos::new(row - 1, last)),
            (RowsRunTogether, Side::East) if row < last => Some(Pos::new(row + 1, 0)),
            _ => None,
        }
    }

    fn leaves(self, cell: Cell, entry: Option<Side>, side: Side) -> bool {
        let is_turn = cell == Cell::Pipe(Pipe::Cross) && entry != Some(side.opposite());
        cell.opens(side) && entry != Some(side) && !(self.is_bridge() && is_turn)
    }

    fn step(self, board: &Board, at: Pos, side: Side, wet: &HashSet<Pos>) -> Pour {
        let Some(to) = board.neighbour(at, side).or(self.beyond(board, at, side)) else {
            return if self == IgnoresEdge { Pour::Nothing } else { Pour::Spills };
        };
        match (self, board.get(to), board.get(to).opens(side.opposite())) {
            (_, Cell::Outlet(_), true)
            | (NeverChecksOpensBack | EntersAnyCell, Cell::Outlet(_), _) => Pour::Delivers,
            (NeverChecksOpensBack, Cell::Pipe(_) | Cell::Inlet(_), _) | (EntersAnyCell, ..) => {
                Pour::Wets(to)
            }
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
