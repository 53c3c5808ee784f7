//! The race: where each stream would go, and when, if no spill stopped the water.
//!
//! A cross sends water down *arms*. An arm runs to the outlet, to a leak, to the next cross, or to
//! where it meets other water. The first, the trunk, starts at the inlet.

use super::{Board, Cell, Flow, Pipe, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Outlet,
    Leak,
    /// It meets other water.
    Loop,
    Cross,
}

#[derive(Clone, Copy, Debug)]
pub struct Arm {
    /// Its own number, from which it has its colour and its letter. The trunk's is 0.
    pub name: usize,
    pub first: Pos,
    pub last: Pos,
    pub ending: Ending,
    /// The index of the arm that feeds its cross.
    parent: Option<u32>,
    leads_to_outlet: bool,
}

/// The names that arms have had, by their crosses and first cells. With these, an arm keeps its
/// name while the board changes elsewhere.
#[derive(Clone, Debug, Default)]
pub struct ArmNames(Vec<([Pos; 2], usize)>);

/// How the end of a stream stands against the tick that reaches the outlet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndTiming {
    /// It leaks so many ticks too soon.
    Early(usize),
    InTime,
    /// It fills so many ticks after the run is over.
    Late(usize),
}

impl EndTiming {
    /// The pipes to add to its way or to take out, if it stays in its cell. A way between two
    /// cells can change only by twos.
    pub fn pipes_off(self) -> usize {
        match self {
            EndTiming::Early(ticks) | EndTiming::Late(ticks) => ticks.next_multiple_of(2),
            EndTiming::InTime => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamEnd {
    pub at: Pos,
    pub tick: usize,
    pub ending: Ending,
    /// That of its last arm.
    pub name: usize,
    /// `None` while the outlet is not joined.
    pub timing: Option<EndTiming>,
}

#[derive(Clone, Debug)]
pub struct Race {
    water: Flow,
    width: usize,
    outlet: Pos,

    /// In the order that they start.
    arms: Vec<Arm>,
    /// For each cell that is wet, the index of its arm.
    arm_of: Vec<u32>,
}

impl Race {
    /// Arms beyond so many are named afresh each time.
    const MOST_REMEMBERED: usize = 26;

    pub fn of(board: &Board) -> Race {
        let (inlet, outlet) = (board.inlet(), board.outlet());
        let water = Flow::unstopped(board, inlet);
        let ending_at = |at| match board.get(at) {
            Cell::Outlet(_) => Ending::Outlet,
            cell if Side::in_mask(cell.openings()).any(|it| !board.is_joined(at, it)) => {
                Ending::Leak
            }
            _ => Ending::Loop,
        };
        let arm = |name, at, parent| Arm {
            name,
            first: at,
            last: at,
            ending: ending_at(at),
            parent,
            leads_to_outlet: false,
        };
        let (mut arms, mut arm_of) = (vec![arm(0, inlet, None)], vec![0; board.codes().len()]);
        let is_delivered = water.wetted_on(outlet).is_some();
        for at in water.pipes().chain(is_delivered.then_some(outlet)) {
            let feeder = feeder(&water, board, at).unwrap_or(inlet);
            let mut index = arm_of[board.index(feeder)];
            let fed_by = &mut arms[index as usize];
            if board.get(feeder) == Cell::Pipe(Pipe::Cross) {
                if fed_by.ending == Ending::Loop {
                    fed_by.ending = Ending::Cross;
                }
                arms.push(arm(arms.len(), at, Some(index)));
                index = arms.len() as u32 - 1;
            } else {
                (fed_by.last, fed_by.ending) = (at, ending_at(at));
            }
            arm_of[board.index(at)] = index;
        }
        let mut on_the_way = is_delivered.then_some(arm_of[board.index(outlet)]);
        while let Some(arm) = on_the_way.map(|index| &mut arms[index as usize]) {
            (arm.leads_to_outlet, on_the_way) = (true, arm.parent);
        }

        Race { water, width: board.width(), outlet, arms, arm_of }
    }

    /// With each arm under the name that it had before, or else the first that is free.
    pub fn named_as_before(mut self, before: &ArmNames) -> Race {
        let count = self.arms.len().min(Race::MOST_REMEMBERED + 1);
        let mut names = vec![None; count];
        for (place, name) in &before.0 {
            let arm = (1..count).find(|&index| self.start_of(&self.arms[index]) == *place);
            if let Some(index) = arm.filter(|_| !names.contains(&Some(*name))) {
                names[index] = Some(*name);
            }
        }
        let mut free = (1..).filter(|&name| !names.contains(&Some(name)));
        for (arm, name) in self.arms.iter_mut().zip(&names).skip(1) {
            arm.name = name.or_else(|| free.next()).unwrap_or(0);
        }
        self
    }

    /// Notes the names of these arms, and keeps those of some that have been cut off.
    pub fn remember(&self, names: &mut ArmNames) {
        let arms = self.arms.iter().skip(1).take(Race::MOST_REMEMBERED);
        let mut now: Vec<_> = arms.map(|arm| (self.start_of(arm), arm.name)).collect();
        names.0.retain(|(place, _)| now.iter().all(|(live, _)| live != place));
        now.extend(names.0.drain(..).take(Race::MOST_REMEMBERED));
        names.0 = now;
    }

    fn start_of(&self, arm: &Arm) -> [Pos; 2] {
        [self.parent(arm).map_or(arm.first, |parent| parent.last), arm.first]
    }

    fn parent(&self, arm: &Arm) -> Option<&Arm> {
        arm.parent.map(|index| &self.arms[index as usize])
    }

    pub fn tick(&self, at: Pos) -> Option<usize> {
        self.water.wetted_on(at)
    }

    pub fn outlet_tick(&self) -> Option<usize> {
        self.tick(self.outlet)
    }

    pub fn feeder(&self, board: &Board, at: Pos) -> Option<Pos> {
        feeder(&self.water, board, at)
    }

    /// The tick on which the real run ends, at the outlet or at the first spill.
    pub fn last_tick(&self) -> usize {
        let spill = self.water.spills().first().and_then(|spill| Some(self.tick(spill.at)? + 1));
        spill.into_iter().chain(self.outlet_tick()).min().unwrap_or(0)
    }

    /// Whether the water comes to a cross.
    pub fn splits(&self) -> bool {
        self.arms.len() > 1 || self.water.spills().len() > 1
    }

    pub fn arm(&self, at: Pos) -> Option<&Arm> {
        self.tick(at).map(|_| &self.arms[self.arm_of[at.row * self.width + at.col] as usize])
    }

    /// The arm of `at`, and those before it back to the trunk.
    pub fn way_to(&self, at: Pos) -> impl Iterator<Item = &Arm> {
        std::iter::successors(self.arm(at), |arm| self.parent(arm))
    }

    /// The cross at which the way to `at` parts from the way to the outlet.
    pub fn fork(&self, at: Pos) -> Option<Pos> {
        self.way_to(at).find(|arm| arm.leads_to_outlet).map(|arm| arm.last)
    }

    /// The end of every stream, the outlet among them.
    pub fn ends(&self) -> impl Iterator<Item = StreamEnd> {
        self.arms.iter().filter_map(|arm| self.end(arm.last))
    }

    /// Those that leak, in the order that they fill.
    pub fn open_ends(&self) -> impl Iterator<Item = StreamEnd> {
        let cells = self.water.spills().chunk_by(|a, b| a.at == b.at);
        cells.filter_map(|spills| self.end(spills[0].at))
    }

    pub fn open_end(&self, at: Pos) -> Option<StreamEnd> {
        self.end(at).filter(|end| end.ending == Ending::Leak)
    }

    pub fn end(&self, at: Pos) -> Option<StreamEnd> {
        let arm = self.arm(at).filter(|arm| arm.last == at && arm.ending != Ending::Cross)?;
        let (&Arm { ending, name, .. }, tick) = (arm, self.tick(at)?);
        let timing = self.outlet_tick().map(|finish| match ending {
            _ if tick > finish => EndTiming::Late(tick - finish),
            Ending::Leak if tick + 1 < finish => EndTiming::Early(finish - 1 - tick),
            _ => EndTiming::InTime,
        });
        Some(StreamEnd { at, tick, ending, name, timing })
    }
}

/// The neighbour that the water comes to `at` from.
fn feeder(water: &Flow, board: &Board, at: Pos) -> Option<Pos> {
    let mut joined =
        Side::in_mask(board.get(at).openings()).filter_map(|side| board.neighbour_facing(at, side));
    let before = water.wetted_on(at)?.checked_sub(1);
    joined.find(|&next| water.wetted_on(next) == before)
}

impl StreamEnd {
    /// Whether it can win or lose the race. A loop that fills in time can do neither.
    pub fn matters(&self) -> bool {
        self.ending != Ending::Loop || matches!(self.timing, Some(EndTiming::Late(_)))
    }

    /// Only a stream that races the outlet has one, and not the trunk.
    pub fn letter(&self) -> Option<char> {
        let has_one = self.matters() && self.ending != Ending::Outlet;
        "ABCDEFGHJKLMN".chars().nth(self.name.checked_sub(1)? % 13).filter(|_| has_one)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{board, boards, seeded};

    #[test]
    fn each_open_end_is_held_against_the_outlet_in_pipes_that_can_be_laid() {
        let race = Race::of(&board(". │ . . . . . . / > ┼ ─ ─ W . . . / . └ ─ ─ ─ ─ ─ ."));
        let ends: Vec<_> = race.open_ends().map(|end| (end.tick, end.timing.unwrap())).collect();
        assert_eq!(race.outlet_tick(), Some(4));
        assert_eq!(ends, [(2, EndTiming::Early(1)), (7, EndTiming::Late(3))]);
        assert_eq!([ends[0].1.pipes_off(), ends[1].1.pipes_off()], [2, 4]);
    }

    #[test]
    fn an_arm_runs_to_the_outlet_a_leak_a_cross_or_other_water() {
        let race = Race::of(&board(". ┌ ┐ . . / > ┼ ┼ ─ W / . │ │ . ."));
        let ending = |row, col| race.arm(Pos::new(row, col)).unwrap().ending;
        assert_eq!([ending(1, 1), ending(1, 2)], [Ending::Cross; 2]);
        assert_eq!([ending(0, 1), ending(2, 1)], [Ending::Loop, Ending::Leak]);
        assert_eq!(ending(1, 3), Ending::Outlet);
        assert_eq!(race.fork(Pos::new(2, 1)), Some(Pos::new(1, 1)));
        assert_eq!(race.fork(Pos::new(2, 2)), Some(Pos::new(1, 2)));
    }

    #[test]
    fn an_arm_keeps_its_name_while_others_come_and_go() {
        let mut names = ArmNames::default();
        let steps = [
            ". . . . / > ┼ . W / . │ . .",
            ". │ . . / > ┼ ─ W / . │ . .",
            ". │ . . / > . ─ W / . │ . .",
            ". │ . . / > ┼ ─ W / . │ . .",
        ];
        let seen = steps.map(|glyphs| {
            let race = Race::of(&board(glyphs)).named_as_before(&names);
            race.remember(&mut names);
            [Pos::new(2, 1), Pos::new(0, 1)].map(|at| race.arm(at).map(|arm| arm.name))
        });
        assert_eq!(seen, [[Some(1), None], [Some(1), Some(3)], [None, None], [Some(1), Some(3)]]);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_board_delivers_just_when_no_end_is_early(board in boards(5)) {
            let (race, flow) = (Race::of(&board), Flow::run(&board));
            let is_early = |end: StreamEnd| matches!(end.timing, Some(EndTiming::Early(_)));
            let in_time =
                race.outlet_tick().is_some() && !race.open_ends().any(is_early);
            prop_assert_eq!(flow.delivered(), in_time);
            prop_assert_eq!(flow.tick(), race.last_tick());
            prop_assert!(flow.pipes().all(|at| race.tick(at) == flow.wetted_on(at)));
        }
    }
}
