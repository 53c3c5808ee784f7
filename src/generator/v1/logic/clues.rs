//! Which pipes of a solution are left fixed, so that the rest can be reasoned out.

use crate::generator::Difficulty;
use crate::generator::v1::grader::{Grader, depth};
use crate::rules::{Cell, Dice, Level, Pipe, Pos, Side};

/// How many cells are weighed against each other for each clue.
const CANDIDATES: usize = 4;

/// `level` with no more than `most` clues, each of which `grade` needs. Loops and leaks have to
/// be seen before they count against the crosses, so they are the first to be tried.
pub fn choose(
    mut level: Level,
    ring: &[Pos],
    grade: Difficulty,
    most: usize,
    dice: &mut Dice,
) -> Option<Level> {
    let solution = level.verified_solution()?.board().clone();
    // A fixed cross would give the idea away, and a dead end's pipe could face any way.
    let can_be_clue = |&at: &Pos| {
        level.is_free(at)
            && solution.get(at) != Cell::Pipe(Pipe::Cross)
            && !level.board.is_dead_end(at)
    };
    let mut places: Vec<Pos> = solution.positions().filter(can_be_clue).collect();
    let leaks = solution.positions().filter(|&at| {
        Side::in_mask(solution.get(at).openings()).any(|side| !solution.is_joined(at, side))
    });
    let mut clues: Vec<Pos> = ring.iter().copied().chain(leaks).filter(can_be_clue).collect();
    clues.iter().for_each(|&at| level.board.set(at, solution.get(at)));

    let mut grader = Grader::new(&level);
    grader.run(grade);
    while !grader.is_complete() {
        // Weeding takes out fewer than half, so there is no use in going on.
        if clues.len() > 2 * most + 2 {
            return None;
        }
        places.retain(|&at| level.is_free(at) && grader.undecided_sides(at) > 0);
        dice.shuffle(&mut places);
        let with_clue = |&at: &Pos| {
            let mut grader = grader.clone();
            grader.take_as_given(at, solution.get(at).pipe()?);
            grader.run(grade);
            Some((at, grader))
        };
        let doubt = |(_, grader): &(Pos, Grader)| {
            places.iter().map(|&at| grader.undecided_sides(at)).sum::<u32>()
        };
        let (at, further) =
            places.iter().take(CANDIDATES).filter_map(with_clue).min_by_key(doubt)?;
        level.board.set(at, solution.get(at));
        clues.push(at);
        grader = further;
    }

    let mut needed = 0;
    for at in clues {
        level.board.set(at, Cell::Empty);
        if depth(&level, grade).is_none() {
            level.board.set(at, solution.get(at));
            needed += 1;
        }
        if needed > most {
            return None;
        }
    }
    Some(level)
}
