//! How the searches share the time.

use std::thread::Scope as ThreadScope;

use super::Record;
use super::anneal::Team;
use super::graph::LevelGraph;
use super::patch::PatchSearch;
use super::search::{Finding, Scope, Search, TURN};

/// The score that a search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// The bound, which leaves the fewest choices and so is the soonest settled.
    Bound,
    /// Anything better than the best.
    Better,
}

/// Runs each search in turn until the answer is proven, or none of them can take on the level.
pub fn take_turns<'scope>(
    graph: &'scope LevelGraph,
    record: &mut Record,
    threads: &'scope ThreadScope<'scope, '_>,
) {
    let mut searches = [
        (Aim::Bound, Scope::AllRuns, 2 * TURN),
        (Aim::Bound, Scope::Necks, 3 * TURN),
        (Aim::Better, Scope::AllRuns, TURN),
    ]
    .map(|(aim, scope, effort)| (aim, Search::new(graph, scope), effort));
    let (mut patches, mut annealers) = (None, None);
    // The larger the board, the less hope there is of a proof, and the more to gain by patches.
    let patch_effort = TURN * (graph.cells.len() as u64 / 100).pow(2).clamp(1, 12);
    let round = searches.iter().map(|(.., effort)| effort).sum::<u64>() + patch_effort;
    let is_over = |record: &Record| record.result.proven || graph.stop.is_set();
    let (mut is_busy, mut next_annealing) = (true, 0);
    'rounds: while std::mem::take(&mut is_busy) && !is_over(record) {
        let mut spent = 0;
        for (aim, search, effort) in &mut searches {
            let (score, guide) = match aim {
                _ if is_over(record) => return,
                Aim::Bound => (record.result.bound, None),
                Aim::Better if record.wanted() == record.result.bound => continue,
                Aim::Better => (record.wanted(), record.result.best.as_ref()),
            };
            match search.take_turn(score, guide, *effort) {
                Finding::Found(found) => record.offer(found),
                Finding::Impossible => {
                    // The next score down often falls as soon, so the other searches can wait.
                    record.rule_out(score);
                    is_busy = true;
                    continue 'rounds;
                }
                Finding::Undecided => {}
                Finding::Unable => continue,
            }
            spent += search.last_effort;
            is_busy = true;
        }
        if !is_over(record)
            && let Some(best) = &record.result.best
            && let Some(patches) = patches.get_or_insert_with(|| PatchSearch::new(graph))
        {
            record.offer(patches.take_turn(best, patch_effort));
            spent += patch_effort;
            is_busy = true;
        }
        // Turns that end early make a short round, which should not have to wait for the helper.
        next_annealing = u64::saturating_sub(next_annealing, spent);
        if !is_over(record)
            && next_annealing == 0
            && let Some(best) = &record.result.best
            && let Some(annealers) =
                annealers.get_or_insert_with(|| Team::new(graph, best, threads))
        {
            next_annealing = round * 3 / 4;
            annealers.take_turn(best, round).into_iter().for_each(|found| record.offer(found));
        }
    }
}
