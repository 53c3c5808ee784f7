//! The sentences that count dry cells, crosses and colours.

use itertools::Itertools;

use super::Claim;
use crate::reasoner::Named;
use crate::reasoner::facts::Facts;
use crate::reasoner::reason::{Budget, ColourCount};
use crate::rules::{PipeKind, Shapes};
use crate::words::counted;

pub fn rest_is_wet(dry: usize, par: usize) -> String {
    let standing = format!("Par is {par} of {} open cells", par + dry);
    match dry {
        0 => format!("Par is all {par} open cells, so each is wet."),
        1 => format!("{standing}. The dry one is known, so the rest are wet."),
        _ => format!("{standing}. The {dry} dry ones are known, so the rest are wet."),
    }
}

pub fn left_by_par(facts: &Facts) -> String {
    match facts.grid.most_dry {
        0 => "par leaves none dry".to_owned(),
        dry => format!("par leaves only {dry} dry"),
    }
}

/// What is known to need a cross.
pub fn needs(Budget { loose_ends, loops, .. }: Budget) -> String {
    let needs =
        [(loose_ends, "loose end"), (loops, "loop")].into_iter().filter(|&(count, _)| count > 0);
    needs.map(|(count, noun)| counted(count, noun)).join(" and ")
}

pub const RATE: &str = "Each cross pays for one loop or two loose ends.";

pub fn budget_spent(budget: Budget) -> String {
    let so = match 2 * (budget.crosses - budget.loops) - budget.loose_ends {
        0 => "nothing else can leak",
        _ => "only one more loose end is left",
    };
    format!(
        "{RATE} With at most {}, and {} already, {so}.",
        counted(budget.crosses, "cross"),
        needs(budget)
    )
}

pub fn crosses_needed(budget: Budget, first: Named) -> String {
    let needs = needs(budget);
    match budget.crosses {
        1 => format!("It takes a cross to make {needs}, and only {first} has room for one."),
        crosses => format!(
            "It takes {crosses} crosses to make {needs}, and only {crosses} cells have room for \
             one."
        ),
    }
}

pub fn no_loop(one: Named, other: Named, budget: Budget) -> String {
    let spare = if budget.crosses == 0 { "there is none" } else { "none is spare" };
    format!(
        "Joining {one} to {other} would close a loop. That takes a cross, and {spare}, so they \
         don't join."
    )
}

pub fn shade(parity: usize, facts: &Facts) -> &'static str {
    let is_outlet_dark = !facts.grid.board.is_odd(facts.grid.board.outlet());
    if (parity == 0) == is_outlet_dark { "dark" } else { "light" }
}

/// How the colours stand.
pub fn colour_count(count: ColourCount, facts: &Facts) -> Vec<Claim> {
    let [zero, one] =
        [0, 1].map(|parity| format!("{} {}", count.cells[parity], shade(parity, facts)));
    let ahead = shade(usize::from(count.lead < 0), facts);
    let lead = count.lead.unsigned_abs();
    let excess = match (lead / 2, lead % 2) {
        (0, 0) => "They balance".to_owned(),
        (0, _) => format!("That is half a {ahead} cell too many"),
        (whole, 0) => format!("That is {} too many", counted(whole, &format!("{ahead} cell"))),
        (whole, _) => format!("That is {whole} and a half {ahead} cells too many"),
    };
    let ends = match facts.grid.parity(facts.grid.inlet) {
        0 => format!(
            "IN and OUT are {}, so the way between needs one more {}",
            shade(0, facts),
            shade(1, facts)
        ),
        _ => format!(
            "IN is {} and OUT {}, so the way between needs as many of each",
            shade(1, facts),
            shade(0, facts)
        ),
    };
    let weights = if count.has_odd_cells {
        " By its joins, a cross counts as two and a dead end as half."
    } else {
        ""
    };
    let rule = format!("Water takes dark and light cells by turns. {ends}.");
    vec![rule.into(), format!("There are {zero} and {one} cells to wet.{weights} {excess}.").into()]
}

pub fn colours(
    count: ColourCount,
    parity: usize,
    joins: usize,
    only: Option<Named>,
    facts: &Facts,
) -> String {
    let role =
        ["dry", "a dead end", "a plain pipe", "a leaking cross", "a cross with four joins"][joins];
    let shade = shade(parity, facts);
    let dry = facts.grid.most_dry;
    let places = |is_free| {
        facts
            .cells_that_may_be(Shapes::CROSS)
            .filter(|&cell| facts.grid.is_free(cell) == is_free)
            .count()
    };
    let crosses =
        places(false) + places(true).min(facts.grid.stock[PipeKind::Cross].unwrap_or(usize::MAX));
    let means =
        format!("As {}, and there is room for {}", left_by_par(facts), counted(crosses, "cross"));
    let claim = match (only, joins) {
        (Some(name), 2) => format!("Only {name} can balance them, so it is not {role}."),
        (Some(name), _) => {
            format!("{means}, nothing could make up for {name} being {role}, so it isn't.")
        }
        (None, 0) if count.is_one_stream => format!(
            "Par leaves just {dry} dry, so only {} cells can be, and the {shade} ones are wet.",
            self::shade(1 - parity, facts)
        ),
        (None, 2) => format!("So no tinted cell is {role}."),
        (None, _) => {
            format!(
                "{means}, nothing could make up for a tinted {shade} cell being {role}, so none is."
            )
        }
    };
    format!("Dark and light cells must balance. {claim}")
}
