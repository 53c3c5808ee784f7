//! Turns keys and the mouse into moves.

use crate::game::{Puzzle, Refusal, Stroke};
use crate::rules::Pos;
use crate::tui::action::Action;
use crate::tui::screen::{Gesture, Input, Pointer};
use crate::tui::widgets::board::BoardView;

/// The mouse button is down on the board.
struct MouseDrag {
    /// A click on the cell that the cursor was on already cycles its pipe, unless it drags.
    will_cycle: bool,
}

#[derive(Default)]
pub struct Tools {
    stroke: Stroke,
    drag: Option<MouseDrag>,
}

impl Tools {
    pub fn handle(
        &mut self,
        input: &Input,
        puzzle: &mut Puzzle,
        view: &mut BoardView,
    ) -> Result<(), Refusal> {
        let at = view.focus;
        view.handle_cursor(input, puzzle.board());
        let action = match *input {
            Input::Action(Action::Draw(side)) => {
                return self.stroke.draw(puzzle, at, side).map(|to| view.focus = to);
            }
            Input::Pointer(pointer) => return self.point(&pointer, puzzle, view),
            Input::Action(action) => action,
            _ => return Ok(()),
        };
        (self.stroke, self.drag) = (Stroke::default(), None);
        match action {
            Action::Cycle => puzzle.cycle(at, true)?,
            Action::CycleBack => puzzle.cycle(at, false)?,
            Action::Lay(pipe) => puzzle.lay(at, Some(pipe))?,
            Action::Erase => puzzle.lay(at, None)?,
            Action::Clear => {
                puzzle.clear();
                view.go_to_mouth(puzzle.board());
            }
            Action::Restart => {
                puzzle.restart();
                view.go_to_mouth(puzzle.board());
            }
            Action::Undo => view.focus = puzzle.undo()?.unwrap_or(at),
            Action::Redo => view.focus = puzzle.redo()?.unwrap_or(at),
            _ => {}
        }
        Ok(())
    }

    fn point(
        &mut self,
        pointer: &Pointer,
        puzzle: &mut Puzzle,
        view: &mut BoardView,
    ) -> Result<(), Refusal> {
        let Some(at) = view.cell_at(pointer, puzzle.board()) else { return Ok(()) };
        match pointer.gesture {
            Gesture::Press => {
                self.stroke = Stroke::as_one_move();
                self.drag = Some(MouseDrag { will_cycle: at == view.focus });
                view.focus = at;
            }
            Gesture::RightPress => {
                (self.stroke, view.focus) = (Stroke::default(), at);
                puzzle.lay(at, None)?;
            }
            Gesture::Drag => self.drag(at, puzzle, view)?,
            Gesture::Release => match self.drag.take() {
                Some(MouseDrag { will_cycle: true }) => puzzle.cycle(view.focus, true)?,
                Some(_) => self.stroke = Stroke::default(),
                None => {}
            },
        }
        Ok(())
    }

    /// A quick pointer skips cells, so the pipe is drawn through those between.
    fn drag(
        &mut self,
        goal: Pos,
        puzzle: &mut Puzzle,
        view: &mut BoardView,
    ) -> Result<(), Refusal> {
        while let Some((drag, side)) = self.drag.as_mut().zip(view.focus.toward(goal)) {
            drag.will_cycle = false;
            view.focus = self.stroke.draw(puzzle, view.focus, side)?;
        }
        Ok(())
    }
}
