//! What is wrong with a run, from the player's own board and par. It asks nothing of the solver, so
//! each finding can be checked on the board.

mod dry;
#[cfg(test)]
mod tests;
mod words;

use crate::rules::{Board, Cell, EndTiming, Flow, Level, Pipe, Pos, Race, Side, StreamEnd};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub fault: Fault,
    pub cells: Vec<Pos>,
}

/// The most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A leak beats the outlet.
    Early(Lane),
    /// Joined pipes are still dry when the outlet is reached.
    Late(Lane),
    /// A stream can go no further than this tick, and no way to the outlet is shorter than that
    /// one.
    Stuck {
        tick: usize,
        outlet: usize,
    },
    /// The player's pipes leave no way to the outlet.
    OutletShutOff,
    /// They leave none to more cells than the `spare` ones that par leaves dry.
    ShutOff {
        spare: usize,
    },
    /// More dead ends are dry than par allows. With the wet ones, it takes `needed` crosses.
    DeadEnds {
        needed: usize,
        laid: usize,
        left: Option<usize>,
    },
    /// A pull of the line would wet these two, and deliver.
    Pull,
    /// One stream can wet only `most` more of the dry cells, by their colours, and par `needs`
    /// more.
    Colours {
        dark: usize,
        light: usize,
        most: usize,
        needs: usize,
    },
    Dry {
        needs: usize,
    },
    /// A plain pipe would do as well.
    IdleCross,
    /// Nothing is wrong yet, but the water stops here.
    Unjoined,
}

/// A stream against the way to the outlet, in ticks from the cross where they part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub end: StreamEnd,
    pub cross: Pos,
    pub to_end: usize,
    pub to_outlet: usize,
    pub can_move_cross: bool,
}

/// More streams than this, of one fault, would say nothing new.
const MOST_STREAMS: usize = 4;

/// It is empty just when `laid` delivers `par`, or delivers where no par is known.
pub fn review(level: &Level, laid: &Board, race: &Race, par: Option<usize>) -> Vec<Finding> {
    let flow = Flow::run(laid);
    if flow.delivered() && Some(flow.score()) >= par {
        return Vec::new();
    }
    let run = Run { level, laid, race, flow, par };
    let mut findings = run.uneven_arms();
    match race.outlet_tick() {
        Some(_) => findings.extend(run.left_dry().into_iter().chain(run.idle_cross())),
        None => findings.extend(run.already_lost()),
    }
    let stop = run.flow.spills().first().filter(|_| findings.is_empty());
    findings.extend(stop.map(|spill| Finding { fault: Fault::Unjoined, cells: vec![spill.at] }));
    findings
}

struct Run<'a> {
    level: &'a Level,
    laid: &'a Board,
    race: &'a Race,
    flow: Flow,
    par: Option<usize>,
}

impl Run<'_> {
    fn uneven_arms(&self) -> Vec<Finding> {
        let (race, mut early, mut late) = (self.race, Vec::new(), Vec::new());
        for end in race.ends() {
            match end.timing {
                Some(EndTiming::Early(_)) => early.push(end),
                Some(EndTiming::Late(_)) => late.push(end),
                _ => {}
            }
        }
        early.sort_by_cached_key(|end| end.tick);
        late.sort_by_cached_key(|end| std::cmp::Reverse(end.tick));
        let finding = |end: StreamEnd| {
            let (cross, finish) = (race.fork(end.at)?, race.outlet_tick()?);
            let start = race.tick(cross)?;
            let can_move_cross = self.level.is_free(cross) && self.level.limits.is_free();
            let (to_end, to_outlet) = (end.tick - start, finish - start);
            let lane = Lane { end, cross, to_end, to_outlet, can_move_cross };
            Some(match end.tick.checked_sub(finish) {
                None => Finding { fault: Fault::Early(lane), cells: vec![end.at] },
                Some(over) => Finding {
                    fault: Fault::Late(lane),
                    cells: self.upstream(end.at).take(over).collect(),
                },
            })
        };
        [early, late]
            .into_iter()
            .flat_map(|ends| ends.into_iter().take(MOST_STREAMS))
            .filter_map(finding)
            .collect()
    }

    /// From `at` back towards the inlet.
    fn upstream(&self, at: Pos) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(at), |&at| self.race.feeder(self.laid, at))
    }

    fn crosses(&self) -> impl Iterator<Item = Pos> {
        self.laid.positions().filter(|&at| self.laid.get(at) == Cell::Pipe(Pipe::Cross))
    }

    fn idle_cross(&self) -> Option<Finding> {
        let joins =
            |at| Side::ALL.into_iter().filter(|&side| self.laid.is_joined(at, side)).count();
        // One that leaks too soon has been named already, and may only lack its arms.
        let is_early = |at| {
            self.race.open_end(at).is_some_and(|it| matches!(it.timing, Some(EndTiming::Early(_))))
        };
        let is_idle = |&at: &Pos| {
            self.level.is_free(at)
                && !is_early(at)
                && (joins(at) <= 2 || self.race.tick(at).is_none())
        };
        let at = self.crosses().find(is_idle).filter(|_| self.level.limits.is_free())?;
        Some(Finding { fault: Fault::IdleCross, cells: vec![at] })
    }
}

/// The pipes at the tips of the pen's lines. It lays a straight there before the player has chosen
/// the way on, so nothing is held against those.
pub fn tips(level: &Level, laid: &Board, race: &Race) -> Vec<Pos> {
    let is_straight = |at| matches!(laid.get(at), Cell::Pipe(Pipe::Horizontal | Pipe::Vertical));
    let is_drawing = level.limits.is_free() && race.outlet_tick().is_none();
    let ends = race.open_ends().map(|end| end.at);
    ends.filter(|&at| is_drawing && level.is_free(at) && is_straight(at)).collect()
}
