//! Pulling a stretch of pipe sideways, which makes its line two longer, and pushing it back.
//!
//! Both switch every join round a rectangle: the stretch, and the cells beside it.

use super::Work;
use crate::game::Refusal;
use crate::rules::{Board, Cell, Pipe, PipeKind, Pos, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulled {
    /// Where the pipe that was taken hold of is now.
    pub to: Pos,
    pub is_longer: bool,
}

/// Moves the stretch at `at` one cell towards `side`. At the bottom of a U that is the whole
/// bottom, and anywhere else it is this pipe and one beside it.
pub fn pull(work: &mut Work, at: Pos, side: Side) -> Result<Pulled, Refusal> {
    // A line that is drawn to its end leaves the cursor there.
    let cell = work.board().get(at);
    let mut joined =
        Side::in_mask(cell.openings()).filter_map(|side| work.board().neighbour_facing(at, side));
    let at = joined.next().filter(|_| cell.is_end()).unwrap_or(at);
    work.check_drawable(at)?;
    let (board, along) = (work.board(), side.clockwise());
    let to = board.neighbour(at, side).ok_or(Refusal::Edge)?;
    let [behind, ahead] = [along.opposite(), along].map(|way| straight_on(board, at, way));
    let whole: Vec<Pos> = behind.iter().rev().chain([&at]).chain(&ahead).copied().collect();
    let turns =
        |way: Side| [whole[0], whole[whole.len() - 1]].iter().all(|&end| board.get(end).opens(way));
    let bottom =
        (whole.len() > 1 && (turns(side) || turns(side.opposite()))).then(|| whole.clone());
    let mut pairs =
        [ahead.first().map(|&next| vec![at, next]), behind.first().map(|&last| vec![last, at])];
    // Downstream first, so that the cursor's own tick stays as it is.
    let tick = |cells: &[Pos]| cells.first().and_then(|&at| work.race().tick(at));
    if tick(&behind) > work.race().tick(at) {
        pairs.reverse();
    }
    let mut refusal = Refusal::NotSideways;
    for stretch in bottom.into_iter().chain(pairs.into_iter().flatten()) {
        let moved = shifted(work, &stretch, side)
            .and_then(|(cells, is_longer)| work.play(&cells).map(|()| Pulled { to, is_longer }));
        match moved {
            Ok(pulled) => return Ok(pulled),
            Err(why) if matches!(refusal, Refusal::NotSideways | Refusal::NoRoomToPull) => {
                refusal = why
            }
            Err(_) => {}
        }
    }
    Err(refusal)
}

/// The pipes joined to `at` in a straight line, up to the first that is no straight.
fn straight_on(board: &Board, mut at: Pos, way: Side) -> Vec<Pos> {
    let mut cells = Vec::new();
    while let Some(next) = board.neighbour(at, way).filter(|_| board.is_joined(at, way))
        && let Some(pipe) = board.get(next).pipe()
    {
        cells.push(next);
        if pipe.kind() != PipeKind::Straight {
            break;
        }
        at = next;
    }
    cells
}

type Cells = Vec<(Pos, Option<Pipe>)>;

/// The changes that move `stretch`, which runs clockwise of `side`, and whether they add pipes.
fn shifted(work: &Work, stretch: &[Pos], side: Side) -> Result<(Cells, bool), Refusal> {
    let (board, along) = (work.board(), side.clockwise());
    let (mut cells, mut gain) = (Cells::new(), 0);
    for (place, &at) in stretch.iter().enumerate() {
        let beside = board.neighbour(at, side).ok_or(Refusal::Edge)?;
        let (is_first, is_last) = (place == 0, place + 1 == stretch.len());
        let lengthwise = if is_first { 0 } else { along.opposite().bit() }
            | if is_last { 0 } else { along.bit() };
        for (at, across) in [(at, side), (beside, side.opposite())] {
            work.check_drawable(at).map_err(|why| match why {
                Refusal::MarkedDry | Refusal::MarkedCertain => why,
                _ => Refusal::NoRoomToPull,
            })?;
            let (old, is_end) = (board.get(at), is_first || is_last);
            let openings = old.openings() ^ lengthwise ^ if is_end { across.bit() } else { 0 };
            let new = Pipe::with_openings(openings);
            // Beside the stretch there may be only its own legs.
            let is_in_the_way =
                at == beside && old != Cell::Empty && !(is_end && old.opens(across));
            if is_in_the_way || old.pipe() == Some(Pipe::Cross) || (new.is_none() && openings != 0)
            {
                return Err(Refusal::NoRoomToPull);
            }
            gain += i32::from(new.is_some()) - i32::from(old != Cell::Empty);
            cells.push((at, new));
        }
    }
    if gain.abs() == 2 { Ok((cells, gain > 0)) } else { Err(Refusal::NoRoomToPull) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::play::work::tests::work;
    use crate::rules::testing::{board, seeded};

    fn laid(text: &str, stock: &[(PipeKind, usize)]) -> Work {
        let mut work = work(&board(text).without_pipes().to_string(), stock);
        work.adopt(&board(text));
        work
    }

    #[test]
    fn a_line_is_pulled_out_further_and_pushed_back() {
        let boards = [
            "> ─ ─ ─ W / . . . . . / . . . . .",
            "> ─ ┐ ┌ W / . . └ ┘ . / . . . . .",
            "> ─ ┐ ┌ W / . . │ │ . / . . └ ┘ .",
        ];
        let (mut work, mut at) = (laid(boards[0], &[]), Pos::new(0, 2));
        for (side, next) in [(Side::South, 1), (Side::South, 2), (Side::North, 1), (Side::North, 0)]
        {
            let pulled = pull(&mut work, at, side).unwrap();
            assert_eq!(
                (work.board(), pulled.is_longer),
                (&board(boards[next]), side == Side::South)
            );
            at = pulled.to;
        }
        assert_eq!(pull(&mut work, at, Side::East), Err(Refusal::NotSideways));
    }

    #[test]
    fn the_bottom_of_a_wide_u_moves_whole() {
        let mut work = laid("> ┐ . ┌ W / . └ ─ ┘ .", &[]);
        pull(&mut work, Pos::new(1, 2), Side::North).unwrap();
        assert_eq!(work.board(), &board("> ─ ─ ─ W / . . . . ."));
    }

    #[test]
    fn a_pull_keeps_to_the_stock_and_to_free_cells() {
        let refusal = |text, stock: &[_]| pull(&mut laid(text, stock), Pos::new(0, 1), Side::South);
        assert_eq!(
            refusal("> ─ ─ W / . . . .", &[(PipeKind::Elbow, 3)]),
            Err(Refusal::OutOfStock(PipeKind::Elbow))
        );
        assert_eq!(refusal("> ─ ─ W / . . # .", &[]), Err(Refusal::NoRoomToPull));
        assert_eq!(refusal("> ─ ─ W / . ─ ─ .", &[]), Err(Refusal::NoRoomToPull));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_pull_moves_the_outlets_tick_by_two_in_one_move(
            pulls in prop::collection::vec((0..30usize, 0..4usize), 60),
        ) {
            let mut work = laid("...... / ...... / >────W / ..#... / ......", &[]);
            for (cell, side) in pulls {
                let (before, tick) = (work.board().clone(), work.flow().tick());
                let Ok(pulled) = pull(&mut work, before.pos(cell), Side::ALL[side]) else {
                    continue;
                };
                prop_assert!(work.flow().delivered());
                prop_assert_eq!(
                    work.flow().tick(),
                    if pulled.is_longer { tick + 2 } else { tick - 2 }
                );
                work.undo().unwrap();
                prop_assert_eq!(work.board(), &before);
                work.redo().unwrap();
            }
        }
    }
}
