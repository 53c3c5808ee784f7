//! Suppose one thing, and see whether a few rounds of the other techniques break it.

use crate::reasoner::deduction::Deduction;
use crate::reasoner::facts::Facts;
use crate::reasoner::reason::{Flaw, Reason, Supposition};
use crate::rules::Shapes;

/// A longer argument is not one that a person would follow.
const MOST_ROUNDS: usize = 8;
/// Each supposition costs a look at the whole board, and there are several for every cell.
const MOST_CELLS: usize = 400;

/// A supposition that is being followed up.
struct Trial {
    supposed: Supposition,
    /// What holds if it breaks.
    otherwise: Deduction,
    facts: Facts,
}

/// The deductions from the suppositions that break soonest. They are followed up side by side, a
/// round at a time, until one breaks or `stop` says so.
pub fn shortest(facts: &Facts, stop: &dyn Fn() -> bool) -> Vec<Deduction> {
    let mut trials = if facts.grid.cells.len() <= MOST_CELLS { trials(facts) } else { Vec::new() };
    let mut found = Vec::new();
    for rounds in 1..=MOST_ROUNDS {
        trials.retain_mut(|trial| {
            !stop()
                && advance(&mut trial.facts).unwrap_or_else(|flaw| {
                    let reason = Reason::Suppose { supposed: trial.supposed, rounds, flaw };
                    let rests_on = trial.otherwise.subjects(facts).chain(flaw.cell()).collect();
                    found.push(Deduction { reason, rests_on, ..trial.otherwise.clone() });
                    false
                })
        });
        if !found.is_empty() {
            break;
        }
    }
    found
}

/// One round. Says whether it found anything.
fn advance(facts: &mut Facts) -> Result<bool, Flaw> {
    let found = super::all(facts)?;
    found.iter().try_for_each(|deduction| deduction.apply(facts).map(drop))?;
    Ok(!found.is_empty())
}

fn trials(facts: &Facts) -> Vec<Trial> {
    let unexplained = Reason::Choice(0);
    let edges = facts.undecided_edges().flat_map(|(cell, side, next)| {
        [true, false].map(|is_join| {
            let deciding =
                |is_join| Deduction::deciding(unexplained.clone(), [(cell, side, is_join)]);
            (Supposition::Edge(cell, next, is_join), deciding(is_join), deciding(!is_join))
        })
    });
    let roles = facts.cells().filter(|&cell| facts.undecided(cell) != 0).flat_map(|cell| {
        let roles = [
            (Supposition::Dry(cell), Shapes::DRY),
            (Supposition::Loose(cell), Shapes::LOOSE),
            (Supposition::Cross(cell), Shapes::CROSS),
        ];
        let narrowing = move |to| Deduction::narrowing(Reason::Choice(0), [cell], to);
        let is_open = move |&(_, role): &(_, Shapes)| {
            facts.shapes(cell).may_be(role) && facts.shapes(cell).may_be(!role)
        };
        roles
            .into_iter()
            .filter(is_open)
            .map(move |(supposed, role)| (supposed, narrowing(role), narrowing(!role)))
    });
    let trial = |(supposed, assumed, otherwise): (_, Deduction, _)| {
        let mut facts = facts.clone();
        // One that breaks at once is found by the first round, which meets the cell with no shape.
        let _ = assumed.apply(&mut facts);
        Trial { supposed, otherwise, facts }
    };
    edges.chain(roles).map(trial).collect()
}
