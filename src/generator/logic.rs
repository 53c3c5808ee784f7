//! Logic puzzles: one solution, which the reasoner reaches without a guess.
//!
//! Some pipes are left fixed as clues, as few as it can finish from. None is put where it would
//! rule out a chosen decoy, so that only the race can.

use super::{Difficulty, Plan, solved_by};
use crate::reasoner::{Grader, Reasoner, Technique};
use crate::rules::{Board, Cell, Dice, Level, Pipe, PipeKind, Pos, joins_of};

/// The most open cells that may hold a clue, in percent, beside the tips of the arms.
const MOST_FIXED: usize = 14;
/// How many cells are weighed against each other for each clue.
const CANDIDATES: usize = 3;

pub fn pose(solution: Board, plan: &Plan, dice: &mut Dice) -> Option<Level> {
    let (mut level, own) = (solved_by(solution.clone()), joins_of(&solution));
    level.stock[PipeKind::Cross] = Some(plan.crosses);
    let par = level.board.open_cells();
    // A fixed cross would give the idea away, and a dead end's pipe could face any way.
    let can_be_clue = |&at: &Pos| {
        level.is_free(at)
            && solution.get(at) != Cell::Pipe(Pipe::Cross)
            && !level.board.is_dead_end(at)
    };
    let is_tip = |at: &Pos| own[solution.index(*at)].count_ones() == 1;
    let (tips, mut places): (Vec<Pos>, Vec<Pos>) =
        solution.positions().filter(can_be_clue).partition(is_tip);
    tips.iter().for_each(|&at| level.board.set(at, solution.get(at)));

    let mut decoys = plan.decoys(&level.board, &solution, 2)?.found;
    dice.shuffle(&mut decoys);
    places.retain(|&at| {
        decoys[..plan.decoys]
            .iter()
            .all(|decoy| decoy[solution.index(at)] == own[solution.index(at)])
    });

    let hardest =
        if plan.difficulty == Difficulty::Easy { Technique::Pocket } else { Technique::EqualArms };
    let graded = |level: &Level, hardest| Grader::new(level, par, hardest, &|| false);
    let (mut grader, mut clues, most) =
        (graded(&level, hardest), Vec::new(), par * MOST_FIXED / 100);
    while grader.unknown_sides() > 0 {
        // Weeding takes out fewer than half, so there is no use in going on.
        (clues.len() < 2 * most + 2).then_some(())?;
        places.retain(|&at| !grader.is_settled(at));
        dice.shuffle(&mut places);
        let with_clue = |&at: &Pos| Some((at, grader.given(at, solution.get(at).pipe()?)));
        let tried = places.iter().take(CANDIDATES).filter_map(with_clue);
        let (at, further) = tried.min_by_key(|(_, further)| further.unknown_sides())?;
        level.board.set(at, solution.get(at));
        clues.push(at);
        grader = further;
    }
    let mut needed = 0;
    for at in clues.into_iter().chain(tips) {
        level.board.set(at, Cell::Empty);
        if graded(&level, hardest).unknown_sides() > 0 {
            level.board.set(at, solution.get(at));
            needed += usize::from(!is_tip(&at));
        }
        (needed <= most).then_some(())?;
    }
    let mut plain = Reasoner::new(&level, par, &level.board);
    plain.follow_plainly(true);
    let needs_an_idea =
        !plain.is_complete() && graded(&level, Technique::ClosedPiece).unknown_sides() > 0;
    (needs_an_idea && graded(&level, hardest).unknown_sides() == 0).then_some(level)
}
