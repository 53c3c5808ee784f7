//! Turns keys and the mouse into moves.

use crate::game::Refusal;
use crate::game::play::{Stroke, Work, pull};
use crate::rules::{Pos, Side};
use crate::tui::input::{Gesture, Pointer};
use crate::tui::widgets::board::BoardView;
use crate::tui::{Action, Input};

/// What the arrows do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Cursor,
    Pen,
    /// For one arrow, or one drag.
    Pull,
}

/// A move that is worth a word.
#[derive(Clone, Copy)]
pub enum Done {
    Branched,
    Marked {
        is_dry: bool,
    },
    /// Whether the side is noted as a join, if it is noted at all.
    Noted(Option<bool>),
    Pulled {
        is_longer: bool,
    },
    Restarted,
    /// The number of the one that is now on the board.
    Checkpoint(usize),
}

type Outcome = Result<Option<Done>, Refusal>;

/// The mouse button is down on the board.
struct MouseDrag {
    /// A click on the cell that the cursor was on already cycles its pipe, unless it drags. In a
    /// turn puzzle, any click does.
    will_cycle: bool,
}

/// The marking key was the last, so drawing from its cell notes a side.
#[derive(Clone, Copy)]
struct Noting {
    at: Pos,
    /// Whether the key's own mark is still there to be taken back.
    has_marked: bool,
}

#[derive(Default)]
pub struct Tools {
    noting: Option<Noting>,
    /// The way of a pull that was the last move. The same arrow again pulls on, if there is room.
    pulled: Option<Side>,
    mode: Mode,
    stroke: Stroke,
    drag: Option<MouseDrag>,
}

impl Tools {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whatever changes the board from outside must call this, since a stroke remembers the board.
    pub fn end_stroke(&mut self) {
        (self.noting, self.pulled) = (None, None);
        self.stroke =
            if self.mode == Mode::Pen { Stroke::as_one_move() } else { Stroke::default() };
    }

    pub fn take_up(&mut self, mode: Mode) {
        self.mode = mode;
        self.end_stroke();
    }

    pub fn handle(&mut self, input: &Input, work: &mut Work, view: &mut BoardView) -> Outcome {
        let at = view.focus;
        if let Some(outcome) = self.note(input, work, view) {
            return outcome;
        }
        if let Some(side) = self.pulled.take()
            && input.action() == Some(Action::Move(side))
            && let Ok(done) = self.pull(side, work, view)
        {
            return Ok(done);
        }
        match (input, self.mode) {
            (&Input::Action(Action::Move(side) | Action::Draw(side)), Mode::Pull) => {
                self.pull(side, work, view)
            }
            (&Input::Action(Action::Move(side)), Mode::Pen)
            | (&Input::Action(Action::Draw(side)), _) => self.draw(side, work, view),
            (Input::Action(Action::Zoom | Action::Labels), _) => {
                view.handle(input);
                Ok(None)
            }
            _ => {
                view.handle_cursor(input, work.board());
                match *input {
                    Input::Pointer(pointer) => self.point(&pointer, work, view),
                    Input::Action(action) => self.act(action, at, work, view),
                    _ => Ok(None),
                }
            }
        }
    }

    /// What comes of `input`, if it follows the marking key and leads to a side.
    fn note(&mut self, input: &Input, work: &mut Work, view: &mut BoardView) -> Option<Outcome> {
        let noting = self.noting.take()?;
        let side = match input {
            &Input::Action(Action::Draw(side)) => {
                self.noting = Some(Noting { has_marked: false, ..noting });
                side
            }
            Input::Pointer(pointer) => {
                match (pointer.gesture, view.cell_at(pointer, work.board())?) {
                    (Gesture::Press | Gesture::Drag, to) if to == noting.at => {
                        self.noting = Some(noting);
                        return Some(Ok(None));
                    }
                    (Gesture::Drag, to) => noting.at.toward(to)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(work.cycle_note((noting.at, side), noting.has_marked).map(Done::Noted).map(Some))
    }

    fn draw(&mut self, side: Side, work: &mut Work, view: &mut BoardView) -> Outcome {
        view.focus = self.stroke.draw(work, view.focus, side)?;
        let done = self.stroke.has_just_branched(work).then_some(Done::Branched);
        if view.focus == work.board().outlet() {
            self.drag = None;
            self.take_up(Mode::Cursor);
        }
        Ok(done)
    }

    fn act(&mut self, action: Action, at: Pos, work: &mut Work, view: &mut BoardView) -> Outcome {
        let toggled = |mode| if self.mode == mode { Mode::Cursor } else { mode };
        // A pen that is down goes back with its own stroke, and otherwise stays where it is.
        let pen = (self.mode == Mode::Pen).then(|| self.stroke.start().unwrap_or(at));
        self.drag = None;
        self.take_up(match action {
            Action::Pen => toggled(Mode::Pen),
            Action::Pull => toggled(Mode::Pull),
            Action::Back | Action::Restart => Mode::Cursor,
            _ => self.mode,
        });
        match action {
            Action::Cycle => work.cycle(at)?,
            Action::Lay(pipe) => work.lay(at, Some(pipe))?,
            Action::Erase if work.is_marked(at) && work.board().get(at).pipe().is_none() => {
                work.toggle_mark(at)?
            }
            Action::Erase => work.erase(at)?,
            Action::Mark => {
                let outcome = work.toggle_mark(at);
                self.noting = Some(Noting { at, has_marked: outcome.is_ok() });
                return outcome.map(|()| {
                    work.is_marked(at)
                        .then_some(Done::Marked { is_dry: work.board().get(at).pipe().is_none() })
                });
            }
            Action::Undo => view.focus = pen.or(work.undo()?).unwrap_or(at),
            Action::Redo => view.focus = pen.or(work.redo()?).unwrap_or(at),
            Action::Checkpoint => return Ok(Some(Done::Checkpoint(work.checkpoint()))),
            Action::Restart => {
                view.go_to_mouth(work.board());
                work.restart();
                return Ok(Some(Done::Restarted));
            }
            _ => {}
        }
        Ok(None)
    }

    fn point(&mut self, pointer: &Pointer, work: &mut Work, view: &mut BoardView) -> Outcome {
        let Some(at) = view.cell_at(pointer, work.board()) else { return Ok(None) };
        match pointer.gesture {
            Gesture::Press => {
                self.stroke = Stroke::as_one_move();
                let is_chosen = at == view.focus
                    || work.level().limits.is_turn() && work.level().can_change(at);
                self.drag = Some(MouseDrag { will_cycle: is_chosen && self.mode != Mode::Pull });
                view.focus = at;
            }
            Gesture::RightPress => {
                view.focus = at;
                return self.act(Action::Erase, at, work, view);
            }
            Gesture::Drag => return self.drag(at, work, view),
            Gesture::Release => {
                self.end_stroke();
                if self.drag.take().is_some_and(|drag| drag.will_cycle) {
                    work.cycle(view.focus)?;
                }
            }
        }
        Ok(None)
    }

    /// A quick pointer skips cells, so the pipe is drawn through those between.
    fn drag(&mut self, goal: Pos, work: &mut Work, view: &mut BoardView) -> Outcome {
        let mut done = None;
        while let Some((drag, side)) = self.drag.as_mut().zip(view.focus.toward(goal)) {
            drag.will_cycle = false;
            if self.mode == Mode::Pull {
                self.drag = None;
                return self.pull(side, work, view);
            }
            done = self.draw(side, work, view)?.or(done);
        }
        Ok(done)
    }

    fn pull(&mut self, side: Side, work: &mut Work, view: &mut BoardView) -> Outcome {
        self.take_up(Mode::Cursor);
        let pulled = pull(work, view.focus, side)?;
        (view.focus, self.pulled) = (pulled.to, Some(side));
        Ok(Some(Done::Pulled { is_longer: pulled.is_longer }))
    }
}
