//! A step of an argument as it is shown: a few words, and what to draw on the board beside them.

use std::collections::BTreeSet;

use crate::reasoner::{Bound, Marks, Route, Sketch, Step, Technique, Ticks};
use crate::rules::{Board, Pos};

#[derive(Clone, Debug, Default)]
pub struct Slide {
    pub technique: Option<Technique>,
    /// What the text takes for granted: a supposition, or something that holds of the whole board.
    pub premise: String,
    pub text: String,
    /// The cell to bring into view, and all those that the text is about.
    pub at: Pos,
    pub lit: BTreeSet<Pos>,
    /// What it shows to be so, and what holds only under its supposition.
    pub shown: Sketch,
    pub supposed: Sketch,
    pub broken: Option<Pos>,
    /// The times that the text states, in ticks before the outlet.
    pub times: Vec<(Pos, Bound, isize)>,
    pub routes: Vec<Route>,
    pub shows_colours: bool,
}

impl Slide {
    /// Words about one cell.
    pub(super) fn about(at: Pos, text: String) -> Slide {
        Slide { text, at, lit: BTreeSet::from([at]), ..Slide::default() }
    }

    /// All that it draws on the board.
    pub fn sketches(&self) -> [&Sketch; 2] {
        [&self.shown, &self.supposed]
    }

    /// How many slides `step` takes: one, and for a supposition one more for each step of its
    /// chain.
    pub(super) fn count(step: &Step) -> usize {
        1 + step.links().len()
    }

    /// One of the slides of `step`. What was `shown` before stays, and `sure` has the pipes
    /// that are known.
    pub(super) fn of<'a>(
        step: &'a Step,
        number: usize,
        mut shown: Vec<&'a Marks>,
        sure: &Board,
    ) -> Slide {
        let sketch = |marks: Vec<&Marks>| Sketch::of(marks, sure).beside(sure);
        let Some(chain) = &step.chain else {
            shown.push(&step.marks);
            return Slide::telling(step, sketch(shown));
        };
        let taken = if number == 0 { &chain.steps[..] } else { &chain.steps[..number] };
        let supposed = [&chain.supposed].into_iter().chain(taken.iter().map(|step| &step.marks));
        let (told, last) = (number.checked_sub(1).map_or(step, |link| &taken[link]), taken.last());
        let evidence = if step.links().is_empty() { last.unwrap_or(step) } else { told };
        let premise = (number > 0).then(|| format!("Supposing that {}:", chain.claim));
        let slide = Slide::telling(evidence, sketch(shown));
        Slide {
            technique: Some(step.technique),
            premise: premise.unwrap_or_default(),
            text: told.text.clone(),
            at: told.at,
            lit: slide.lit.into_iter().chain(told.cells.iter().copied()).collect(),
            supposed: sketch(supposed.collect()),
            broken: chain.broken.filter(|_| taken.len() == chain.steps.len()),
            ..slide
        }
    }

    fn telling(step: &Step, shown: Sketch) -> Slide {
        let times = |&Ticks { at, least, most }: &Ticks| {
            let least = Some(least).filter(|&least| least > 0 || most.is_none());
            [(Bound::Least, least), (Bound::Most, most)]
                .map(|(bound, ticks)| Some((at, bound, ticks?.cast_signed())))
        };
        Slide {
            technique: Some(step.technique),
            lit: step.cells.iter().copied().collect(),
            shown,
            times: step.ticks.iter().flat_map(times).flatten().collect(),
            routes: step.routes.clone(),
            shows_colours: step.needs_colours,
            ..Slide::about(step.at, step.text.clone())
        }
    }

    /// The slides of `steps`, in order. A premise takes none of its own.
    pub(super) fn all_of(steps: &[Step], known: &Marks, sure: &Board) -> Vec<Slide> {
        let (mut slides, mut premises) = (Vec::new(), Vec::new());
        for (place, step) in steps.iter().enumerate() {
            if step.is_premise() && place + 1 < steps.len() {
                premises.push(step.text.as_str());
                continue;
            }
            let first = slides.len();
            let earlier = || steps[..place].iter().map(|step| &step.marks).chain([known]).collect();
            slides.extend((0..Slide::count(step)).map(|it| Slide::of(step, it, earlier(), sure)));
            slides[first].premise = std::mem::take(&mut premises).join(" ");
        }
        slides
    }
}
