//! Stepping through a level's par solutions, with a pipe to fix that would rule others out.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use crate::game::{Clue, Survey};
use crate::rules::{Board, Timing};
use crate::tui::action::Action;
use crate::tui::areas::take_rows;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{BoardView, Panel, Scene, Water};
use crate::words::counted;

pub struct Solutions {
    name: String,
    fixed: Board,
    survey: Survey,
    clue: Option<Clue>,
    place: usize,
    view: BoardView,
}

impl Solutions {
    pub fn new(name: String, fixed: Board, survey: Survey) -> Solutions {
        Solutions {
            name,
            view: BoardView::at_mouth(&fixed),
            fixed,
            clue: survey.best_clue(),
            survey,
            place: 0,
        }
    }

    fn advice(&self, context: &Context) -> String {
        let Some(Clue { at, pipe, others_left }) = self.clue else {
            let is_alone = self.survey.census.solutions.len() == 1;
            return if is_alone {
                "No other solution was found."
            } else {
                "No one fixed pipe rules out another solution."
            }
            .to_owned();
        };
        let left = match others_left {
            0 if self.survey.census.is_complete => "only the first solution".to_owned(),
            others => format!("the first and {} of those listed", counted(others, "other")),
        };
        format!(
            "Fixing {} at {at} leaves {left}. Press {} to fix it.",
            pipe.glyph(),
            context.keymap.label(Action::Confirm)
        )
    }
}

impl Screen for Solutions {
    fn heading(&self) -> [String; 2] {
        ["Par solutions".to_owned(), self.name.clone()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let steps = [Binding::new(Action::RIGHT, "next"), Binding::new(Action::LEFT, "previous")];
        let fix = self.clue.map(|_| Binding::new(Action::Confirm, "fix the pipe"));
        steps.into_iter().chain(fix).chain(self.view.bindings()).collect()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav {
        let count = self.survey.census.solutions.len();
        match input {
            Input::Action(Action::RIGHT) => self.place = (self.place + 1) % count,
            Input::Action(Action::LEFT) => self.place = (self.place + count - 1) % count,
            Input::Action(Action::Confirm) => {
                return self.clue.map_or(Nav::Stay, |clue| Nav::Return(Reply::FixPipe(clue)));
            }
            _ => self.view.handle(&input),
        }
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, context: &Context) {
        let (theme, census) = (canvas.theme, &self.survey.census);
        let shown = &census.solutions[self.place];
        // The author's own is lit wherever any other departs from it.
        let compared =
            if self.place == 0 { &census.solutions[1..] } else { std::slice::from_ref(shown) };
        let lit = compared.iter().flat_map(|other| self.survey.differences(other)).collect();
        let (timing, cursor) = (Timing::of(shown.board()), self.clue.map(|clue| clue.at));
        self.view.focus = cursor.unwrap_or(self.view.focus);
        let scene = Scene {
            water: Water::Preview(&timing),
            lit: Some(&lit),
            cursor,
            ..Scene::new(shown.board(), &self.fixed)
        };
        let Panel { mut area, compact } = self.view.draw(canvas, &scene);
        let more = if census.is_complete { "" } else { " or more" };
        canvas.line(
            &mut area,
            format!("Solution {} of {}{more}", self.place + 1, census.solutions.len()).bold(),
        );
        if !compact && !lit.is_empty() {
            let words = if self.place == 0 {
                "Others differ from this one at the lit cells."
            } else {
                "It differs from the first at the lit cells."
            };
            canvas.text(&mut area, words, theme.dim);
        }
        take_rows(&mut area, u16::from(!compact));
        canvas.text(&mut area, &self.advice(context), theme.text);
    }
}
