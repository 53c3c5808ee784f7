//! Stepping through the argument that leads from a bare level to a solution.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::style::Stylize;

use super::Waiting;
use crate::game::{Puzzle, Technique, Walkthrough};
use crate::rules::{Pos, Solution, Timing};
use crate::tui::job::within;
use crate::tui::widgets::board::{BoardView, Labels, Scene, Water};
use crate::tui::widgets::{Heading, gauges};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen};
use crate::words::counted;

/// After this the argument chooses where it would have supposed.
const SUPPOSING_TIME: Duration = Duration::from_secs(3);

pub struct WalkthroughScreen {
    walk: Walkthrough,
    /// The player's pipes that the solution does not keep.
    changed: BTreeSet<Pos>,
    /// The step on show. One past the last is the finished board.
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
        if Timing::of(solution.board()).splits() {
            view.usual_labels = Labels::Ticks;
        }
        let argue = move || Walkthrough::new(puzzle, solution, &within(SUPPOSING_TIME, &|| false));
        Nav::ask(Waiting::new("Reasoning it out…", context, argue), |_, walk, _| {
            Nav::open(WalkthroughScreen { walk, changed, place: 0, view })
        })
    }

    /// Whether a place is worth stopping at for someone who can follow forced openings.
    fn is_idea(&self, place: usize) -> bool {
        self.walk.steps().get(place).is_none_or(|step| step.technique != Technique::ForcedOpening)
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
        let own = [
            Binding::new(Action::RIGHT, "step"),
            Binding::new(Action::LEFT, "step back"),
            Binding::new(Action::DOWN, "next idea"),
            Binding::new(Action::UP, "idea before"),
            Binding::quiet(Action::Step, "step"),
            Binding::quiet(Action::Confirm, "step"),
            Binding::quiet(Action::First, "rewind"),
            Binding::new(Action::Last, "finish"),
        ];
        own.into_iter().chain(self.view.bindings()).collect()
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav<Self> {
        let (place, end) = (self.place, self.walk.steps().len());
        self.place = match input {
            Input::Action(Action::RIGHT | Action::Step | Action::Confirm) => end.min(place + 1),
            Input::Action(Action::LEFT) => place.saturating_sub(1),
            Input::Action(Action::DOWN) => {
                (place + 1..end).find(|&next| self.is_idea(next)).unwrap_or(end)
            }
            Input::Action(Action::UP) => (0..place).rfind(|&next| self.is_idea(next)).unwrap_or(0),
            Input::Action(Action::First) => 0,
            Input::Action(Action::Last) => end,
            _ => {
                self.view.handle(&input);
                return Nav::STAY;
            }
        };
        let step = self.walk.steps().get(self.place);
        self.view.focus =
            step.and_then(|step| step.subjects.first().copied()).unwrap_or(self.view.focus);
        Nav::STAY
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let (theme, steps, stage) =
            (&context.theme, self.walk.steps(), self.walk.stage(self.place));
        let (step, taken, timing) =
            (steps.get(self.place), steps.len().min(self.place + 1), Timing::of(&stage.board));
        let scene = Scene { timing: Some(&timing), ..Scene::of_stage(&stage) };
        let finished = Scene { water: Water::Preview(&timing), lit: Some(&self.changed), ..scene };
        let mut panel =
            self.view.draw(frame, page, theme, if step.is_some() { &scene } else { &finished });
        let title = step.map_or("Solved", |step| step.technique.title());
        panel.pair(title.fg(theme.hint).bold(), format!("{taken}/{}", steps.len()).fg(theme.dim));
        if !panel.is_compact {
            gauges::bar(&mut panel, taken, steps.len());
            panel.gap();
        }
        panel.text(&step.map_or_else(|| self.ending(), |step| step.text.clone()), theme.text);
        if !panel.is_compact && step.is_some() {
            panel.gap();
            panel.text("Cells are (row,column). A stub is a known join, × is a side with none, and -3 is three ticks before OUT.", theme.dim);
        }
        page.show(frame, panel);
    }
}
