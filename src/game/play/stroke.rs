//! Drawing: the player gives a path, and the pipes along it are chosen for them.

use super::Work;
use crate::game::Refusal;
use crate::rules::{Board, Cell, Flow, Pipe, PipeKind, Pos, Side};

/// A path being drawn. Any other move ends it.
#[derive(Clone, Debug, Default)]
pub struct Stroke {
    steps: Vec<Step>,
    /// The first cell and its way out, if nothing led into it. The path may come round to do so.
    open_start: Option<(Pos, Side)>,

    /// Whether its steps are one move to undo.
    is_one_move: bool,
    /// The puzzle's revision after its last step that changed anything.
    revision: Option<u64>,
}

#[derive(Clone, Debug)]
struct Step {
    from: Pos,
    to: Pos,
    /// The side of `to` that the path came in by.
    entry: Side,
    /// What lay on `to` before the path reached it, unless that was a leftover.
    covered: Option<Pipe>,
    take_back: Vec<(Pos, Option<Pipe>)>,
}

impl Stroke {
    /// A stroke that one undo takes back whole.
    pub fn as_one_move() -> Stroke {
        Stroke { is_one_move: true, ..Stroke::default() }
    }

    /// The cell that it was begun on, once it has left that.
    pub fn start(&self) -> Option<Pos> {
        self.steps.first().map(|step| step.from)
    }

    /// Whether its only step so far made a cross in a line, to branch out of it.
    pub fn has_just_branched(&self, work: &Work) -> bool {
        let [Step { take_back, to, .. }] = &self.steps[..] else { return false };
        let is_new_cross = |&(at, old): &(Pos, Option<Pipe>)| {
            at != *to
                && old.is_some_and(|old| old != Pipe::Cross)
                && work.board().get(at).pipe() == Some(Pipe::Cross)
        };
        take_back.iter().any(is_new_cross)
    }

    /// Draws from `from` into the next cell through `exit`, and returns that cell.
    pub fn draw(&mut self, work: &mut Work, from: Pos, exit: Side) -> Result<Pos, Refusal> {
        if self.steps.last().is_some_and(|step| step.to != from) {
            self.steps.clear();
        }
        let to = work.board().neighbour(from, exit).ok_or(Refusal::Edge)?;
        let before = work.revision();
        match self.steps.last() {
            Some(step) if step.entry == exit => {
                work.play(&step.take_back)?;

                self.steps.pop();
            }
            None if is_loose_end(work, from, exit) && work.level().limits.is_free() => {
                work.lay(from, None)?
            }
            _ => self.extend(work, from, exit, to)?,
        }
        if self.is_one_move
            && work.revision() != before
            && self.revision.replace(work.revision()) == Some(before)
        {
            work.merge_last_moves();
        }
        Ok(to)
    }

    fn extend(&mut self, work: &mut Work, from: Pos, exit: Side, to: Pos) -> Result<(), Refusal> {
        let (board, entry) = (work.board(), exit.opposite());
        for (at, side) in [(from, exit), (to, entry)] {
            match work.check_drawable(at) {
                Err(_) if board.get(at).opens(side) => {}
                Err(Refusal::Fixed | Refusal::Inlet | Refusal::Outlet) => {
                    return Err(Refusal::Closed);
                }
                other => other?,
            }
        }
        if self.steps.is_empty() {
            let is_alone = joined_sides(board, from, Cell::OPENINGS).all(|side| side == exit);
            self.open_start = (is_alone && board.get(from) == Cell::Empty).then_some((from, exit));
        }
        let behind = work.check_drawable(from).ok().and_then(|()| match self.steps.last() {
            Some(step) => pipe_through(board, from, step.covered, step.entry, exit),
            None => first_pipe(work, from, exit),
        });
        let covered = board.get(to).pipe().filter(|_| !self.is_leftover(work, (from, behind), to));
        let ahead = work.check_drawable(to).ok().and_then(|()| match self.open_start {
            Some((start, first_exit)) if start == to && first_exit != entry => {
                Pipe::with_openings(entry.bit() | first_exit.bit())
            }
            _ => pipe_at_head(board, to, covered, entry),
        });
        let (behind, ahead) = if work.level().limits.is_turn() {
            let came_in = self
                .steps
                .last()
                .map_or_else(|| likeliest_entry(work, from, exit), |step| step.entry);
            let waiting = joined_sides(board, to, Cell::OPENINGS).map(Side::bit).sum();
            let behind = behind
                .map(|_| turned(board, from, exit, came_in.bit()).ok_or(Refusal::OnlyTurns))
                .transpose()?;
            let is_cut = behind.is_some_and(|pipe| pipe.openings() & came_in.bit() == 0);
            if is_cut && !self.steps.is_empty() || board.get(to) == Cell::Empty {
                return Err(Refusal::OnlyTurns);
            }
            (behind, ahead.and_then(|_| turned(board, to, entry, waiting)))
        } else {
            (behind, ahead)
        };
        let take_back = lay(work, behind.map(|pipe| (from, pipe)), ahead.map(|pipe| (to, pipe)))?;
        self.steps.push(Step { from, to, entry, covered, take_back });
        Ok(())
    }

    /// Whether the pipe at `to` is to be drawn over, not across: it is dry, and no part of the line
    /// that is being drawn. A cross is never laid by accident, so it is no leftover.
    fn is_leftover(&self, work: &Work, (from, behind): (Pos, Option<Pipe>), to: Pos) -> bool {
        let is_cross = work.board().get(to).pipe() == Some(Pipe::Cross);
        if is_cross || self.steps.iter().any(|step| step.from == to) {
            return false;
        }
        // The pipe under the pen was a guess, which may have let the water into a leftover.
        let mut board = work.board().clone();
        if let Some(pipe) = behind {
            board.set(from, Cell::Pipe(pipe));
        }
        let [water, back] = [board.inlet(), board.outlet()].map(|end| Flow::unstopped(&board, end));
        let leads_out = |at| back.wetted_on(at).is_some();
        let is_drawn_from_outlet = self.start().is_some_and(leads_out) && leads_out(to);
        water.wetted_on(to).is_none() && !is_drawn_from_outlet
    }
}

/// Lays a step, and returns the move that takes it back. The pipe `ahead` is a guess, so the stock
/// need not stretch to it. A cross does for a straight that is out of stock.
fn lay(
    work: &mut Work,
    behind: Option<(Pos, Pipe)>,
    ahead: Option<(Pos, Pipe)>,
) -> Result<Vec<(Pos, Option<Pipe>)>, Refusal> {
    let laid = |(at, pipe)| (at, Some(pipe));
    let both = Vec::from_iter(behind.into_iter().chain(ahead).map(laid));
    let take_back = both.iter().map(|&(at, _)| (at, work.board().get(at).pipe())).collect();
    match (work.play(&both).or_else(|_| work.play(behind.map(laid).as_slice())), behind) {
        (Err(why @ Refusal::OutOfStock(PipeKind::Straight)), Some((at, _))) => {
            work.lay(at, Some(Pipe::Cross)).or(Err(why))?
        }
        (outcome, _) => outcome?,
    }
    Ok(take_back)
}

/// The pipe at `at`, turned to open on `side`, and on as many of the `wanted` sides as it can.
fn turned(board: &Board, at: Pos, side: Side, wanted: u8) -> Option<Pipe> {
    let turns = std::iter::successors(board.get(at).pipe(), |pipe| Some(pipe.clockwise())).take(4);
    turns
        .filter(|pipe| pipe.openings() & side.bit() != 0)
        .min_by_key(|pipe| (pipe.openings() & wanted).count_zeros())
}

/// Whether a stroke that starts at `at` through `exit` leaves the side of an unbroken line.
fn is_branching(work: &Work, at: Pos, exit: Side) -> bool {
    let (board, cell) = (work.board(), work.board().get(at));
    let has_crosses = work.left(PipeKind::Cross) != Some(0);
    has_crosses && !cell.opens(exit) && joined_sides(board, at, cell.openings()).count() == 2
}

/// The pipe that a stroke leaves on its first cell.
fn first_pipe(work: &Work, at: Pos, exit: Side) -> Option<Pipe> {
    let (board, race, entry) = (work.board(), work.race(), likeliest_entry(work, at, exit));
    let is_fed = board.neighbour_facing(at, entry).is_some_and(|next| race.tick(next).is_some());
    if is_fed && race.tick(at).is_none() {
        // The water stops short at a leftover, and the stroke takes it on.
        return pipe_through(board, at, None, entry, exit);
    }
    if is_branching(work, at, exit) {
        return Some(Pipe::Cross);
    }
    pipe_through(board, at, board.get(at).pipe(), entry, exit)
}

/// Whether the water comes to `at` through `side` and gets no further, so that drawing that way
/// is backing up.
fn is_loose_end(work: &Work, at: Pos, side: Side) -> bool {
    let (board, race) = (work.board(), work.race());
    let fed = board.neighbour_facing(at, side).is_some_and(|next| race.tick(next).is_some());
    let leads_on = joined_sides(board, at, board.get(at).openings()).any(|other| other != side);
    work.check_drawable(at).is_ok() && fed && !leads_on
}

fn joined_sides(board: &Board, at: Pos, openings: u8) -> impl Iterator<Item = Side> {
    Side::in_mask(openings).filter(move |&side| board.neighbour_facing(at, side).is_some())
}

/// Where a new stroke is taken to come from: the water if it can, or else another pipe.
fn likeliest_entry(work: &Work, at: Pos, exit: Side) -> Side {
    let board = work.board();
    let rank = |&side: &Side| {
        let facing = board.neighbour_facing(at, side);
        let wetted = facing.and_then(|next| work.race().tick(next)).unwrap_or(usize::MAX);
        (wetted, facing.is_none(), !board.get(at).opens(side), side != exit.opposite())
    };
    Side::in_mask(Cell::OPENINGS ^ exit.bit()).min_by_key(rank).unwrap_or(exit.opposite())
}

/// The pipe that joins `entry` to `exit`. It is a cross where that keeps what was `covered`.
fn pipe_through(
    board: &Board,
    at: Pos,
    covered: Option<Pipe>,
    entry: Side,
    exit: Side,
) -> Option<Pipe> {
    let path = entry.bit() | exit.bit();
    let crosses = covered.is_some_and(|old| match old.kind() {
        PipeKind::Cross => true,
        PipeKind::Straight => old.openings() & path == 0,
        // A stray elbow is in the way, and one that is part of a line is not.
        PipeKind::Elbow => {
            old.openings() & path == 0 && joined_sides(board, at, old.openings()).count() == 2
        }
    });
    if crosses { Some(Pipe::Cross) } else { Pipe::with_openings(path) }
}

/// The pipe under the cursor, whose way out is not known yet: it joins any opening that waits.
fn pipe_at_head(board: &Board, at: Pos, covered: Option<Pipe>, entry: Side) -> Option<Pipe> {
    let fitting = board.get(at).pipe().filter(|old| old.openings() & entry.bit() != 0);
    match covered.or(fitting) {
        Some(old) if old.kind() == PipeKind::Straight && old.openings() & entry.bit() == 0 => {
            Some(Pipe::Cross)
        }
        Some(old) => Some(old),
        None => {
            let waiting = joined_sides(board, at, Cell::OPENINGS ^ entry.bit());
            let exit =
                waiting.min_by_key(|&side| side != entry.opposite()).unwrap_or(entry.opposite());
            Pipe::with_openings(entry.bit() | exit.bit())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play::work::tests::work;
    use crate::rules::testing::board;

    /// Draws a new stroke along `hjkl` steps.
    fn draw(work: &mut Work, from: (usize, usize), path: &str) -> Result<Pos, Refusal> {
        let mut stroke = Stroke::default();
        path.chars().try_fold(Pos::new(from.0, from.1), |at, key| {
            stroke.draw(work, at, Side::ALL["ljhk".find(key).unwrap()])
        })
    }

    #[test]
    fn a_path_becomes_straights_and_elbows_and_joins_the_outlet() {
        let mut work = work("> . . . / . # . . / . . . W", &[]);
        draw(&mut work, (0, 1), "lljhj").unwrap();
        assert_eq!(work.board(), &board("> ─ ─ ┐ / . # ┌ ┘ / . . └ W"));
    }

    #[test]
    fn crossing_a_straight_makes_a_cross_and_backing_up_unmakes_it() {
        let open = ". . . W / > . . . / . . . .";
        let mut crossed = work(open, &[]);
        draw(&mut crossed, (1, 0), "lljhkk").unwrap();
        assert_eq!(crossed.board(), &board(". │ . W / > ┼ ┐ . / . └ ┘ ."));
        let mut backed = work(open, &[]);
        draw(&mut backed, (1, 0), "lljhkkjjl").unwrap();
        assert_eq!(backed.board(), &board(". . . W / > ─ ┐ . / . . │ ."));
    }

    #[test]
    fn a_dry_leftover_is_drawn_over_and_a_wet_line_or_a_cross_is_drawn_across() {
        for (before, from, path, after) in [
            ("> . │ . W", (0, 1), "lll", "> ─ ─ ─ W"),
            ("> . ┼ . W", (0, 1), "lll", "> ─ ┼ ─ W"),
            // The stroke begins on the leftover, in the middle of a dry line.
            (". │ . . / > │ . W / . │ . .", (1, 1), "ll", ". │ . . / > ─ ─ W / . │ . ."),
            // What is left of an old route, which still leads to OUT.
            (". . ┌ W / > . │ . / . . │ .", (1, 0), "lll", ". . ┌ W / > ─ ─ ─ / . . │ ."),
            // The pen passes an opening of the leftover on its way to it.
            ("> . ┐ . / . . │ . / . . . W", (0, 0), "ljll", "> ┐ ┐ . / . └ ─ ─ / . . . W"),
            (". . . W / > ─ ─ . / . . . .", (0, 1), "jj", ". │ . W / > ┼ ─ . / . │ . ."),
        ] {
            let mut work = work(&board(before).without_pipes().to_string(), &[]);
            work.adopt(&board(before));
            draw(&mut work, from, path).unwrap();
            assert_eq!(work.board(), &board(after), "{before}");
        }
    }

    #[test]
    fn a_dry_stroke_crosses_itself() {
        let mut work = work("> . . . W / . . . . . / . . . . .", &[]);
        draw(&mut work, (1, 1), "lljhkk").unwrap();
        assert_eq!(work.board(), &board("> . │ . W / . ─ ┼ ┐ . / . . └ ┘ ."));
    }

    #[test]
    fn a_ring_closes_on_its_first_cell() {
        let mut work = work("> . . . W / . . . . .", &[]);
        draw(&mut work, (1, 3), "hklj").unwrap();
        assert_eq!(work.board(), &board("> . ┌ ┐ W / . . └ ┘ ."));
    }

    #[test]
    fn a_new_stroke_backs_up_along_the_water_too() {
        let mut work = work("> . . . . W", &[]);
        draw(&mut work, (0, 1), "ll").unwrap();
        draw(&mut work, (0, 3), "hh").unwrap();
        assert_eq!(work.board(), &board("> ─ . . . W"));
    }

    #[test]
    fn a_stroke_from_the_middle_of_a_line_branches_and_turns_it_only_where_no_cross_is_allowed() {
        for (stock, expected) in [(1, "> ┼ ─ W / . │ . ."), (0, "> ┐ ─ W / . │ . .")] {
            let mut work = work("> . . W / . . . .", &[(PipeKind::Cross, stock)]);
            draw(&mut work, (0, 1), "l").unwrap();
            draw(&mut work, (0, 1), "j").unwrap();
            assert_eq!(work.board(), &board(expected));
        }
    }

    #[test]
    fn a_cell_that_must_be_a_cross_is_drawn_through_with_no_straight_in_stock() {
        let stock = [(PipeKind::Straight, 1), (PipeKind::Elbow, 18), (PipeKind::Cross, 2)];
        let mut work = work(">.#.. / ..... / ..... / ..... / ..#.W", &stock);
        draw(&mut work, (0, 1), "jhjljjhkllkkllkhjjljhj").unwrap();
        assert_eq!((work.flow().score(), work.flow().delivered()), (21, true));
    }

    #[test]
    fn a_stroke_keeps_out_of_marked_cells_and_is_one_move_if_asked() {
        let mut work = work("> . . . W", &[]);
        work.toggle_mark(Pos::new(0, 3)).unwrap();
        let mut stroke = Stroke::as_one_move();
        let ends = [0, 1, 2].map(|col| stroke.draw(&mut work, Pos::new(0, col), Side::East));
        assert_eq!(ends[2], Err(Refusal::MarkedDry));
        work.undo().unwrap();
        assert_eq!((work.board(), work.marks().len()), (&board("> . . . W"), 1));
    }

    #[test]
    fn elbows_can_be_drawn_with_no_straights_in_stock() {
        let mut work = work("> . . . / . . . . / . . . W", &[(PipeKind::Straight, 0)]);
        draw(&mut work, (0, 1), "jljl").unwrap();
        assert!(work.flow().delivered());
    }

    #[test]
    fn a_stroke_passes_through_a_fixed_pipe_only_by_its_openings() {
        let mut work = work("> . ┐ W / . # . .", &[]);
        assert_eq!(draw(&mut work, (0, 1), "j"), Err(Refusal::Rock));
        assert_eq!(draw(&mut work, (0, 1), "k"), Err(Refusal::Edge));
        assert_eq!(draw(&mut work, (0, 1), "ll"), Err(Refusal::Closed));
        assert_eq!(draw(&mut work, (0, 1), "lj"), Ok(Pos::new(1, 2)));
    }
}
