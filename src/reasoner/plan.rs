//! The suppositions and choices that an argument needs, and no others.

use std::cmp::Reverse;

use super::facts::{Fact, Facts};
use super::reason::Choice;
use super::suppose::{self, Depth, Refutation, saturated};
use super::{Allowance, Technique};
use crate::rules::{Board, Edge, Flow, Rival, Side, Solution};

/// Asks whether another solution is like the guide at each of the first edges, and unlike it at
/// one of the second.
pub type Rivals<'a> = &'a dyn Fn(&[Edge], &[Edge]) -> Rival;

/// Each costs a search, and a few show most of the ways in which a solution can differ.
const MOST_RIVALS: usize = 3;
/// What such a search counts as, in looks at every cell.
const RIVAL_COST: usize = 12_000;

/// What gets an argument going again when no plain technique finds anything.
#[derive(Clone, Debug)]
pub enum Leap {
    Supposition(Refutation),
    Choice(Choice),
}

impl Leap {
    /// What it adds to `facts`.
    pub fn facts(&self, facts: &Facts) -> Vec<Fact> {
        match self {
            Leap::Supposition(refutation) => {
                Choice::Edge(refutation.supposed.opposite()).facts(facts)
            }
            Leap::Choice(choice) => choice.facts(facts),
        }
    }

    fn technique(&self) -> Technique {
        match self {
            Leap::Supposition(refutation) => refutation.technique,
            Leap::Choice(_) => Technique::Choice,
        }
    }

    fn taken(&self, facts: &Facts) -> Facts {
        saturated(facts.with(self.facts(facts)))
    }
}

/// The solution that choices follow, and a way to ask about the others.
pub struct Guide<'a> {
    board: &'a Board,
    flow: Flow,
    rivals: Rivals<'a>,
}

impl<'a> Guide<'a> {
    pub fn new(solution: &'a Solution, rivals: Rivals<'a>) -> Guide<'a> {
        Guide { board: solution.board(), flow: Flow::run(solution.board()), rivals }
    }

    pub fn agrees(&self, fact: Fact) -> bool {
        fact.holds_on(self.board, &self.flow)
    }

    /// Each undecided edge as the guide has it, in the order that its water comes to them.
    fn open_edges(&self, facts: &Facts) -> Vec<Fact> {
        let tick = |cell| self.flow.wetted_on(self.board.pos(cell)).unwrap_or(usize::MAX);
        let as_it_is = |(cell, side, next): (usize, _, usize)| {
            let is_join = self.flow.joins(self.board, self.board.pos(cell), side);
            let (cell, side) =
                if tick(cell) <= tick(next) { (cell, side) } else { (next, Side::opposite(side)) };
            Fact::Edge(cell, side, is_join)
        };
        let mut edges: Vec<Fact> = facts.undecided_edges().map(as_it_is).collect();
        edges.sort_by_cached_key(|edge| (matches!(edge, Fact::Edge(.., false)), tick(edge.cell())));
        edges
    }

    /// A solution that keeps to `facts`, and goes against one of `edges`.
    pub(super) fn rival(&self, facts: &Facts, edges: &[Fact]) -> Rival {
        let places = |facts: &[Fact]| {
            facts.iter().filter_map(|fact| fact.edge(self.board)).collect::<Vec<_>>()
        };
        facts.grid.spend(RIVAL_COST);
        (self.rivals)(&places(&facts.decided_edges()), &places(edges))
    }

    pub(super) fn first_difference(&self, edges: &[Fact], rival: &Solution) -> Option<Fact> {
        let flow = Flow::run(rival.board());
        edges.iter().copied().find(|edge| !edge.holds_on(rival.board(), &flow))
    }

    /// Some of the open edges at which the other way leads to par too.
    fn free_edges(&self, facts: &Facts) -> Vec<Fact> {
        let (mut free, mut others) = (Vec::new(), self.open_edges(facts));
        for _ in 0..MOST_RIVALS {
            let Rival::Found(rival) = self.rival(facts, &others) else { break };
            let flow = Flow::run(rival.board());
            free.extend(others.extract_if(.., |edge| !edge.holds_on(rival.board(), &flow)));
        }
        free
    }

    /// The cells with undecided sides, each as the guide has it.
    pub(super) fn open_cells(&self, facts: &Facts) -> Vec<Choice> {
        let cells = self
            .flow
            .pipes()
            .chain(self.board.positions().filter(|&at| self.flow.wetted_on(at).is_none()));
        let as_it_is = |at| {
            Choice::Cell(
                self.board.index(at),
                Side::mask(|side| self.flow.joins(self.board, at, side)),
            )
        };
        cells.filter(|&at| facts.undecided(self.board.index(at)) != 0).map(as_it_is).collect()
    }

    /// The next leap from `facts`, which is saturated. A free choice comes before a chain, since
    /// no chain could spare it.
    fn leap(&self, facts: &Facts, allowance: &Allowance) -> Option<Leap> {
        let choose = |choices: Vec<Choice>| {
            let tried = choices.iter().take_while(|_| !allowance.is_overspent(facts));
            let best = tried.min_by_key(|&&choice| Leap::Choice(choice).taken(facts).openness().0);
            best.or(choices.first()).copied().map(Leap::Choice)
        };
        let mut doubts = suppose::candidates(facts);
        // What holds in a solution can't break.
        doubts.retain(|&fact| !self.agrees(fact));
        let suppose =
            |depth| suppose::most_useful(&doubts, depth, facts, allowance).map(Leap::Supposition);
        suppose(Depth::Glance)
            .or_else(|| choose(self.free_edges(facts).into_iter().map(Choice::Edge).collect()))
            .or_else(|| suppose(Depth::Chain))
            .or_else(|| choose(self.open_cells(facts)))
    }

    /// Leaps that lead from `facts` to a solution, in order, or as far as `allowance` goes.
    pub(super) fn plan(&self, facts: &Facts, allowance: &Allowance) -> Vec<Leap> {
        let start = saturated(facts.clone());
        let (mut facts, mut plan, mut left) = (start.clone(), Vec::new(), *allowance);
        while !facts.is_complete() && !left.is_spent(&facts) {
            let Some(leap) = self.leap(&facts, &left) else { break };
            // With a choice in it the argument proves nothing, and is worth much less work.
            if let Leap::Choice(_) = leap {
                left.work = left.work.min(facts.grid.work.get() + allowance.work / 10);
            }
            facts = leap.taken(&facts);
            plan.push(leap);
        }
        pruned(plan, &start, &Facts::is_complete, &left)
    }
}

/// The start of `plan` that settles a side, without the leaps that only later ones rest on.
pub fn first_leaps(plan: Vec<Leap>, facts: &Facts) -> Vec<Leap> {
    let (start, sides) = (saturated(facts.clone()), facts.openness().0);
    let goal = |facts: &Facts| facts.openness().0 < sides;
    let allowance = Allowance { work: usize::MAX, stop: &|| false };
    let first = replay(plan.into_iter().enumerate().collect(), &start, &goal, &allowance);
    pruned(first.into_iter().flatten().map(|(_, leap)| leap).collect(), &start, &goal, &allowance)
}

/// `plan`, without each leap that `goal` can be reached without.
fn pruned(
    plan: Vec<Leap>,
    start: &Facts,
    goal: &dyn Fn(&Facts) -> bool,
    allowance: &Allowance,
) -> Vec<Leap> {
    let mut hardest_first: Vec<usize> = (0..plan.len()).rev().collect();
    hardest_first.sort_by_cached_key(|&place| Reverse(plan[place].technique()));
    let mut kept: Vec<(usize, Leap)> = plan.into_iter().enumerate().collect();
    for doubted in hardest_first {
        let mut others = kept.clone();
        others.retain(|&(place, _)| place != doubted);
        if others.len() < kept.len() {
            kept = replay(others, start, goal, allowance).unwrap_or(kept);
        }
    }
    kept.into_iter().map(|(_, leap)| leap).collect()
}

/// Those of `leaps` that are still news, if they are enough. Each waits until it can be taken.
fn replay(
    mut leaps: Vec<(usize, Leap)>,
    start: &Facts,
    goal: &dyn Fn(&Facts) -> bool,
    allowance: &Allowance,
) -> Option<Vec<(usize, Leap)>> {
    let (mut facts, mut plan) = (start.clone(), Vec::new());
    while !goal(&facts) {
        leaps.retain(|(_, leap)| !leap.facts(&facts).is_empty());
        let mut waiting = leaps.iter().take_while(|_| !allowance.is_overspent(start));
        let (place, leap) = waiting.find_map(|(place, leap)| match leap {
            Leap::Supposition(old) => Some((*place, Leap::Supposition(old.again(&facts)?))),
            Leap::Choice(_) => Some((*place, leap.clone())),
        })?;
        facts = leap.taken(&facts);
        plan.push((place, leap));
    }
    Some(plan)
}
