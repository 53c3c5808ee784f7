//! Turns keys and the mouse into changes to the editor's board.

use crate::game::Refusal;
use crate::game::editor::Draft;
use crate::rules::{Cell, Pipe, Pos, Side};
use crate::tui::input::{Gesture, Pointer};
use crate::tui::widgets::board::BoardView;
use crate::tui::{Action, Input};

pub struct Brush {
    /// The last thing that was put down. Dragging paints more of it, or after a pipe draws a route.
    cell: Cell,
    /// The arrows draw a route, and so does dragging, even from an end.
    pub is_pen_down: bool,
    /// The button went down on the cursor's own cell, and has not dragged.
    is_clicking: bool,
}

impl Default for Brush {
    fn default() -> Brush {
        Brush { cell: Cell::Rock, is_pen_down: false, is_clicking: false }
    }
}

/// The brush at work on one input.
pub struct Painting<'a> {
    pub brush: &'a mut Brush,
    pub draft: &'a mut Draft,
    pub view: &'a mut BoardView,
}

impl Painting<'_> {
    pub fn handle(&mut self, input: &Input) -> Result<(), Refusal> {
        match *input {
            Input::Action(Action::Draw(side)) => return self.drag(side),
            Input::Action(Action::Move(side)) if self.brush.is_pen_down => return self.drag(side),
            Input::Pointer(Pointer { gesture: Gesture::Drag, .. }) => {}
            _ => self.draft.end_stroke(),
        }
        let (at, board) = (self.view.focus, self.draft.level().start());
        self.view.handle_cursor(input, board);
        let here = board.get(at);
        match *input {
            Input::Action(Action::Rock) if here == Cell::Rock => {
                self.paint(at, Cell::Empty)?;
                self.brush.cell = Cell::Rock;
            }
            Input::Action(Action::Rock) => self.paint(at, Cell::Rock)?,
            Input::Action(Action::Erase) => self.paint(at, Cell::Empty)?,
            Input::Action(Action::Lay(pipe)) => self.paint(at, Cell::Pipe(pipe))?,
            Input::Action(Action::Inlet) => self.paint(at, Cell::Inlet(Side::East))?,
            Input::Action(Action::Outlet) => self.paint(at, Cell::Outlet(Side::West))?,
            Input::Action(Action::Cycle) => self.cycle()?,
            Input::Action(Action::Pen | Action::Back) => self.brush.is_pen_down ^= true,
            Input::Action(Action::Mark) => self.draft.toggle_fixed(at),
            Input::Action(Action::Restart) if self.draft.level().limits.is_turn() => {
                self.draft.scramble()
            }
            Input::Action(Action::Restart) => self.draft.clear(),
            Input::Action(Action::Undo) => self.draft.undo()?,
            Input::Action(Action::Redo) => self.draft.redo()?,
            Input::Pointer(pointer) => self.point(&pointer)?,
            _ => {}
        }
        Ok(())
    }

    fn paint(&mut self, at: Pos, cell: Cell) -> Result<(), Refusal> {
        self.brush.cell = cell;
        self.view.focus = at;
        self.draft.place(at, cell)
    }

    /// Turns an end. Anything else goes through the pipes, a rock and nothing.
    fn cycle(&mut self) -> Result<(), Refusal> {
        let at = self.view.focus;
        let here = self.draft.level().start().get(at);
        let ring: Vec<_> =
            Pipe::ALL.map(Cell::Pipe).into_iter().chain([Cell::Rock, Cell::Empty]).collect();
        let next =
            ring.iter().position(|&cell| cell == here).map(|index| ring[(index + 1) % ring.len()]);
        self.paint(at, next.unwrap_or(here))
    }

    /// Goes one cell through `side`: drawing a route, carrying an end, or painting both cells.
    fn drag(&mut self, side: Side) -> Result<(), Refusal> {
        let (from, board) = (self.view.focus, &self.draft.level().board);
        let (here, to) = (board.get(from), board.neighbour(from, side).ok_or(Refusal::Edge)?);
        let holds_pipe = self.brush.cell.pipe().is_some() && !here.is_end();
        match here {
            _ if self.brush.is_pen_down || holds_pipe || self.draft.is_in_stroke() => {
                self.draft.draw(from, side).map(|to| self.view.focus = to)
            }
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
            Gesture::Release if std::mem::take(&mut self.brush.is_clicking) => self.cycle()?,
            Gesture::Release => {}
            Gesture::Drag => {
                while let Some(side) = self.view.focus.toward(at) {
                    self.brush.is_clicking = false;
                    self.drag(side)?;
                }
            }
        }
        Ok(())
    }
}
