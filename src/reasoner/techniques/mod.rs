//! The techniques. Each looks at the facts and adds all that it can deduce from them at once.

mod counts;
mod forced;
mod regions;
pub mod suppose;
pub mod timing;

use super::Grade;
use super::deduction::Deduction;
use super::facts::Facts;
use super::reason::Flaw;

type Found = Vec<Deduction>;
type Finder = fn(&Facts, &mut Found) -> Result<(), Flaw>;

const SIMPLEST_FIRST: [(Grade, Finder); 10] = [
    (Grade::Easy, forced::openings),
    (Grade::Easy, counts::dry_cells),
    (Grade::Easy, counts::stock),
    (Grade::Easy, counts::changes),
    (Grade::Easy, counts::no_crosses),
    (Grade::Easy, regions::closed_pieces),
    (Grade::Medium, counts::loose_ends),
    (Grade::Medium, regions::only_doors),
    (Grade::Medium, counts::checkerboard),
    (Grade::Hard, timing::ticks),
];

/// What the simplest technique that finds anything finds, short of supposing.
pub fn simplest(facts: &Facts, hardest: Grade) -> Result<Found, Flaw> {
    let mut found = Found::new();
    for (_, find) in SIMPLEST_FIRST.iter().filter(|(grade, _)| *grade <= hardest) {
        find(facts, &mut found)?;
        if !found.is_empty() {
            break;
        }
    }
    Ok(found)
}

/// What every technique finds, short of supposing.
fn all(facts: &Facts) -> Result<Found, Flaw> {
    let mut found = Found::new();
    SIMPLEST_FIRST.iter().try_for_each(|(_, find)| find(facts, &mut found))?;
    Ok(found)
}
