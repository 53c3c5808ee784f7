//! How good a generated level is to play. `docs/generator.md` explains the marks.
//!
//! It decides which seeds are offered, and never what a seed gives, so it is free to improve.

use super::v1::{Deduction, Measure, Stretch, Trace, obvious_mend, unprompted_changes};
use super::{Difficulty, PuzzleKind, Recipe};
use crate::rules::{Cell, Flow, Level, Pipe, Pos, Side, Solution};

#[derive(Clone, Debug, Default)]
pub struct Appraisal {
    /// From 0 to 100. It compares levels of one kind and difficulty.
    pub score: usize,
    /// The percentage of the solution's pipes that fill while two or more streams run.
    pub race: usize,
    pub crosses: usize,
    /// Empty but for logic and turn puzzles.
    pub trace: Trace,
    /// It is a turn puzzle that takes no more than turning each pipe so that it doesn't leak.
    pub is_mechanical: bool,
}

impl Appraisal {
    /// `level` is what `recipe` makes.
    pub fn of(level: &Level, Recipe { kind, difficulty, .. }: Recipe) -> Appraisal {
        let Some(solution) = level.verified_solution() else { return Appraisal::default() };
        let is_cross = |(_, cell): &(Pos, Cell)| *cell == Cell::Pipe(Pipe::Cross);
        let (crosses, race) = (solution.board().cells().filter(is_cross).count(), race(&solution));
        let trace = match kind {
            PuzzleKind::Logic | PuzzleKind::Turn => Trace::of(level).unwrap_or_default(),
            PuzzleKind::Classic | PuzzleKind::Repair => Trace::default(),
        };
        let mut marks = match kind {
            PuzzleKind::Logic | PuzzleKind::Turn => reasoning_marks(&trace),
            PuzzleKind::Repair => repair_marks(level, &solution),
            PuzzleKind::Classic => classic_marks(level, difficulty, crosses),
        };
        marks.extend((difficulty > Difficulty::Easy).then(|| mark(race, 20, 70)));
        let is_mechanical =
            kind == PuzzleKind::Turn && (trace.hidden_leaks == 0 || trace.stops() < 2);
        let mean = marks.iter().sum::<usize>() / marks.len();
        let score = if is_mechanical { mean / 2 } else { mean };
        Appraisal { score, race, crosses, trace, is_mechanical }
    }
}

/// 0 at `poor` and beyond, 100 at `good` and beyond, and in proportion between them.
fn mark(value: usize, poor: usize, good: usize) -> usize {
    percent(value.clamp(poor.min(good), poor.max(good)).abs_diff(poor), good.abs_diff(poor))
}

fn percent(part: usize, whole: usize) -> usize {
    (100 * part).checked_div(whole).unwrap_or(0)
}

fn race(solution: &Solution) -> usize {
    let flow = Flow::run(solution.board());
    let layers = (1..=flow.tick()).map(|tick| flow.layer(tick).len());
    percent(layers.filter(|&streams| streams > 1).sum(), flow.score())
}

/// An easy way in, few steps open at once, ideas but no slog, and a short end.
fn reasoning_marks(trace: &Trace) -> Vec<usize> {
    let stretches = &trace.stretches[..];
    let sides = |stretches: &[Stretch]| stretches.iter().map(Stretch::sides).sum::<usize>();
    let share = |part: &[Stretch]| percent(sides(part), sides(stretches));
    let is_simple = |stretch: &&Stretch| stretch.deduction < Some(Deduction::Checkerboard);
    let way_in = stretches.iter().take(2).take_while(is_simple).count();
    let waves = stretches.iter().map(|stretch| stretch.waves.len()).sum();
    let last_idea = (0..stretches.len()).max_by_key(|&place| stretches[place].deduction);
    vec![
        mark(share(&stretches[..way_in]), 5, 30),
        mark(percent(sides(stretches), waves), 600, 250),
        mark(trace.stops(), 1, 6).min(mark(trace.stops(), 24, 10)),
        mark(share(&stretches[last_idea.unwrap_or(0)..]), 70, 20),
    ]
}

/// Water that runs some way before it spills, a par that is far from the obvious mend and takes in
/// most of the board, and changes where nothing leaks.
fn repair_marks(level: &Level, solution: &Solution) -> Vec<usize> {
    let (start, par) = (level.start(), solution.score());
    let unprompted = unprompted_changes(start, solution);
    vec![
        mark(Flow::run(start).score(), 1, 6),
        mark(percent(obvious_mend(start).unwrap_or(0), par), 66, 30),
        mark(percent(par, start.open_cells()), 65, 90),
        mark(percent(unprompted, level.changes_in(solution.board())), 25, 75),
    ]
}

/// Corners and corridors to start from, a par that simple strategies miss, and no thicket of
/// crosses.
fn classic_marks(level: &Level, difficulty: Difficulty, crosses: usize) -> Vec<usize> {
    let board = &level.board;
    let is_tight = |&at: &Pos| {
        let neighbours = Side::ALL.into_iter().filter_map(|side| board.neighbour(at, side));
        level.is_free(at) && neighbours.filter(|&next| board.get(next) != Cell::Rock).count() <= 2
    };
    let mut marks = vec![
        mark(percent(board.positions().filter(is_tight).count(), board.open_cells()), 15, 40),
        mark(Measure::of(level).shortfall, 0, [8, 16, 24][difficulty as usize]),
    ];
    marks.extend((difficulty > Difficulty::Easy).then(|| mark(crosses, 5, 2)));
    marks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn a_mark_rises_or_falls_between_its_ends() {
        assert_eq!([0, 10, 15, 30, 99].map(|value| mark(value, 10, 30)), [0, 0, 25, 100, 100]);
        assert_eq!([0, 10, 15, 30, 99].map(|value| mark(value, 30, 10)), [100, 100, 75, 0, 0]);
    }

    #[test]
    fn the_race_is_the_pipes_that_fill_beside_another() {
        let race_of = |text| {
            let laid = board(text);
            race(&Level::new("", laid.without_pipes()).verify(laid).unwrap())
        };
        assert_eq!(race_of("> ─ ─ W"), 0);
        assert_eq!(race_of("# # │ # # / > ─ ┼ ─ W / # # │ # #"), 60);
    }

    #[test]
    fn a_turn_puzzle_is_mechanical_unless_a_leak_has_to_be_found() {
        let appraised = |difficulty, seed| {
            let recipe = Recipe { kind: PuzzleKind::Turn, side: 7, difficulty, seed };
            Appraisal::of(&recipe.generate(), recipe)
        };
        let line = appraised(Difficulty::Easy, 0);
        let [plain, hidden] = [11, 33].map(|seed| appraised(Difficulty::Medium, seed));
        assert_eq!([&line, &plain, &hidden].map(|one| one.is_mechanical), [true, true, false]);
        assert_eq!((line.trace.stops(), plain.trace.needs), (0, vec![Deduction::LooseEnds]));
        assert!(hidden.score > 2 * plain.score);
    }
}
