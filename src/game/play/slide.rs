//! One claim as it is shown: a few words, and what to draw on the board beside them.

use std::collections::BTreeSet;

use crate::game::review::{Fault, Finding};
use crate::reasoner::{Letters, Marks, Sketch, Step, Technique};
use crate::rules::{Board, Pos, Race};

#[derive(Clone, Debug, Default)]
pub struct Slide {
    pub title: &'static str,
    /// What the text takes for granted: a supposition, or something that holds of the whole board.
    pub premise: String,
    pub text: String,
    /// The cells that the words name.
    pub letters: Letters,
    /// The cell to bring into view, and all those that the text is about.
    pub at: Pos,
    pub lit: BTreeSet<Pos>,
    /// What it shows to be so, and what holds only under its supposition.
    pub shown: Sketch,
    pub supposed: Sketch,
    pub broken: Option<Pos>,
    /// The ways along which the words count ticks.
    pub routes: Vec<Vec<Pos>>,
    pub shows_colours: bool,
}

impl Slide {
    /// A sentence about one cell.
    pub(super) fn about(at: Pos, title: &'static str, sentence: &str) -> Slide {
        let mut letters = Letters::default();
        let text = letters.spell(sentence);
        Slide { title, text, letters, at, lit: BTreeSet::from([at]), ..Slide::default() }
    }

    /// The end of a stream keeps the letter that it has on the board.
    pub(super) fn of_finding(finding: &Finding, board: &Board, race: &Race) -> Slide {
        let at = finding.cells.first().copied().unwrap_or(board.inlet());
        let mut letters =
            Letters(Vec::from_iter(race.end(at).and_then(|end| Some((at, end.letter()?)))));
        Slide {
            title: finding.title(),
            text: letters.spell(&finding.text(board)),
            letters,
            at,
            lit: finding.cells.iter().copied().collect(),
            shows_colours: matches!(finding.fault, Fault::Colours { .. }),
            ..Slide::default()
        }
    }

    /// All that it draws on the board.
    pub fn sketches(&self) -> [&Sketch; 2] {
        [&self.shown, &self.supposed]
    }

    /// The slides of `step`: its own, and those of each link of its chain. What was shown `before`
    /// stays, and `sure` has the pipes that are known.
    pub(super) fn of_step(step: &Step, before: &[&Marks], sure: &Board) -> Vec<Slide> {
        let sketch = |marks: Vec<&Marks>| Sketch::of(marks, sure).beside(sure);
        let base = Slide { title: step.technique.title(), ..Slide::default() };
        let Some(chain) = &step.chain else {
            return Slide { shown: sketch([before, &[&step.marks]].concat()), ..base }
                .telling(step, "");
        };
        let after = |links: usize| Slide {
            shown: sketch(before.to_vec()),
            supposed: sketch(
                chain.steps[..links].iter().map(|it| &it.marks).chain([&chain.supposed]).collect(),
            ),
            broken: chain.broken.filter(|_| links == chain.steps.len()),
            shows_colours: step.technique != Technique::Suppose
                && chain.steps.iter().any(|it| it.needs_colours),
            ..base.clone()
        };
        let premise = format!("Supposing that {}:", chain.claim);
        let links = step
            .links()
            .iter()
            .zip(1..)
            .flat_map(|(link, count)| after(count).telling(link, &premise));
        after(chain.steps.len()).telling(step, "").into_iter().chain(links).collect()
    }

    /// This picture for each claim of `step`, through which a cell keeps its letter.
    fn telling(self, step: &Step, premise: &str) -> Vec<Slide> {
        let mut letters = Letters::default();
        let more = step.more.iter().map(|claim| (&claim.text, vec![claim.route.clone()]));
        let slide = |(text, routes): (&String, _)| Slide {
            premise: letters.spell(premise),
            text: letters.spell(text),
            letters: letters.clone(),
            at: step.at,
            lit: step.cells.iter().copied().collect(),
            routes,
            shows_colours: self.shows_colours || step.needs_colours,
            ..self.clone()
        };
        [(&step.text, step.routes.clone())].into_iter().chain(more).map(slide).collect()
    }

    /// The slides of `steps`, in order. What holds of every cell goes without saying.
    pub(super) fn of_steps(steps: &[Step], known: &Marks, sure: &Board) -> Vec<Slide> {
        let told = steps
            .iter()
            .enumerate()
            .filter(|(place, step)| !step.is_premise() || place + 1 == steps.len());
        let slides = |(place, step)| {
            let before: Vec<_> =
                steps[..place].iter().map(|step| &step.marks).chain([known]).collect();
            Slide::of_step(step, &before, sure)
        };
        told.flat_map(slides).collect()
    }
}
