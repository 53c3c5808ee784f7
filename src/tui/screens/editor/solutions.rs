//! Stepping through a level's par solutions, with a pipe to fix that would rule others out.

use ratatui::Frame;
use ratatui::style::Stylize;

use crate::game::editor::{Clue, Survey};
use crate::rules::{Board, Level, Race};
use crate::tui::widgets::Heading;
use crate::tui::widgets::board::{BoardView, Scene, Water};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen};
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
    pub fn new(level: &Level, survey: Survey, context: &Context) -> Solutions {
        let (name, fixed) = (level.name.clone(), level.board.clone());
        Solutions {
            name,
            view: BoardView::at_mouth(&fixed).sharing(&context.labels),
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
    type Answer = Clue;

    fn heading(&self) -> Heading {
        Heading::new("Par solutions", &self.name)
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let steps = [Binding::new(Action::RIGHT, "next"), Binding::new(Action::LEFT, "previous")];
        let fix = self.clue.map(|_| Binding::new(Action::Confirm, "fix the pipe"));
        steps.into_iter().chain(fix).chain(self.view.bindings()).collect()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav<Self> {
        let count = self.survey.census.solutions.len();
        match input {
            Input::Action(Action::RIGHT) => self.place = (self.place + 1) % count,
            Input::Action(Action::LEFT) => self.place = (self.place + count - 1) % count,
            Input::Action(Action::Confirm) => {
                return self.clue.map_or(Nav::STAY, Nav::answer);
            }
            _ => self.view.handle(&input),
        }
        Nav::STAY
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let (theme, census) = (&context.theme, &self.survey.census);
        let shown = &census.solutions[self.place];
        // The author's own is lit wherever any other departs from it.
        let compared =
            if self.place == 0 { &census.solutions[1..] } else { std::slice::from_ref(shown) };
        let lit = compared.iter().flat_map(|other| self.survey.differences(other)).collect();
        let (race, cursor) = (Race::of(shown.board()), self.clue.map(|clue| clue.at));
        self.view.focus = cursor.unwrap_or(self.view.focus);
        let scene = Scene {
            water: Water::Preview,
            race: Some(&race),
            lit: Some(&lit),
            cursor,
            ..Scene::new(shown.board(), &self.fixed)
        };
        let mut panel = self.view.draw(frame, page, theme, &scene);
        let more = if census.is_complete { "" } else { " or more" };
        panel.line(
            format!("Solution {} of {}{more}", self.place + 1, census.solutions.len()).bold(),
        );
        if !panel.is_compact && !lit.is_empty() {
            let words = if self.place == 0 {
                "Others differ from this one at the tinted cells."
            } else {
                "It differs from the first at the tinted cells."
            };
            panel.text(words, theme.dim);
        }
        panel.gap();
        panel.text(&self.advice(context), theme.text);
        page.show(frame, panel);
    }
}
