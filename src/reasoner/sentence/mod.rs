//! Reasons in words. Every number and every cell comes from a [`Reason`] or its [`Evidence`].

mod counts;
mod flaws;
mod timing;

pub use self::flaws::of_flaw;
use itertools::Itertools;

use self::timing::Times;
use super::evidence::Evidence;
use super::facts::{Fact, Facts, Grid};
use super::reason::{Choice, Closed, Force, Need, Reason};
use super::trail::Part;
use crate::reasoner::Named;
use crate::rules::{Cell, Pos, Shapes, Side};
use crate::words::{counted, in_words};

/// One thing that is said, with the way along which it counts ticks, if it does. Its cells are
/// [`Named`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub text: String,
    pub route: Vec<Pos>,
}

impl From<String> for Claim {
    fn from(text: String) -> Claim {
        Claim { text, route: Vec::new() }
    }
}

/// What a move shows, and then the claims that back it up or follow from it.
pub fn of_move(parts: &[Part], evidence: &Evidence, facts: &Facts) -> (String, Vec<Claim>) {
    let mut text = of_part(&parts[0], evidence, facts);
    let mut more = match parts[0].reason {
        Reason::TooEarly { .. } => Vec::new(),
        Reason::Colours { count, .. } => counts::colour_count(count, facts),
        _ => Times { evidence, facts }.backing(),
    };
    let is_marked = parts[0].facts.iter().any(|fact| matches!(fact, Fact::Edge(..)));
    let (told, line) = parts.split_at(parts.len().min(if is_marked { 1 } else { 2 }));
    more.extend(told.get(1).map(|next| of_part(next, evidence, facts).into()));
    let is_news = |&cell: &usize| told.iter().all(|told| told.reason.forced_cell() != Some(cell));
    if line.iter().filter_map(|part| part.reason.forced_cell()).any(|cell| is_news(&cell)) {
        let last = more.last_mut().filter(|_| told.len() > 1).map_or(&mut text, |it| &mut it.text);
        *last += " The drawn line follows.";
    }
    (text, more)
}

fn of_part(part: &Part, evidence: &Evidence, facts: &Facts) -> String {
    let (name, times) = (|cell| facts.grid.name(cell), Times { evidence, facts });
    match part.reason {
        Reason::Forced(cell, force) => forced(cell, force, facts),
        Reason::PipesFace(one, other) => {
            format!("{} and {} open to each other, so water joins them.", name(one), name(other))
        }
        Reason::RestIsWet(dry) => counts::rest_is_wet(dry, facts.grid.par),
        Reason::StockUsed(kind) => {
            format!("The tinted cells take every {kind} in stock, so no other cell has one.")
        }
        Reason::StockNeeded(kind) => {
            format!(
                "The rest of the stock is too little for par, so every tinted cell takes one of the \
                 {}.",
                kind.plural()
            )
        }
        Reason::ChangesSpent => {
            "The tinted cells take every change, so the others stay as they are.".to_owned()
        }
        Reason::NoCross { is_in_stock } => {
            let why = if is_in_stock {
                "No cell is left where a cross could go"
            } else {
                "There is no cross in stock"
            };
            format!("{why}, so there is one stream. It ends at OUT, and no cell can leak.")
        }
        Reason::BudgetSpent(budget) => counts::budget_spent(budget),
        Reason::CrossesNeeded(budget) => counts::crosses_needed(budget, name(evidence.subject)),
        Reason::NoLoop(one, other, budget) => counts::no_loop(name(one), name(other), budget),
        Reason::CutOff if part.facts.len() == 1 => {
            format!("No way leads from IN to {}, so it stays dry.", name(evidence.subject))
        }
        Reason::CutOff => "No way leads from IN to the tinted cells, so they stay dry.".to_owned(),
        Reason::WouldCloseOff { cells: [one, other], closed } => {
            let fate = match closed {
                Closed::Island => "close the tinted cells off, so that no water could get in",
                Closed::ShortOfOutlet => "leave the water no way on to OUT",
                Closed::ShortOfPar => "finish the route with too many cells left dry",
            };
            format!("Joining {} to {} would {fate}. So they don't join.", name(one), name(other))
        }
        Reason::OnlyDoor { door, need, .. } => {
            let behind = match need {
                Need::Outlet => "OUT".to_owned(),
                Need::WetCell(cell) => format!("{}, which must be wet", name(cell)),
                Need::Cells(cells) => {
                    format!("{}, and {}", counted(cells, "cell"), counts::left_by_par(facts))
                }
            };
            format!("{} is the only door to {behind}, so the water goes through it.", name(door))
        }
        Reason::Pocket { door, .. } => format!(
            "{} is the only door to the tinted pocket, which needs water, and the way to OUT goes \
             on past it. So it splits there, at a cross.",
            name(door)
        ),
        Reason::Colours { count, parity, joins, only } => {
            counts::colours(count, parity, joins, only.map(name), facts)
        }
        Reason::TooEarly { .. } => times.too_early(part.facts.len() - 1),
        Reason::MistimedEnd { door, is_early, .. } => {
            times.mistimed_end(door, part.facts.len() > 1, is_early)
        }
        Reason::NeverFilled(cell) => {
            format!("{} So {} stays dry.", times.never_filled(cell), name(cell))
        }
        Reason::OnlyFeeder { cell, feeder } => times.only_feeder(cell, feeder),
        Reason::OutOfStep([early, late]) => format!(
            "{} fills long before {}. Joined cells are one tick apart, so these don't join.",
            name(early),
            name(late)
        ),
        // Its words come with its chain.
        Reason::Suppose(_) => String::new(),
        Reason::Choice(chosen, free) => choice(chosen, free, &facts.grid),
    }
}

fn forced(cell: usize, force: Force, facts: &Facts) -> String {
    let grid = &facts.grid;
    let name = grid.name(cell);
    match force {
        Force::EndOpens => format!("{name} has one opening, and must be joined there."),
        Force::OnlyStream(side) => {
            format!("The only stream comes to {name}, and its only way on is {side}.")
        }
        Force::PipeJoins => {
            format!("The pipe at {name} is wet and can't leak, so it joins at every opening.")
        }
        Force::TwoWays => format!("{name} can't leak and has only two ways left, so it uses both."),
        Force::OneWayOn(side) => format!("{name} can't leak, and its only way on is {side}."),
        Force::MustBeCross => {
            format!("{name} has to be a cross and can't leak, so it joins on every side.")
        }
        Force::ThreeJoins => {
            format!("{name} has three joins, so it is a cross. It can't leak, so it has a fourth.")
        }
        Force::HasItsJoins { has_room_for_four: true } => {
            format!("{name} has two joins and can't be a cross, so it takes no more.")
        }
        Force::HasItsJoins { .. } => {
            format!("{name} has two joins, and a cross there would leak, so it takes no more.")
        }
        Force::DeadEnd(side) => format!(
            "{name} must be wet and has one way in, so it is a dead end, fed from the {side}."
        ),
        Force::AllThatFit(joins, walls) => {
            let joins = (joins != 0).then(|| format!("joins {}", sides(joins).join(" and ")));
            let walls = (walls != 0).then(|| format!("has no join {}", sides(walls).join(" or ")));
            let does = joins.into_iter().chain(walls).join(", and ");
            match grid.start.get(grid.pos(cell)).pipe().filter(|_| grid.limits.is_turn()) {
                Some(pipe) => format!(
                    "Whichever way the {} at {name} can still turn, it {does}.",
                    pipe.kind()
                ),
                None if let [pipe] = facts.pipes(cell).collect::<Vec<_>>()[..] => {
                    format!("{name} can only be {}, so it {does}.", pipe.glyph())
                }
                None => format!("Every pipe that still fits {name} {does}."),
            }
        }
    }
}

fn sides(mask: u8) -> Vec<String> {
    Side::in_mask(mask).map(|side| side.to_string()).collect()
}

/// For cells that a step leaves dry on the way.
pub fn left_dry(cells: &[Named]) -> Option<Claim> {
    Some(Claim::from(match cells.len() {
        0 => return None,
        1..=3 => format!("Now no pipe fits {}, so that stays dry.", in_words(cells)),
        more => format!("That leaves {more} more cells dry, as no pipe fits them."),
    }))
}

fn choice(choice: Choice, free: Option<bool>, grid: &Grid) -> String {
    let chosen = match choice {
        Choice::Edge(fact) => claim(fact, grid),
        Choice::Cell(cell, 0) => format!("{} stays dry", grid.name(cell)),
        Choice::Cell(cell, Cell::OPENINGS) => format!("{} is a cross", grid.name(cell)),
        Choice::Cell(cell, joins) => {
            format!("{} joins just {}", grid.name(cell), sides(joins).join(" and "))
        }
    };
    match free {
        Some(true) => {
            format!("This is a free choice: say that {chosen}. The other way reaches par too.")
        }
        Some(false) => format!(
            "No short reason shows it, but {chosen}: the solver finds that no other way reaches \
             par."
        ),
        None => format!(
            "No short reason shows it, but in one solution {chosen}. Another way may do as well."
        ),
    }
}

/// A fact that can be supposed or chosen, as a clause.
pub fn claim(fact: Fact, grid: &Grid) -> String {
    let name = grid.name(fact.cell());
    match fact {
        Fact::Edge(cell, side, true) => {
            format!("{name} joins {}", grid.name(grid.step(cell, side)))
        }
        Fact::Edge(cell, side, false) => {
            format!("{name} does not join {}", grid.name(grid.step(cell, side)))
        }
        Fact::Is(_, Shapes::DRY) => format!("{name} stays dry"),
        Fact::Is(_, Shapes::LOOSE) => format!("{name} leaks"),
        Fact::Is(_, Shapes::CROSS) => format!("{name} is a cross"),
        Fact::Is(_, shapes) => match !shapes {
            Shapes::DRY => format!("{name} is wet"),
            Shapes::LOOSE => format!("{name} does not leak"),
            Shapes::CROSS => format!("{name} is not a cross"),
            _ => format!("{name} stays as it is"),
        },
    }
}
