//! Reasons in words.

use std::cmp::Ordering;
use std::fmt;

use super::facts::Grid;
use super::reason::{Flaw, Reason, Supposition};
use crate::rules::Side;
use crate::words::counted;

impl Reason {
    #[expect(clippy::too_many_lines, reason = "it is a table, with a row for each reason")]
    pub fn sentence(&self, grid: &Grid) -> String {
        let name = |cell| Name(cell, grid);
        let before = |ticks| format!("{} before OUT", counted(ticks, "tick"));
        match *self {
            Reason::EndOpens(end) => {
                format!("{} has one opening, and must be joined there.", name(end))
            }
            Reason::PipeJoins(cell) => format!(
                "The pipe at {} is wet and can't leak, so it joins at every opening.",
                name(cell)
            ),
            Reason::PipesFace(one, other) => format!(
                "{} and {} open to each other, so water joins them.",
                name(one),
                name(other)
            ),
            Reason::TwoWays(cell) => {
                format!("{} can't leak and has only two ways left, so it uses both.", name(cell))
            }
            Reason::OneWayOn(cell, side) => {
                format!("{} can't leak, and its only way on is {side}.", name(cell))
            }
            Reason::MustBeCross(cell) => format!(
                "{} has to be a cross and can't leak, so it joins on every side.",
                name(cell)
            ),
            Reason::HasItsJoins { cell, has_room_for_four } => {
                let why =
                    if has_room_for_four { "no cross can go there" } else { "no room for a cross" };
                format!("{} has two joins and {why}, so it takes no more.", name(cell))
            }
            Reason::StaysDry(cell) => format!("No pipe fits {}, so it stays dry.", name(cell)),
            Reason::AllThatFit(cell, joins, walls) => {
                let parts = [(joins, "joins"), (walls, "has no join")]
                    .into_iter()
                    .filter(|&(sides, _)| sides != 0);
                let parts: Vec<_> =
                    parts.map(|(sides, verb)| format!("{verb} {}", list(sides))).collect();
                let (cell, pipe, does) =
                    (name(cell), grid.start.get(grid.pos(cell)).pipe(), parts.join(", and "));
                match pipe.filter(|_| grid.limits.is_turn()) {
                    Some(pipe) => format!(
                        "Whichever way the {} at {cell} can still turn, it {does}.",
                        pipe.kind()
                    ),
                    None => format!("Every pipe that still fits {cell} {does}."),
                }
            }
            Reason::DeadEnd(cell, side) => format!(
                "{} must be wet and has one way in, so it is a dead end, fed from the {side}.",
                name(cell)
            ),
            Reason::RestIsWet(0) => {
                "Par is the number of open cells, so every one of them is wet.".to_owned()
            }
            Reason::RestIsWet(1) => {
                "Par leaves one cell dry, and it is known, so all the others are wet.".to_owned()
            }
            Reason::RestIsWet(dry) => format!(
                "Par leaves {dry} cells dry, and they are known, so all the others are wet."
            ),
            Reason::StockUsed(kind) => {
                format!("Every {kind} in stock has its place, so no other cell takes one.")
            }
            Reason::StockNeeded(kind) => format!(
                "The rest of the stock is too little for par, so {} go wherever they can.",
                kind.plural()
            ),
            Reason::ChangesSpent => {
                "Every change has its place, so the other cells stay as they are.".to_owned()
            }
            Reason::BudgetSpent { crosses, loose_ends, loops } => {
                budget(crosses, loose_ends, loops)
            }
            Reason::NoCross => {
                "With no cross there is one stream, which ends at OUT, so no cell leaks.".to_owned()
            }
            Reason::CrossesNeeded(1) => {
                "The loose ends and loops need a cross, and only one cell can hold it.".to_owned()
            }
            Reason::CrossesNeeded(crosses) => format!(
                "The loose ends and loops need {crosses} crosses, and only {crosses} cells can hold one."
            ),
            Reason::NoLoop(one, other) => format!(
                "Joining {} to {} would close a loop, which takes a cross of its own, and none is spare.",
                name(one),
                name(other)
            ),
            Reason::CutOff(cell) => {
                format!("No way leads from IN to {}, so it stays dry.", name(cell))
            }
            Reason::WouldCloseOff { cells: [one, other], has_inlet } => {
                let fate = if has_inlet {
                    "complete the route with too many cells left out"
                } else {
                    "close off a group of cells, so that water could not get in"
                };
                format!("Joining {} to {} would {fate}.", name(one), name(other))
            }
            Reason::OnlyDoor { door, cells_behind, has_outlet } => {
                let region = if has_outlet {
                    "OUT".to_owned()
                } else {
                    format!("a region of {}", counted(cells_behind, "cell"))
                };
                format!(
                    "{} is the only door to {region}, so the water goes through it.",
                    name(door)
                )
            }
            Reason::Colours { parity, joins, only, ahead } => {
                colours(parity, joins, only.map(name), ahead)
            }
            Reason::TooEarly { cell, ticks, others } => {
                let others = if others == 0 {
                    String::new()
                } else {
                    format!(". So it is for the {} joined to it", counted(others, "cell"))
                };
                format!(
                    "{} fills at least {}, which is too early to leak{others}.",
                    name(cell),
                    before(ticks)
                )
            }
            Reason::TooLate(cell) => {
                format!("Water can't get to {} before the run ends, so it stays dry.", name(cell))
            }
            Reason::OnlyFeeder { cell, ticks, feeder, rival } => {
                let when = if ticks == 0 {
                    "by OUT's tick".to_owned()
                } else {
                    format!("at least {}", before(ticks))
                };
                let others = match rival {
                    Some(rival) => format!("{} can't fill just one tick sooner", name(rival)),
                    None => "no other neighbour can fill one tick sooner".to_owned(),
                };
                format!(
                    "Counting back from the ends, {} fills {when}, and {others}, so {} feeds it.",
                    name(cell),
                    name(feeder)
                )
            }
            Reason::OutOfStep([(early, least), (late, most)]) => format!(
                "The water needs at least {} after {} and at most {most} after {}, but joined cells are one tick apart, so these two don't join.",
                counted(least, "more tick"),
                name(early),
                name(late)
            ),
            Reason::Suppose { supposed, rounds, flaw } => {
                let (supposed, so) = match supposed {
                    Supposition::Edge(one, other, true) => {
                        (format!("{} joined {}", name(one), name(other)), "it doesn't")
                    }
                    Supposition::Edge(one, other, false) => {
                        (format!("{} did not join {}", name(one), name(other)), "it does")
                    }
                    Supposition::Loose(cell) => (format!("{} leaked", name(cell)), "it doesn't"),
                    Supposition::Cross(cell) => {
                        (format!("{} were a cross", name(cell)), "it isn't")
                    }
                    Supposition::Dry(cell) => (format!("{} stayed dry", name(cell)), "it is wet"),
                };
                let later = if rounds > 1 {
                    format!(" after {} of forced moves", counted(rounds - 1, "round"))
                } else {
                    String::new()
                };
                format!("If {supposed}, then{later} {}, so {so}.", flaw.words(grid))
            }
            Reason::Choice(cell) => format!(
                "There may be several solutions, or only a long reason, so {} follows one known solution.",
                name(cell)
            ),
        }
    }
}

fn list(sides: u8) -> String {
    Side::in_mask(sides).map(|side| side.to_string()).collect::<Vec<_>>().join(" and ")
}

fn budget(crosses: usize, loose_ends: usize, loops: usize) -> String {
    let spent =
        [(loose_ends, "loose end"), (loops, "loop")].into_iter().filter(|&(count, _)| count > 0);
    let spent: Vec<_> = spent.map(|(count, noun)| counted(count, noun)).collect();
    let so = match 2 * crosses - loose_ends - 2 * loops {
        0 => "nothing else leaks".to_owned(),
        left => format!("no cell has more than {left} more"),
    };
    let spent = if spent.is_empty() { "nothing yet".to_owned() } else { spent.join(" and ") };
    format!(
        "Each cross adds two streams, which stop at loose ends or meet in a loop: with {} and {spent}, {so}.",
        counted(crosses, "cross")
    )
}

fn colours(parity: usize, joins: usize, only: Option<Name>, ahead: isize) -> String {
    let role = ["dry", "a dead end", "a plain pipe", "a leaking cross", "a cross"][joins];
    let claim = match (only, parity) {
        (Some(name), _) => format!("{name} is not {role}"),
        (None, 0) => format!("no undecided cell of OUT's colour is {role}"),
        (None, _) => format!("no undecided cell of the other colour is {role}"),
    };
    let joins = counted(ahead.unsigned_abs(), "join");
    let standing = match ahead.cmp(&0) {
        Ordering::Less => format!("OUT's colour would have {joins} too few"),
        Ordering::Equal => "they already have as many joins as each other".to_owned(),
        Ordering::Greater => format!("OUT's colour would have {joins} too many"),
    };
    format!(
        "Every join links the two colours of the board, and with plain pipes {standing}, so {claim}."
    )
}

impl Flaw {
    fn words(self, grid: &Grid) -> String {
        let name = |cell| Name(cell, grid);
        match self {
            Flaw::NoPipeFits(cell) => format!("no pipe would fit {}", name(cell)),
            Flaw::CutOff(cell) => format!("{} would be cut off", name(cell)),
            Flaw::LeaksEarly(cell) => format!("{} would leak too early", name(cell)),
            Flaw::OutOfTime(cell) => format!("{} could not fill in time", name(cell)),
            Flaw::TooManyDry => "too many cells would stay dry".to_owned(),
            Flaw::TooManyChanges => "too many cells would have to change".to_owned(),
            Flaw::Stock(kind) => format!("the count of {} would not work out", kind.plural()),
            Flaw::TooFewCrosses => {
                "there would be too few crosses for the loose ends and loops".to_owned()
            }
            Flaw::Colours => "the two colours would not balance".to_owned(),
        }
    }
}

/// A cell as a sentence calls it: by row and column, unless it is an end.
struct Name<'a>(usize, &'a Grid);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Name(cell, grid) = *self;
        match grid.pos(cell) {
            _ if cell == grid.inlet => f.write_str("IN"),
            _ if cell == grid.outlet => f.write_str("OUT"),
            at => f.write_str(&at.brief()),
        }
    }
}
