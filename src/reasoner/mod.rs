//! Reasons a level out as a person would: one idea at a time, the simplest first, each with a
//! named technique, a sentence and its evidence. It knows nothing of the solver.
//!
//! A *solution* here is any delivered run that scores par or more, and each step holds in all of
//! them. `docs/reasoning.md` says why the techniques are sound.

mod argument;
mod evidence;
mod facts;
mod letters;
mod plan;
mod reason;
mod sentence;
mod sketch;
mod step;
mod suppose;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod trail;

pub use self::argument::{Argument, Grader, ideas};
pub use self::facts::Fact;
use self::facts::{Facts, Pieces};
pub use self::letters::{Letters, Named};
pub use self::plan::Guide;
use self::plan::Leap;
use self::reason::{Choice, Reason};
pub use self::sentence::Claim;
pub use self::sketch::{KnownSides, Sketch};
use self::step::Chain;
pub use self::step::{Marks, Step};
use self::suppose::Refutation;
pub use self::technique::{Grade, Technique};
use self::techniques::{Finder, Finding};
use self::trail::{Entry, Move, Part, Reach, Trail, follow_line, retell};
use crate::rules::{Board, Edge, Level, Pipe, Pos, Rival};

/// Each step looks at the whole board, so past this many open cells an argument would take minutes.
pub const MOST_CELLS: usize = 64 * 64;

/// How hard to look for suppositions and for the best choice.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// In cells looked at, so that it goes as far on any machine.
    pub work: usize,
    pub stop: &'a dyn Fn() -> bool,
}

impl Allowance<'_> {
    fn is_spent(&self, facts: &Facts) -> bool {
        facts.grid.work.get() >= self.work || (self.stop)()
    }

    /// A little more is allowed for making use of what has been found.
    fn is_overspent(&self, facts: &Facts) -> bool {
        facts.grid.work.get() / 3 * 2 >= self.work || (self.stop)()
    }
}

#[derive(Clone)]
pub struct Reasoner {
    /// What has been told, or is taken as given.
    facts: Facts,
    /// Of steps that are equally simple, the nearest to this comes first.
    pub focus: Pos,
}

impl Reasoner {
    /// Reasons about the solutions in which each pipe of `laid` stays as it is, or stays dry.
    pub fn new(level: &Level, par: usize, laid: &Board) -> Reasoner {
        Reasoner { facts: Facts::new(level, par, laid), focus: level.board.inlet() }
    }

    /// Leaves out the solutions in which these don't hold.
    pub fn assume(&mut self, facts: impl IntoIterator<Item = Fact>) {
        facts.into_iter().for_each(|fact| self.facts.add(fact));
    }

    /// Takes in all that is only bookkeeping, and tells none of it. For a player who `knows_ticks`,
    /// that includes the cells that are joined to the inlet and too early to leak.
    pub fn follow_plainly(&mut self, knows_ticks: bool) {
        let news = |finder: Finder, facts: &Facts| {
            let mut findings = finder.find(facts).ok()?;
            if finder == Finder::Leaks {
                let pieces = Pieces::of(facts);
                findings.retain(|it| pieces.name(it.fact.cell()) == pieces.name(facts.grid.inlet));
            }
            Some(findings).filter(|findings| !findings.is_empty())
        };
        let plain = [Finder::Forced, Finder::NoCross, Finder::DryCells];
        let plain = plain.into_iter().chain(knows_ticks.then_some(Finder::Leaks));
        while let Some(findings) = plain.clone().find_map(|finder| news(finder, &self.facts)) {
            self.assume(findings.iter().map(|finding| finding.fact));
        }
    }

    /// The simplest steps that mark something: those that the last rests on, and then that one.
    pub fn next_idea(&mut self) -> Option<Vec<Step>> {
        let (trail, finder, marking) = self.search()?;
        let distance =
            |finding: &Finding| self.facts.grid.pos(finding.fact.cell()).distance(self.focus);
        let mut nearest_first = marking;
        nearest_first.sort_by_cached_key(|finding| (finding.reason.technique(), distance(finding)));
        // Of the nearest few, the one with the shortest argument.
        let tried = if trail.is_empty() { 1 } else { 4 };
        let tellings = nearest_first.iter().take(tried).filter_map(|finding| {
            let entry = Entry { finder, fact: finding.fact };
            let mut entries = trail.needed_for(&|facts| entry.is_found_from(facts), usize::MAX)?;
            entries.push(entry);
            retell(&mut self.facts.clone(), &entries, Reach::Whole)
        });
        let moves = tellings.min_by_key(Vec::len)?;
        Some(moves.iter().map(|parts| self.tell(parts)).collect())
    }

    /// What follows without marking anything, and then the findings that would. They are none if
    /// the techniques can go no further, and it gives `None` if the facts break a rule.
    fn search(&self) -> Option<(Trail, Finder, Vec<Finding>)> {
        let mut trail = Trail::new(self.facts.clone());
        loop {
            let mut found =
                Finder::SIMPLEST_FIRST.iter().map(|&finder| (finder, finder.find(&trail.facts)));
            let Some((finder, findings)) =
                found.find(|(_, findings)| !findings.as_ref().is_ok_and(Vec::is_empty))
            else {
                return Some((trail, Finder::Forced, Vec::new()));
            };
            let (marking, others): (Vec<_>, Vec<_>) = findings
                .ok()?
                .into_iter()
                .partition(|finding| trail.facts.is_marked_by(finding.fact));
            if !marking.is_empty() {
                return Some((trail, finder, marking));
            }
            trail.extend(finder, &others);
        }
    }

    /// For when there is no next idea: the first suppositions or choices of a plan, up to one.
    pub fn next_leaps(&mut self, guide: &Guide, allowance: &Allowance) -> Option<Vec<Step>> {
        let sides = self.facts.openness().0;
        let plan = plan::first_leaps(guide.plan(&self.facts, allowance), &self.facts);
        let mut tried = self.clone();
        let mut steps: Vec<Step> =
            plan.iter().filter_map(|leap| tried.take(leap, guide)).flatten().collect();
        if tried.facts.openness().0 == sides {
            let Some(idea) = tried.next_idea() else { return self.next_choice(guide) };
            steps.extend(idea);
        }
        *self = tried;
        Some(steps)
    }

    /// The first choice that the water of `guide` comes to.
    fn next_choice(&mut self, guide: &Guide) -> Option<Vec<Step>> {
        let first = *guide.open_cells(&self.facts).first()?;
        self.take(&Leap::Choice(first), guide)
    }

    fn choose(&mut self, choice: Choice, guide: &Guide) -> Step {
        let facts = choice.facts(&self.facts);
        let (choice, is_free) = match guide.rival(&self.facts, &facts) {
            // Of a cell's sides, only one that the rival has otherwise is known to be free.
            Rival::Found(rival) => {
                (guide.first_difference(&facts, &rival).map_or(choice, Choice::Edge), Some(true))
            }
            Rival::None => (choice, Some(false)),
            Rival::Unknown => (choice, None),
        };
        let reason = Reason::Choice(choice, is_free);
        self.tell(&[Part { reason, facts: choice.facts(&self.facts) }])
    }

    fn take(&mut self, leap: &Leap, guide: &Guide) -> Option<Vec<Step>> {
        let fact = *leap.facts(&self.facts).first()?;
        let refutation = match leap {
            Leap::Choice(choice) => return Some(vec![self.choose(*choice, guide)]),
            Leap::Supposition(refutation) => refutation,
        };
        let (trail, ..) = self.search()?;
        let refutation = refutation.again(&trail.facts)?;
        let (moves, known) = self.moves_before(&refutation, &trail)?;
        let refutation = refutation.again(&known)?;
        let mut steps: Vec<Step> = moves.iter().map(|parts| self.tell(parts)).collect();
        let mut parts =
            vec![Part { reason: Reason::Suppose(refutation.supposed), facts: vec![fact] }];
        follow_line(&mut known.with([fact]), &mut parts, &|_, _| true);
        steps.extend(self.tell_chain(&refutation, &parts, &sentence::claim(fact, &known.grid)));
        Some(steps)
    }

    /// The moves of `trail` that `refutation` rests on, and what is known after them.
    fn moves_before(&self, refutation: &Refutation, trail: &Trail) -> Option<(Vec<Move>, Facts)> {
        let entries = trail.needed_for(&|facts| refutation.chain(facts).is_some(), usize::MAX)?;
        let mut known = self.facts.clone();
        Some((retell(&mut known, &entries, Reach::Whole)?, known))
    }

    fn tell_chain(&mut self, refutation: &Refutation, parts: &[Part], so: &str) -> Option<Step> {
        let (moves, flaw) = refutation.chain(&self.facts)?;
        let (chain, flaw) = Chain::of(refutation.supposed, &moves, flaw, &self.facts);
        let (supposed, technique) = (&chain.claim, refutation.technique);
        let step = self.tell(parts);
        let text = format!("Suppose that {supposed}. Then {flaw}. So {so}.{}", step.text);
        let mut step = Step { technique, text, ..step };
        // One count of the ticks is told here, and a longer chain link by link.
        if let Some(count) = chain.steps.last().filter(|_| technique != Technique::Suppose) {
            let shown = Claim { text: count.text.clone(), route: count.routes.concat() };
            let backing = if count.more.is_empty() { vec![shown] } else { count.more.clone() };
            (step.more, step.routes) = ([backing, step.more].concat(), count.routes.clone());
        }
        Some(Step { chain: Some(chain), ..step })
    }

    fn tell(&mut self, parts: &[Part]) -> Step {
        let step = Step::of(parts, &mut self.facts);
        self.focus = step.marks.joins.last().map_or(step.at, |&(at, _)| at);
        step
    }

    pub fn has_spent(&self, allowance: &Allowance) -> bool {
        allowance.is_spent(&self.facts)
    }

    /// Whether every join is known, so that there is one solution at most.
    pub fn is_complete(&self) -> bool {
        self.facts.is_complete()
    }

    /// Whether what is known by now breaks a rule, at a glance.
    pub fn is_broken(&self) -> bool {
        Finder::SIMPLEST_FIRST.iter().any(|finder| finder.find(&self.facts).is_err())
    }

    /// Whether the edge is a join, once that is known.
    pub fn is_join(&self, (at, side): Edge) -> Option<bool> {
        let cell = self.facts.grid.board.index(at);
        [true, false].into_iter().find(|&is_join| self.facts.has(Fact::Edge(cell, side, is_join)))
    }

    pub fn is_dry(&self, at: Pos) -> bool {
        self.facts.is_dry(self.facts.grid.board.index(at))
    }

    /// The pipes that could be at `at`, once it is known to be wet, with every one of its joins.
    pub fn settled_pipes(&self, at: Pos) -> Vec<Pipe> {
        let cell = self.facts.grid.board.index(at);
        self.facts.pipes(cell).filter(|_| self.facts.is_settled(cell)).collect()
    }
}
