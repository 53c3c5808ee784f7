//! Each kind of finding against brute force on tiny levels.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::reasoner::Letters;
use crate::rules::testing::{board, every_delivery, game_in_progress};
use crate::rules::{Dice, PipeKind, Solution};

/// The ticks of water that nothing stops, counted without [`Race`].
fn ticks_from(laid: &Board, start: Pos) -> impl Fn(Pos) -> Option<usize> + use<> {
    let mut found = vec![(start, 0)];
    for place in 0.. {
        let Some(&(at, tick)) = found.get(place) else { break };
        for next in Side::ALL
            .into_iter()
            .filter(|&it| laid.is_joined(at, it))
            .filter_map(|it| laid.neighbour(at, it))
        {
            if found.iter().all(|it| it.0 != next) {
                found.push((next, tick + 1));
            }
        }
    }
    move |at| found.iter().find(|it| it.0 == at).map(|it| it.1)
}

fn is_true(finding: &Finding, level: &Level, laid: &Board, all: &[Solution], par: usize) -> bool {
    let (cells, flow, tick) = (&finding.cells, Flow::run(laid), ticks_from(laid, laid.inlet()));
    let finish = tick(laid.outlet());
    let leaks = |at| Side::in_mask(laid.get(at).openings()).any(|it| !laid.is_joined(at, it));
    let is_measured = |Lane { end, cross, to_end, to_outlet, .. }| {
        let from = ticks_from(laid, cross);
        laid.get(cross) == Cell::Pipe(Pipe::Cross)
            && [end.at, laid.outlet()].map(&from) == [Some(to_end), Some(to_outlet)]
            && [end.at, laid.outlet()].map(&tick)
                == [to_end, to_outlet].map(|it| Some(tick(cross)? + it))
    };
    let completions = |lifted: &[Pos]| {
        let mut kept = laid.clone();
        lifted.iter().for_each(|&at| kept.set(at, Cell::Empty));
        every_delivery(level, &kept)
    };
    let completions = || completions(&tips(level, laid, &Race::of(laid)));
    let is_lost = || completions().iter().all(|run| run.score() < par);
    let crosses = |run: &Solution| {
        Flow::run(run.board())
            .pipes()
            .filter(|&at| run.board().get(at) == Cell::Pipe(Pipe::Cross))
            .count()
    };
    let are_dry = !cells.is_empty() && cells.iter().all(|&at| tick(at).is_none());
    match finding.fault {
        Fault::Early(lane) => {
            is_measured(lane)
                && leaks(cells[0])
                && !flow.delivered()
                && tick(cells[0]).map(|it| it + 1) < finish
        }
        Fault::Late(lane) => is_measured(lane) && cells.iter().all(|&at| tick(at) > finish),
        Fault::Stuck { .. } | Fault::OutletShutOff => completions().is_empty(),
        Fault::ShutOff { spare } => {
            let is_wet = |run: &Solution| {
                cells.iter().any(|&at| Flow::run(run.board()).wetted_on(at).is_some())
            };
            cells.len() > spare && is_lost() && !completions().iter().any(is_wet)
        }
        Fault::DeadEnds { .. } if finish.is_none() => are_dry && is_lost(),
        Fault::DeadEnds { needed, .. } => {
            are_dry && all.iter().all(|run| run.score() < par || crosses(run) >= needed)
        }
        Fault::Pull => {
            let wets = |run: &Solution| {
                cells.iter().all(|&at| Flow::run(run.board()).wetted_on(at).is_some())
            };
            are_dry && all.iter().any(|run| run.score() > flow.score() && wets(run))
        }
        Fault::Colours { most, .. } => {
            let runs = if finish.is_some() { all.to_vec() } else { completions() };
            runs.iter().all(|run| crosses(run) > 0 || run.score() <= flow.score() + most)
                && flow.score() + most < par
        }
        Fault::Dry { needs } => {
            are_dry && laid.positions().filter(|&at| tick(at).is_some()).count() - 2 + needs == par
        }
        Fault::IdleCross => Pipe::ALL[..6].iter().any(|&plain| {
            let mut board = laid.clone();
            board.set(cells[0], Cell::Pipe(plain));
            let other = ticks_from(&board, board.inlet());
            laid.positions().all(|at| other(at) == tick(at))
        }),
        Fault::Unjoined => finish.is_none() && leaks(cells[0]),
    }
}

#[test]
fn no_finding_is_false_and_every_kind_is_found() {
    let (mut kinds, seeds) =
        (HashSet::new(), std::env::var("RISER_SEEDS").map_or(600, |it| it.parse().unwrap()));
    for seed in 0..seeds {
        let ((level, goal, begun), dice) = (game_in_progress(seed), &mut Dice::new(seed));
        let (all, par) = (every_delivery(&level, &level.board), goal.score());
        let mut boards = vec![begun];
        for _ in 0..6 {
            let mut laid = all[dice.below(all.len())].board().clone();
            boards.push(laid.clone());
            laid.set(laid.pos(dice.below(laid.codes().len())), Cell::Pipe(dice.pick(&Pipe::ALL)));
            boards.extend(level.check(&laid).is_ok().then_some(laid));
        }
        for laid in boards {
            let findings = review(&level, &laid, &Race::of(&laid), Some(par));
            let is_at_par = level.verify(laid.clone()).is_some_and(|run| run.score() == par);
            assert_eq!(findings.is_empty(), is_at_par, "{level:?} {laid:?}");
            for finding in findings {
                assert!(
                    is_true(&finding, &level, &laid, &all, par),
                    "{finding:?} {level:?} {laid:?}"
                );
                assert!(Letters::in_print(&finding.text(&laid)).0.len() <= 200, "{finding:?}");
                kinds.insert(discriminant(&finding.fault));
            }
        }
    }
    assert_eq!(kinds.len(), 11);
}

#[test]
fn a_leak_that_wins_comes_before_a_late_arm_and_dry_cells() {
    let laid = board(". │ . . . . . . / > ┼ ─ ─ W . . . / . └ ─ ─ ─ ─ ─ .");
    let mut level = Level::new("", laid.without_pipes());
    level.stock[PipeKind::Cross] = Some(1);
    let findings = review(&level, &laid, &Race::of(&laid), Some(12));
    assert!(matches!(findings[0].fault, Fault::Early(Lane { to_end: 1, to_outlet: 3, .. })));
    assert!(matches!(findings[1].fault, Fault::Late(Lane { to_end: 6, to_outlet: 3, .. })));
    assert_eq!((findings[1].cells.len(), findings[2].fault), (3, Fault::Dry { needs: 2 }));
}
