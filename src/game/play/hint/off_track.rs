//! The hint for a board that can't reach the goal: the first idea that it goes against, and the way
//! back.

use super::{Hint, HintMove, Position, WORK, premises};
use crate::game::play::{Move, Piece, Slide, Work};
use crate::reasoner::{Allowance, Guide, Marks, Named, Step, Technique};
use crate::rules::{Cell, Edge, Flow, Pipe, Pos, Rival, Side, Solution};
use crate::words::counted;

impl Position<'_> {
    /// `None` if nothing on the board goes against `plan`.
    pub(super) fn off_track(
        &self,
        plan: &Solution,
        is_proven: bool,
        stop: &dyn Fn() -> bool,
    ) -> Option<Hint> {
        let (work, flow) = (self.work, Flow::run(plan.board()));
        let (laid, name) = (work.board(), |at| Named(at, work.board()));
        let fits = |at, piece| fits(work, at, piece, plan, &flow);
        let mut wrong: Vec<Pos> =
            laid.positions().filter(|&at| !fits(at, work.piece(at))).collect();
        wrong.sort_by_cached_key(|&at| work.race().tick(at).unwrap_or(usize::MAX));
        let pipes = wrong.iter().filter(|&&at| !fits(at, laid.get(at).pipe().into())).count();
        let misnoted = |&at: &Pos| {
            let piece = work.piece(at);
            let is_wrong =
                |&side: &Side| piece.notes.get(side) == Some(!flow.joins(plan.board(), at, side));
            match Side::ALL.into_iter().find(is_wrong).and_then(|side| laid.neighbour(at, side)) {
                Some(next) => Some(format!("Your note between {} and {}", name(at), name(next))),
                None => (piece.marked && fits(at, piece.pipe.into()))
                    .then(|| format!("Your mark on {}", name(at))),
            }
        };
        let standing = match wrong.iter().find_map(misnoted) {
            Some(note) => format!("{note} leads away from par."),
            None if is_proven => {
                let empty = flow.pipes().filter(|&at| laid.get(at) == Cell::Empty).count();
                let fills = if empty > 0 {
                    format!(", and fills {}", counted(empty, "cell"))
                } else {
                    String::new()
                };
                let is_cross = |&&at: &&Pos| laid.get(at) == Cell::Pipe(Pipe::Cross);
                let cross = wrong
                    .iter()
                    .find(is_cross)
                    .map(|&at| format!(" The cross at {} can't stay.", name(at)));
                format!(
                    "The nearest way to par changes {}{fills}.{}",
                    counted(pipes, "tinted pipe"),
                    cross.unwrap_or_default()
                )
            }
            None => "The best run that is known changes the tinted pipes.".to_owned(),
        };

        let steps = self.argument_against(plan, &wrong, stop).unwrap_or_default();
        let planned = |(at, side): Edge| Some(flow.joins(plan.board(), at, side));
        let shown = steps
            .last()
            .and_then(|step| breach(work, &wrong, &|edge| step.marks.is_join(edge, laid)));
        let (at, claim) = match shown.or_else(|| breach(work, &wrong, &planned)) {
            Some((at, next, true)) => (at, format!("{} must join {}", name(at), name(next))),
            Some((at, next, false)) => (at, format!("{} must not join {}", name(at), name(next))),
            None => (*wrong.first()?, format!("{} must change", name(wrong[0]))),
        };
        let title = if is_proven { "Off track" } else { "In doubt" };
        let (idea, evidence) = match &steps[..] {
            [before @ .., last] if last.technique != Technique::Choice => {
                // The earlier joins are mostly the player's own, and walls far off are only
                // clutter.
                let is_near = |&(at, side): &Edge| {
                    last.cells.iter().any(|&it| it == at || Some(it) == laid.neighbour(at, side))
                };
                let known = Marks {
                    joins: before.iter().flat_map(|step| step.marks.joins.clone()).collect(),
                    walls: before
                        .iter()
                        .flat_map(|step| step.marks.walls.clone())
                        .filter(is_near)
                        .collect(),
                    dry: before.iter().flat_map(|step| step.marks.dry.clone()).collect(),
                };
                let mut slides = Slide::of_step(last, &[&known], &work.level().board);
                slides[0].premise = "On the way to par:".to_owned();
                let idea = format!("{}. Here, {claim}.", last.technique.idea());
                (idea, slides)
            }
            _ => {
                let word = format!("No short reason shows it, but on the solver's way, {claim}.");
                (format!("On that way, {claim}."), vec![Slide::about(at, title, &word)])
            }
        };
        let idea = Slide::about(at, title, &format!("{standing} {idea}"));
        let idea = Slide { lit: wrong.iter().copied().collect(), ..idea };
        let earlier =
            wrong.iter().map(|&at| (laid.index(at), last_that_fitted(work, at, |it| fits(at, it))));
        Some(Hint {
            techniques: steps.last().into_iter().flat_map(Step::techniques).collect(),
            ..Hint::new(idea, evidence, HintMove::GoBack, Move::new(earlier), plan)
        })
    }

    /// The argument from the bare level, up to the first step that one of the `wrong` cells goes
    /// against. Before it would choose, or go on for long, it takes the other pipes for granted.
    fn argument_against(
        &self,
        plan: &Solution,
        wrong: &[Pos],
        stop: &dyn Fn() -> bool,
    ) -> Option<Vec<Step>> {
        let (work, guide) = (self.work, Guide::new(plan, &|_, _| Rival::Unknown));
        let (mut reasoner, mut steps) = (self.reasoner(&work.level().board)?, Vec::<Step>::new());
        for (may_choose, most_work) in [(false, WORK), (true, 2 * WORK)] {
            let allowance = Allowance { work: most_work, stop };
            while !reasoner.has_spent(&allowance) {
                let mut tried = reasoner.clone();
                let next = tried.next_idea().or_else(|| tried.next_leaps(&guide, &allowance));
                let is_proof =
                    |next: &Vec<Step>| next.iter().all(|it| it.technique != Technique::Choice);
                let Some(next) = next.filter(|next| may_choose || is_proof(next)) else { break };
                for step in next {
                    let is_against =
                        breach(work, wrong, &|edge| step.marks.is_join(edge, work.board()));
                    steps.push(step);
                    if is_against.is_some() {
                        return Some(steps);
                    }
                }
                reasoner = tried;
            }
            let granted = premises(work, &self.kept_by(plan));
            reasoner.assume(granted.into_iter().filter(|&fact| guide.agrees(fact)));
        }
        None
    }
}

/// Whether `piece` can stay at `at` on the way to `plan`, whose run is `flow`.
fn fits(work: &Work, at: Pos, piece: Piece, plan: &Solution, flow: &Flow) -> bool {
    let (level, planned) = (work.level(), plan.board().get(at).pipe());
    let is_untouched = piece.pipe == level.untouched().get(at).pipe() && !piece.marked;
    let is_right = match flow.wetted_on(at) {
        Some(_) => piece.pipe == planned,
        // A change is spent, and so is stock, even where the water never goes.
        None => {
            level.limits.changes().is_none()
                && piece.pipe.is_none_or(|pipe| level.stock[pipe.kind()].is_none())
                || piece.pipe == planned
        }
    };
    let is_noted_rightly =
        |side| piece.notes.get(side).is_none_or(|it| it == flow.joins(plan.board(), at, side));
    (is_untouched || is_right) && Side::ALL.into_iter().all(is_noted_rightly)
}

/// What the cell last held that `fits`, by the moves that can be undone.
fn last_that_fitted(work: &Work, at: Pos, fits: impl Fn(Piece) -> bool) -> Piece {
    let (now, index) = (work.piece(at), work.board().index(at));
    let moves = work.history().undo.iter().rev();
    let earlier =
        moves.filter_map(|back| back.cells().find(|cell| cell.0 == index)).map(|(_, piece)| piece);
    let bare = Piece::from(work.level().untouched().get(at).pipe());
    [Piece::from(now.pipe)]
        .into_iter()
        .chain(earlier.take(1))
        .find(|&piece| fits(piece))
        .unwrap_or(bare)
}

/// The first of `cells` that has a side otherwise than `is_join` says, the cell across that side,
/// and whether the two should join.
fn breach(
    work: &Work,
    cells: &[Pos],
    is_join: &dyn Fn(Edge) -> Option<bool>,
) -> Option<(Pos, Pos, bool)> {
    let laid = work.board();
    let breach = |(at, side): Edge| {
        let (piece, is_join) = (work.piece(at), is_join((at, side))?);
        let is_shut = (piece.marked || piece.pipe.is_some()) && !laid.get(at).opens(side);
        let is_against = if is_join { is_shut } else { laid.is_joined(at, side) };
        (is_against || piece.notes.get(side) == Some(!is_join)).then_some((
            at,
            laid.neighbour(at, side)?,
            is_join,
        ))
    };
    cells.iter().flat_map(|&at| Side::ALL.map(|side| (at, side))).find_map(breach)
}
