//! Turns keys and the mouse into changes to the editor's board.

use crate::game::{Draft, Refusal};
use crate::rules::{Cell, Pipe, Pos, Side};
use crate::tui::input::{Gesture, Pointer};
use crate::tui::widgets::board::BoardView;
use crate::tui::{Action, Input};

pub struct Brush {
    /// What drawing and dragging paint: the last thing that was put down.
    cell: Cell,
    /// The button went down on the cursor's own cell, and has not dragged.
    is_clicking: bool,
}

impl Default for Brush {
    fn default() -> Brush {
        Brush { cell: Cell::Rock, is_clicking: false }
    }
}

impl Brush {
    pub fn handle(
        &mut self,
        input: &Input,
        draft: &mut Draft,
        view: &mut BoardView,
    ) -> Result<(), Refusal> {
        Painting { brush: self, draft, view }.handle(input)
    }
}

/// The brush at work on one input.
struct Painting<'a> {
    brush: &'a mut Brush,
    draft: &'a mut Draft,
    view: &'a mut BoardView,
}

impl Painting<'_> {
    fn handle(&mut self, input: &Input) -> Result<(), Refusal> {
        let (at, board) = (self.view.focus, self.draft.level().start());
        self.view.handle_cursor(input, board);
        let here = board.get(at);
        match *input {
            Input::Action(Action::Rock) if here == Cell::Rock => {
                self.paint(at, Cell::Empty).map(|()| self.brush.cell = Cell::Rock)
            }
            Input::Action(Action::Rock) => self.paint(at, Cell::Rock),
            Input::Action(Action::Erase) => self.paint(at, Cell::Empty),
            Input::Action(Action::Lay(pipe)) => self.paint(at, Cell::Pipe(pipe)),
            Input::Action(Action::Inlet) => self.paint(at, Cell::Inlet(Side::East)),
            Input::Action(Action::Outlet) => self.paint(at, Cell::Outlet(Side::West)),
            Input::Action(Action::Cycle) => self.cycle(true),
            Input::Action(Action::CycleBack) => self.cycle(false),
            Input::Action(Action::Draw(side)) => {
                board.neighbour(at, side).ok_or(Refusal::Edge).and_then(|to| self.drag(to))
            }
            Input::Action(Action::Clear) => {
                self.draft.clear();
                Ok(())
            }
            Input::Action(Action::Mark) => {
                self.draft.toggle_fixed(at);
                Ok(())
            }
            Input::Action(Action::Restart) => {
                self.draft.scramble();
                Ok(())
            }
            Input::Action(Action::Undo) => {
                self.draft.undo().then_some(()).ok_or(Refusal::NothingToUndo)
            }
            Input::Action(Action::Redo) => {
                self.draft.redo().then_some(()).ok_or(Refusal::NothingToRedo)
            }
            Input::Pointer(pointer) => self.point(&pointer),
            _ => Ok(()),
        }
    }

    fn paint(&mut self, at: Pos, cell: Cell) -> Result<(), Refusal> {
        self.brush.cell = cell;
        self.view.focus = at;
        self.draft.place(at, cell)
    }

    /// Turns an end. Anything else goes through the pipes, a rock and nothing.
    fn cycle(&mut self, forwards: bool) -> Result<(), Refusal> {
        let at = self.view.focus;
        let here = self.draft.level().start().get(at);
        let ring: Vec<_> =
            Pipe::ALL.map(Cell::Pipe).into_iter().chain([Cell::Rock, Cell::Empty]).collect();
        let next = ring
            .iter()
            .position(|&cell| cell == here)
            .map(|index| ring[(index + if forwards { 1 } else { ring.len() - 1 }) % ring.len()]);
        self.paint(at, next.unwrap_or(here))
    }

    /// Carries an end that is under the cursor to `to`, and otherwise paints both cells.
    fn drag(&mut self, to: Pos) -> Result<(), Refusal> {
        let from = self.view.focus;
        match self.draft.level().board.get(from) {
            end if end.is_end() => self.draft.place(to, end).map(|()| self.view.focus = to),
            _ => {
                let brush = if self.brush.cell.is_end() { Cell::Rock } else { self.brush.cell };
                self.paint(from, brush)?;
                self.draft.place(to, brush).map(|()| self.view.focus = to)
            }
        }
    }

    fn point(&mut self, pointer: &Pointer) -> Result<(), Refusal> {
        let Some(at) = self.view.cell_at(pointer, &self.draft.level().board) else { return Ok(()) };
        match pointer.gesture {
            Gesture::Press => {
                (self.brush.is_clicking, self.view.focus) = (at == self.view.focus, at)
            }
            Gesture::RightPress => self.draft.place(at, Cell::Empty)?,
            Gesture::Release if std::mem::take(&mut self.brush.is_clicking) => self.cycle(true)?,
            Gesture::Release => {}
            Gesture::Drag => {
                let step = |painting: &Painting| {
                    painting
                        .draft
                        .level()
                        .board
                        .neighbour(painting.view.focus, painting.view.focus.toward(at)?)
                };
                while let Some(to) = step(self) {
                    self.brush.is_clicking = false;
                    self.drag(to)?;
                }
            }
        }
        Ok(())
    }
}
