//! What a supposition breaks, in words.

use super::timing::Times;
use super::{Claim, counts};
use crate::reasoner::evidence::Evidence;
use crate::reasoner::facts::Facts;
use crate::reasoner::reason::Flaw;
use crate::rules::Shapes;
use crate::words::counted;

/// A clause that names the flaw, the sentence that shows it, and what backs that up. `last_whole`
/// is what was known before any cell was left with no pipe.
pub fn of_flaw(
    flaw: Flaw,
    evidence: &Evidence,
    last_whole: &Facts,
    facts: &Facts,
) -> (String, String, Vec<Claim>) {
    let (name, lit) = (|cell| facts.grid.name(cell), evidence.cells.len());
    let summary = match flaw {
        Flaw::NoPipeFits(cell) => no_pipe_fits(cell, last_whole, facts),
        Flaw::CutOff(cell) => format!("no water gets to {}, which must be wet", name(cell)),
        Flaw::LeaksEarly(cell) => format!("{} leaks too early", name(cell)),
        Flaw::EndsTooSoon(cell) => format!("OUT is reached before {} is wet", name(cell)),
        Flaw::NeverFilled(cell) if facts.windows().most(cell) < 0 => {
            format!("{} fills too late", name(cell))
        }
        Flaw::NeverFilled(cell) => format!("{} can't be fed at the right time", name(cell)),
        Flaw::TooManyDry(0) => {
            format!("{} stays dry, and par needs every cell", name(evidence.subject))
        }
        Flaw::TooManyDry(most) => format!("{lit} cells stay dry, and par allows {most}"),
        Flaw::TooManyChanges => format!("{} must change, which is too many", counted(lit, "cell")),
        Flaw::StockExceeded(kind) => {
            format!("it takes {}, more than the stock has", counted(lit, &kind.to_string()))
        }
        Flaw::StockTooSmall(kind) => {
            format!("too few cells can take {} for the stock to reach par", kind.plural())
        }
        Flaw::TooFewCrosses(_) => "there are too few crosses".to_owned(),
        Flaw::Colours(_) => "dark and light cells don't balance".to_owned(),
    };
    let times = Times { evidence, facts };
    let shown = match flaw {
        Flaw::LeaksEarly(cell) => format!("{} But {} must leak.", times.too_early(0), name(cell)),
        Flaw::NeverFilled(cell) => {
            format!("{} But {} must be wet.", times.never_filled(cell), name(cell))
        }
        Flaw::TooFewCrosses(budget) => format!(
            "{} Now there would be {}, with room for {}.",
            counts::RATE,
            counts::needs(budget),
            if budget.crosses == 0 {
                "no cross".to_owned()
            } else {
                format!("only {}", counted(budget.crosses, "cross"))
            }
        ),

        _ => format!("But then {summary}."),
    };
    let backing = match flaw {
        Flaw::LeaksEarly(_) => Vec::new(),
        Flaw::Colours(count) => counts::colour_count(count, facts),
        _ => times.backing(),
    };
    (summary, shown, backing)
}

fn no_pipe_fits(cell: usize, last_whole: &Facts, facts: &Facts) -> String {
    let (name, shapes) = (facts.grid.name(cell), last_whole.shapes(cell));
    let (joins, ways) = (facts.joins(cell).count_ones(), facts.open_sides(cell).count_ones());
    let (is_wet, is_sealed) = (last_whole.is_wet(cell), last_whole.is_sealed(cell));
    let is_plain_cell = facts.grid.is_free(cell) && !facts.grid.limits.is_turn();
    match ways {
        _ if facts.is_end(cell) => format!("{name} is not joined at its opening"),
        0 if is_wet => format!("{name} must be wet, and has no way in"),
        1 if is_sealed && is_wet => format!("{name} is a dead end, though it can't leak"),
        3 if is_sealed && joins == 3 && shapes.may_be(Shapes::CROSS) => {
            format!("{name} is a cross that leaks, though it can't")
        }
        _ if joins > 2 && !shapes.may_be(Shapes::CROSS) => {
            format!("{name} has three joins, and can't be a cross")
        }
        _ if is_plain_cell => format!("no pipe is left that fits {name}"),
        _ => format!("the pipe at {name} does not fit"),
    }
}
