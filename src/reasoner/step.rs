//! A step as it is shown: what it marks on the board, its evidence, and its sentence.

use std::collections::BTreeSet;

use super::evidence::{Evidence, Ticks};
use super::facts::{Fact, Facts};
use super::reason::{Flaw, Reason};
use super::sentence::{self, Claim};
use super::trail::{Move, Part};
use super::{Named, Technique};
use crate::rules::{Board, Edge, Pos, Shapes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub technique: Technique,
    /// Its one claim, whose cells are [`super::Named`].
    pub text: String,
    /// What backs that up, and what follows at once.
    pub more: Vec<Claim>,
    /// The cell that it is about first of all.
    pub at: Pos,
    /// The cells that the reason rests on.
    pub cells: Vec<Pos>,
    pub marks: Marks,
    /// The cells that it leaves known to be wet, with every one of their joins.
    pub settled: Vec<Pos>,
    /// Each time that the text states, and the ways along which those are counted.
    pub ticks: Vec<Ticks>,
    pub routes: Vec<Vec<Pos>>,
    /// Whether the text speaks of dark and light cells.
    pub needs_colours: bool,
    pub chain: Option<Chain>,
    /// For a choice: whether the other way leads to par too, if that is known.
    pub free: Option<bool>,
    /// All that it shows, marked or not.
    pub facts: Vec<Fact>,
    /// What the text says, as values.
    pub(super) reasons: Vec<Reason>,
}

/// What can be noted on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Where two wet neighbours open to each other, and where they don't.
    pub joins: Vec<Edge>,
    pub walls: Vec<Edge>,
    pub dry: Vec<Pos>,
}

/// The way from a supposition to what it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// What is supposed, as a clause and as marks.
    pub claim: String,
    pub supposed: Marks,
    /// The last one says what breaks.
    pub steps: Vec<Step>,
    pub broken: Option<Pos>,
}

impl Marks {
    /// What `after` knows, and `before` does not.
    pub(super) fn between(before: &Facts, after: &Facts, told: &[Fact]) -> Marks {
        let (mut marks, board) = (Marks::default(), &before.grid.board);
        let dried: Vec<usize> =
            before.cells().filter(|&cell| after.is_dry(cell) && !before.is_dry(cell)).collect();
        let sides = dried.iter().flat_map(|&cell| {
            before
                .across(cell, before.undecided(cell))
                .map(move |(side, _)| Fact::Edge(cell, side, false))
        });
        let mut seen: Vec<Fact> = Vec::new();
        for fact in told.iter().copied().chain(sides) {
            if let Fact::Edge(cell, side, is_join) = fact
                && !seen.iter().any(|&other| before.follows(fact, other))
            {
                seen.push(fact);
                if is_join { &mut marks.joins } else { &mut marks.walls }
                    .push((board.pos(cell), side));
            }
        }
        Marks { dry: dried.into_iter().map(|cell| board.pos(cell)).collect(), ..marks }
    }

    pub fn facts(&self, board: &Board) -> Vec<Fact> {
        let edge = |is_join| move |&(at, side): &Edge| Fact::Edge(board.index(at), side, is_join);
        let dry = self.dry.iter().map(|&at| Fact::Is(board.index(at), Shapes::DRY));
        self.joins
            .iter()
            .map(edge(true))
            .chain(self.walls.iter().map(edge(false)))
            .chain(dry)
            .collect()
    }

    /// Whether the edge is marked as a join, if it is marked at all.
    pub fn is_join(&self, (at, side): Edge, board: &Board) -> Option<bool> {
        let both = [(at, side), (board.neighbour(at, side)?, side.opposite())];
        let has = |edges: &[Edge]| both.iter().any(|edge| edges.contains(edge));
        (has(&self.joins) || has(&self.walls)).then(|| has(&self.joins))
    }

    pub fn is_empty(&self) -> bool {
        *self == Marks::default()
    }
}

impl Step {
    /// Tells `parts`, and adds them to `facts`.
    pub(super) fn of(parts: &[Part], facts: &mut Facts) -> Step {
        let evidence = Evidence::of_move(parts, facts);
        let (text, mut more) = sentence::of_move(parts, &evidence, facts);
        let (before, told): (_, Vec<Fact>) =
            (facts.clone(), parts.iter().flat_map(|part| part.facts.iter().copied()).collect());
        told.iter().for_each(|&fact| facts.add(fact));
        let settled =
            facts.cells().filter(|&cell| facts.is_settled(cell) && !before.is_settled(cell));
        let marks = Marks::between(&before, facts, &told);
        let is_said = |at: &Pos| told.contains(&Fact::Is(facts.grid.board.index(*at), Shapes::DRY));
        let unsaid =
            marks.dry.iter().filter(|at| !is_said(at)).map(|&at| Named(at, &facts.grid.board));
        more.extend(sentence::left_dry(&Vec::from_iter(unsaid)));
        Step {
            marks,
            more,
            settled: settled.map(|cell| facts.grid.pos(cell)).collect(),
            free: if let Reason::Choice(_, free) = parts[0].reason { free } else { None },
            facts: told,
            reasons: parts.iter().map(|part| part.reason).collect(),
            ..Step::unmarked(parts[0].reason.technique(), text, evidence, facts)
        }
    }

    fn unmarked(technique: Technique, text: String, evidence: Evidence, facts: &Facts) -> Step {
        let cells: BTreeSet<Pos> =
            evidence.cells.iter().map(|&cell| facts.grid.pos(cell)).collect();
        Step {
            technique,
            text,
            more: Vec::new(),
            at: facts.grid.pos(evidence.subject),
            cells: cells.into_iter().collect(),
            marks: Marks::default(),
            settled: Vec::new(),
            ticks: evidence.ticks(facts),
            routes: evidence.routes(facts),
            needs_colours: technique == Technique::Checkerboard || evidence.needs_colours(facts),
            chain: None,
            free: None,
            facts: Vec::new(),
            reasons: Vec::new(),
        }
    }

    /// Whether it only says what holds of every cell, as the stock or par shows at a glance.
    pub fn is_premise(&self) -> bool {
        self.marks.is_empty() && self.reasons.first().is_some_and(|it| it.is_about_every_cell())
    }

    /// The steps of its chain, where it takes more than one look to see what breaks.
    pub fn links(&self) -> &[Step] {
        let chain = self.chain.as_ref().filter(|_| self.technique == Technique::Suppose);
        chain.map_or(&[], |chain| &chain.steps)
    }

    /// Its own technique, and those of its links.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> {
        [self].into_iter().chain(self.links()).map(|step| step.technique)
    }
}

impl Chain {
    /// With what breaks, in a few words.
    pub(super) fn of(supposed: Fact, moves: &[Move], flaw: Flaw, known: &Facts) -> (Chain, String) {
        let mut facts = known.with([supposed]);
        let marks = Marks::between(known, &facts, &[supposed]);
        let told = moves.iter().flatten().flat_map(|part| part.facts.iter().copied());
        let mut last_whole = known.clone();
        for fact in [supposed].into_iter().chain(told) {
            let next = last_whole.with([fact]);
            if next.broken().is_some() {
                break;
            }
            last_whole = next;
        }
        let mut steps: Vec<Step> = moves.iter().map(|parts| Step::of(parts, &mut facts)).collect();
        let evidence = Evidence::of_flaw(flaw, &facts);
        let (summary, text, more) = sentence::of_flaw(flaw, &evidence, &last_whole, &facts);
        match (flaw, steps.last_mut()) {
            (Flaw::NoPipeFits(_), Some(last)) => last.more.push(text.into()),
            _ => steps
                .push(Step { more, ..Step::unmarked(flaw.technique(), text, evidence, &facts) }),
        }
        (
            Chain {
                claim: sentence::claim(supposed, &known.grid),
                supposed: marks,
                steps,
                broken: flaw.cell().map(|cell| known.grid.pos(cell)),
            },
            summary,
        )
    }
}
