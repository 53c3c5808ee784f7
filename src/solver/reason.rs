//! The plain reasons for a hint: things that a player can see on the board, once told.

use std::fmt;

use crate::rules::{Board, Flow, Kind, Level, Pipe, Pos, Side};

/// Why a move is a good one. It displays as one short sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NeededElsewhere(Kind),
    LastTick,
    HarmlessLeak,
    IntoOutlet,
    Join,
    OnlyFit,
    /// The cell there has no other way in.
    DeadEnd(Pos),
    /// The cell there has just one other way in or out.
    Corner(Pos),
    Split,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::NeededElsewhere(kind) => write!(f, "This {kind} is needed elsewhere."),
            Reason::LastTick => write!(f, "It is wetted on the last tick, so it counts."),
            Reason::HarmlessLeak => write!(f, "It leaks, but only as the outlet is reached."),
            Reason::IntoOutlet => write!(f, "It leads into the outlet."),
            Reason::Join => write!(f, "Two fronts meet here, so neither spills."),
            Reason::OnlyFit => write!(f, "Any other pipe here would spill."),
            Reason::DeadEnd(at) => write!(f, "There is no other way into {at}."),
            Reason::Corner(at) => write!(f, "There is no other way round the corner at {at}."),
            Reason::Split => write!(f, "A cross splits the water, to fill more at once."),
        }
    }
}

/// The reason for the pipe that `plan` has at `at`, given the pipes that `flow` wets before it.
pub fn reason(level: &Level, plan: &Board, flow: &Flow, at: Pos) -> Option<Reason> {
    let (pipe, tick) = (plan.get(at).pipe()?, flow.wetted_on(at)?);
    let is_earlier = |at: Pos| flow.wetted_on(at).is_some_and(|wetted| wetted < tick);
    // The sides of a cell on which the neighbour opens back, or still could.
    let ways = |at: Pos| {
        sides_where(|side| {
            plan.neighbour(at, side).is_some_and(|next| {
                plan.get(next).opens(side.opposite()) || level.is_free(next) && !is_earlier(next)
            })
        })
    };
    let feeders = sides_where(|side| plan.neighbour_facing(at, side).is_some_and(is_earlier));
    let exits = Side::in_mask(pipe.openings() & !feeders);
    let onward: Vec<Pos> = exits.filter_map(|side| plan.neighbour_facing(at, side)).collect();
    let fits =
        |other: &Pipe| other.openings() & feeders == feeders && other.openings() & !ways(at) == 0;
    let is_corner =
        |next: Pos| Pipe::with_openings(ways(next)).is_some_and(|pipe| pipe.kind() == Kind::Elbow);
    if tick == flow.tick() {
        Some(Reason::LastTick)
    } else if flow.spills().iter().any(|spill| spill.at == at) {
        Some(Reason::HarmlessLeak)
    } else if onward.contains(&plan.outlet()) {
        Some(Reason::IntoOutlet)
    } else if onward.is_empty() {
        Some(Reason::Join)
    } else if Pipe::ALL.into_iter().filter(fits).eq([pipe]) {
        Some(Reason::OnlyFit)
    } else if let Some(&next) = onward.iter().find(|&&next| ways(next).count_ones() == 1) {
        Some(Reason::DeadEnd(next))
    } else if let Some(&next) = onward.iter().find(|&&next| is_corner(next)) {
        Some(Reason::Corner(next))
    } else {
        (onward.len() > 1).then_some(Reason::Split)
    }
}

fn sides_where(test: impl Fn(Side) -> bool) -> u8 {
    Side::ALL.into_iter().filter(|&side| test(side)).map(Side::bit).sum()
}
