//! From the player's board to the reasoner's facts, and back.

use crate::game::Refusal;
use crate::game::play::{Move, Piece, Work};
use crate::reasoner::{self, Fact, Marks, Reasoner};
use crate::rules::{Board, Cell, Edge, EndTiming, Pipe, Pos, Shapes, Side};

/// What the player means by their notes, their dry marks and their pipes in `sure`: a pipe is
/// there to be wet, and to be joined wherever it could be.
pub fn premises(work: &Work, sure: &Board) -> Vec<Fact> {
    let (level, mut marks) = (work.level(), work.notes());
    let marked = work.marks().iter().map(|&index| sure.pos(index));
    marks.dry.extend(marked.filter(|&at| work.board().get(at) == Cell::Empty));
    let own: Vec<Pos> =
        sure.positions().filter(|&at| sure.get(at) != level.board.get(at)).collect();
    for &at in &own {
        let could_join = |&side: &Side| {
            let across = sure.neighbour(at, side).map(|next| sure.get(next));
            across.is_some_and(|cell| cell == Cell::Empty || cell.opens(side.opposite()))
        };
        marks.joins.extend(
            Side::in_mask(sure.get(at).openings()).filter(could_join).map(|side| (at, side)),
        );
    }
    let wet = own.into_iter().map(|at| Fact::Is(sure.index(at), !Shapes::DRY));
    wet.chain(marks.facts(sure)).collect()
}

/// The move that puts on the board all that `reasoner` knows. `pipe_for` chooses the pipe of a cell
/// whose joins are all known.
pub fn written(work: &Work, reasoner: &Reasoner, pipe_for: &dyn Fn(Pos) -> Option<Pipe>) -> Move {
    let (level, mut sure) = (work.level(), work.sure_board());
    let mut pieces: Vec<(Pos, Piece)> = Vec::new();
    for at in level.board.positions().filter(|&at| level.is_free(at)) {
        let (mut piece, is_settled) = (work.piece(at), !reasoner.settled_pipes(at).is_empty());
        if let Some(pipe) = is_settled.then(|| pipe_for(at)).flatten() {
            // Where every cell has a pipe, only a mark shows that one is settled.
            let is_new = sure.get(at) != Cell::Pipe(pipe);
            piece.marked = if is_new { level.limits.is_turn() } else { piece.marked };
            piece.pipe = Some(pipe);
            sure.set(at, Cell::Pipe(pipe));
        } else if reasoner.is_dry(at) && piece.pipe.is_none() {
            piece.marked |= level.limits.is_free();
            sure.set(at, Cell::Rock);
        }
        pieces.push((at, piece));
    }
    let shows = |(at, side): Edge, is_join| match sure.get(at) {
        Cell::Empty => false,
        // A fixed pipe may stay dry, so its opening is not yet a join.
        Cell::Pipe(_) if is_join => level.is_free(at),
        cell => is_join == cell.opens(side),
    };
    for (at, piece) in &mut pieces {
        for edge @ (at, side) in Side::ALL.map(|side| (*at, side)) {
            let known = reasoner.is_join(edge).filter(|_| work.keeper_of(edge) == Some(edge));
            let Some((is_join, next)) = known.zip(sure.neighbour(at, side)) else { continue };
            let is_shown = shows(edge, is_join) || shows((next, side.opposite()), is_join);
            if !is_shown || piece.notes.get(side).is_some() {
                piece.notes.set(side, Some(is_join));
            }
        }
    }
    pieces.retain(|&(at, piece)| piece != work.piece(at));
    Move::new(pieces.into_iter().map(|(at, piece)| (sure.index(at), piece)))
}

/// All that is plainly forced, if the player's pipes are right. It knows par, and no solution.
pub fn fill(work: &Work, par: usize, knows_ticks: bool) -> Result<Move, Refusal> {
    let (level, sure) = (work.level(), work.sure_board());
    if level.board.open_cells() > reasoner::MOST_CELLS {
        return Err(Refusal::NothingForced);
    }
    // An opening that is noted as a wall, or that leaks in time, need not be joined.
    let walls = Marks { joins: Vec::new(), ..work.notes() }.facts(&sure);
    let mut reasoner = Reasoner::new(level, par, &sure);
    reasoner.assume(walls);
    for fact in premises(work, &sure) {
        let is_spared = |edge: Edge| {
            let end = work.race().open_end(edge.0).filter(|_| !sure.is_joined(edge.0, edge.1));
            reasoner.is_join(edge).is_some()
                || end.is_some_and(|end| end.timing == Some(EndTiming::InTime))
        };
        if !fact.edge(&sure).is_some_and(is_spared) {
            reasoner.assume([fact]);
        }
    }
    reasoner.follow_plainly(knows_ticks);
    if reasoner.is_broken() {
        return Err(Refusal::AtOdds);
    }
    let change = written(work, &reasoner, &|at| plain_pipe(at, work, &reasoner));
    Some(change).filter(|change| !change.is_empty()).ok_or(Refusal::NothingForced)
}

/// The pipe for a settled cell, unless which it is could matter to the stock. A dead end keeps the
/// pipe that it has, or else leaks away from the other cells if it can.
fn plain_pipe(at: Pos, work: &Work, reasoner: &Reasoner) -> Option<Pipe> {
    let (level, pipes) = (work.level(), reasoner.settled_pipes(at));
    let facing_cells = |pipe: &Pipe| {
        let across =
            Side::in_mask(pipe.openings()).filter_map(|side| level.board.neighbour(at, side));
        across.filter(|&next| level.board.get(next) != Cell::Rock).count()
    };
    let is_other = |pipe: &Pipe| Some(*pipe) != work.board().get(at).pipe();
    let best = pipes
        .iter()
        .copied()
        .min_by_key(|pipe| (is_other(pipe), *pipe == Pipe::Cross, facing_cells(pipe)))?;
    let is_free_choice =
        level.stock[best.kind()].is_none() || pipes.iter().all(|pipe| pipe.kind() == best.kind());
    is_free_choice.then_some(best)
}
