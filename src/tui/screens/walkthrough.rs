//! Stepping through the argument that leads from a bare level to a solution.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::style::Stylize;

use super::Waiting;
use crate::formats::picture::Numbering;
use crate::game::Puzzle;
use crate::game::play::Walkthrough;
use crate::rules::{Pos, Race, Solution};
use crate::tui::job::within;
use crate::tui::widgets::board::{BoardView, Scene, Water};
use crate::tui::widgets::{Heading, gauges, slide};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen};
use crate::words::counted;

/// After this the argument chooses where it would have supposed.
const SUPPOSING_TIME: Duration = Duration::from_secs(8);

pub struct WalkthroughScreen {
    walk: Walkthrough,
    /// The player's pipes that the solution does not keep.
    changed: BTreeSet<Pos>,
    /// The slide on show. One past the last is the finished board.
    place: usize,
    view: BoardView,
}

impl WalkthroughScreen {
    pub fn open<S: Screen>(
        puzzle: Arc<Puzzle>,
        solution: Solution,
        changed: BTreeSet<Pos>,
        context: &Context,
    ) -> Nav<S> {
        let mut view = BoardView::at_mouth(solution.board()).sharing(&context.labels);
        if Race::of(solution.board()).splits() {
            view.usual_labels = Some(Numbering::Ticks);
        }
        let argue = move || Walkthrough::new(puzzle, solution, &within(SUPPOSING_TIME, &|| false));
        Nav::ask(Waiting::new("Reasoning it out…", context, argue), |_, walk, _| {
            Nav::open(WalkthroughScreen { walk, changed, place: 0, view })
        })
    }

    /// The pipes that a free level starts with are no part of the argument.
    fn ending(&self) -> String {
        let verdict = match self.walk.choices() {
            0 => "That is the only solution, and it took no guess.".to_owned(),
            choices => format!("That is a solution. It took {}.", counted(choices, "choice")),
        };
        let changed =
            if self.changed.is_empty() { "" } else { "\nLit cells differ from your board." };
        verdict + changed
    }
}

impl Screen for WalkthroughScreen {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("Reasoning", &self.walk.puzzle.level.name)
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let goes_on = self.place < self.walk.len();
        let own = [
            Binding::new(Action::RIGHT, "step").in_footer(goes_on),
            Binding::new(Action::LEFT, "step back"),
            Binding::new(Action::DOWN, "next idea").in_footer(goes_on),
            Binding::new(Action::UP, "idea before"),
            Binding::quiet(Action::Step, "step"),
            Binding::quiet(Action::Confirm, "step"),
            Binding::quiet(Action::Play, "step"),
            Binding::quiet(Action::First, "rewind"),
            Binding::new(Action::Last, "finish").in_footer(goes_on),
        ];
        own.into_iter().chain(self.view.bindings()).collect()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav<Self> {
        let (place, end) = (self.place, self.walk.len());
        self.place = match input {
            Input::Action(Action::RIGHT | Action::Step | Action::Confirm | Action::Play) => {
                end.min(place + 1)
            }
            Input::Action(Action::LEFT) => place.saturating_sub(1),
            Input::Action(Action::DOWN) => {
                (place + 1..end).find(|&next| self.walk.is_idea(next)).unwrap_or(end)
            }
            Input::Action(Action::UP) => {
                (0..place).rfind(|&next| self.walk.is_idea(next)).unwrap_or(0)
            }
            Input::Action(Action::First) => 0,
            Input::Action(Action::Last) => end,
            _ => {
                self.view.handle(&input);
                return Nav::STAY;
            }
        };
        if self.place < end {
            self.view.focus = self.walk.stage(self.place).slide.at;
        }
        Nav::STAY
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let (theme, all, stage) = (&context.theme, self.walk.len(), self.walk.stage(self.place));
        let (is_finished, race) = (self.place == all, Race::of(&stage.board));
        let scene = Scene::of_stage(&stage);
        let finished =
            Scene { water: Water::Preview, race: Some(&race), lit: Some(&self.changed), ..scene };
        let mut panel =
            self.view.draw(frame, page, theme, if is_finished { &finished } else { &scene });
        if !panel.is_compact {
            gauges::bar(&mut panel, all.min(self.place + 1), all);
        }
        if is_finished {
            panel.line("Solved".fg(theme.hint).bold());
            panel.text(&self.ending(), theme.text);
        } else {
            slide::add_words(&mut panel, &stage.slide, &format!("{}/{all}", self.place + 1));
            slide::add_key(&mut panel, &stage.slide, Some(&stage.notes));
        }
        page.show(frame, panel);
    }
}
