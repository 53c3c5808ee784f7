//! Stepping through a run, forwards and backwards.

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::Frame;
use ratatui::style::Stylize;

use super::writing::Remarking;
use super::{Play, go_to, passing_on};
use crate::game::{CatalogPlace, Origin, Par, Progress, Recording, ShownBoard, Whose};
use crate::rules::{Board, Pos, Timing};
use crate::store::settings::Settings;
use crate::tui::widgets::board::{BoardView, Labels};
use crate::tui::widgets::{Heading, Panel, Remark, RunViewer, gauges};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Status, Theme};

/// How the board is taken over for building.
enum Takeover {
    /// It is only for watching.
    None,
    /// The player's own board is on the screen beneath.
    Beneath(Origin),
    /// The board is laid over whatever the player has on that puzzle.
    Listed(CatalogPlace, Whose),
}

pub struct Replay {
    heading: Heading,
    viewer: RunViewer,
    view: BoardView,
    par: Par,
    takeover: Takeover,
    /// What is passed on. An arcade round is no level, and has none.
    shown_board: Option<ShownBoard>,
    remark: Option<Remark>,
}

impl Replay {
    /// Paused on tick 0.
    pub fn new(heading: Heading, recording: Recording, par: Par, settings: &Settings) -> Replay {
        let mut view = BoardView::at_mouth(&recording.fixed);
        // On a larger board they would be single digits, and bury the water.
        let is_small = recording.fixed.width().max(recording.fixed.height()) <= 12;
        if is_small && Timing::of(recording.board()).splits() {
            view.usual_labels = Labels::Ticks;
        }
        Replay {
            heading,
            viewer: RunViewer::new(recording, settings),
            view,
            par,
            takeover: Takeover::None,
            shown_board: None,
            remark: None,
        }
    }

    pub(super) fn of_shown_board(
        what: String,
        shown_board: ShownBoard,
        par: Par,
        context: &Context,
    ) -> Replay {
        let recording = Recording::of_level(&shown_board.level, shown_board.board.clone());
        let replay = Replay::new(
            Heading::new(what, &shown_board.level.name),
            recording,
            par,
            &context.settings,
        );
        Replay { shown_board: Some(shown_board), ..replay }
    }

    pub(super) fn with_labels(mut self, labels: Labels) -> Replay {
        self.view.usual_labels = labels;
        self
    }

    /// Lights the cells at which the player has another pipe.
    pub(super) fn marking(mut self, changed: BTreeSet<Pos>) -> Replay {
        self.viewer.lit = changed;
        self
    }

    pub fn playing(mut self) -> Replay {
        self.viewer.playback.toggle();
        self
    }

    /// Of the board on the screen beneath, which gets an answer only if the player takes it over.
    pub(super) fn over_its_board(self, origin: Origin) -> Replay {
        Replay { takeover: Takeover::Beneath(origin), ..self }
    }

    pub(super) fn as_given(place: CatalogPlace, context: &Context) -> Option<Replay> {
        if place.entry().shows_solution() {
            context.store.note_solution_seen(&place.puzzle());
        }
        Some(Replay::of_place(&place, Whose::Given, &place.entry().showing()?, context))
    }

    pub(super) fn of_best(place: CatalogPlace, context: &Context) -> Option<Replay> {
        let best = context.store.best(&place.puzzle())?;
        Some(Replay::of_place(&place, Whose::YourBest, &best.board, context))
    }

    fn of_place(place: &CatalogPlace, shown: Whose, board: &Board, context: &Context) -> Replay {
        let puzzle = place.puzzle();
        let what = if shown == Whose::YourBest { "Your best" } else { "Replay" };
        let par = Par::of(&puzzle, context.store.best(&puzzle).as_deref());
        let shown_board = ShownBoard::of_puzzle(&puzzle, par, board, place.entry().source());
        let replay = Replay::of_shown_board(
            format!("{what} · {}", place.title()),
            shown_board,
            par,
            context,
        );
        Replay { takeover: Takeover::Listed(place.clone(), shown), ..replay }
    }

    pub fn viewer(&mut self) -> &mut RunViewer {
        &mut self.viewer
    }

    /// The next board of the file, or the one before, if it has something to show.
    fn neighbour(&self, action: Action) -> Option<CatalogPlace> {
        let Takeover::Listed(place, Whose::Given) = &self.takeover else { return None };
        let other = if action == Action::Next { place.next() } else { place.previous() };
        other.filter(|other| other.entry().judge_board().is_some())
    }

    fn place(&self) -> Option<&CatalogPlace> {
        if let Takeover::Listed(place, _) = &self.takeover { Some(place) } else { None }
    }

    fn take_over(&self, context: &Context) -> Nav<Self> {
        match &self.takeover {
            Takeover::None => Nav::STAY,
            Takeover::Beneath(origin) => Nav::answer(origin.clone()),
            Takeover::Listed(place, shown) => {
                let play = Play::listed(place.clone(), context);
                Nav::replace(play.taking_over(self.viewer.recording.board(), *shown, context))
            }
        }
    }

    pub fn draw_run(&mut self, frame: &mut Frame, page: &mut Page, theme: &Theme) {
        let mut panel = self.viewer.draw_board(frame, page, theme, &mut self.view);
        self.fill_panel(&mut panel);
        page.show(frame, panel);
    }

    fn fill_panel(&self, panel: &mut Panel) {
        let (theme, viewer) = (panel.theme, &self.viewer);
        let (score, total) = (viewer.score(), viewer.flow().score());
        if panel.is_compact {
            viewer.add_state(panel, &format!(" of {} · score {score}", viewer.flow().tick()));
            viewer.add_timeline(panel, 0);
        } else {
            if self.par.proven().is_some() && viewer.flow().delivered() {
                gauges::score(panel, "Score", Some(score), self.par);
            } else {
                panel.line("Score ".fg(theme.dim) + score.to_string().bold());
                gauges::bar(panel, score, total);
            }
            panel.gap();
            viewer.add_state(panel, &format!(" of {}", viewer.flow().tick()));
            panel.gap();
            panel.line("Pipes wetted by each tick".fg(theme.dim));
            viewer.add_timeline(panel, 3);
            panel.gap();
        }
        if !viewer.lit.is_empty() {
            panel.text("Lit cells differ from your board.", theme.hint);
        }
        if let Some(inspection) = viewer.inspection(&self.view) {
            panel.text(&inspection, theme.key);
            panel.gap();
        }
        match &self.remark {
            Some(remark) => remark.add_to(panel),
            None => panel.text(&viewer.narration(), theme.text),
        }
    }
}

impl Screen for Replay {
    /// The puzzle to go on with.
    type Answer = Origin;

    fn heading(&self) -> Heading {
        self.heading.clone()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = self.viewer.bindings();
        if !matches!(self.takeover, Takeover::None) {
            bindings.insert(3, Binding::new(Action::Confirm, "take over"));
        }
        bindings.extend(self.viewer.inspection_bindings());
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::optional(action, label)));
        }
        if self.shown_board.is_some() {
            bindings.extend(passing_on::bindings(true));
        }
        let [out, into, labels] = self.view.bindings();
        bindings.extend([labels.if_room(), out, into]);
        bindings.extend(self.place().map(|_| Binding::new(Action::Back, "back")));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        self.remark = None;
        match input {
            Input::Action(Action::GoTo) => {
                Nav::fetch(go_to::cell(self.viewer.recording.board()), |replay: &mut Replay, at| {
                    replay.viewer.inspect(at, &mut replay.view)
                })
            }
            Input::Action(Action::Back) => {
                self.place().map_or(Nav::CLOSE, |place| Nav::answer(Origin::Listed(place.clone())))
            }
            Input::Action(Action::Confirm) => self.take_over(context),
            Input::Action(action) if passing_on::ACTIONS.contains(&action) => {
                let Some(shown_board) = self.shown_board.clone() else { return Nav::STAY };
                passing_on::handle(self, action, shown_board, context)
            }
            Input::Action(action @ (Action::Next | Action::Previous)) => self
                .neighbour(action)
                .and_then(|place| Replay::as_given(place, context))
                .map_or(Nav::STAY, Nav::replace),
            _ => {
                self.viewer.handle(&input, &mut self.view);
                Nav::STAY
            }
        }
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        self.viewer.advance(elapsed, &context.settings);
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status { is_animating: self.viewer.is_animating(), ..Status::default() }
    }

    fn attend(&mut self, attention: Attention, _: &Context) {
        if attention == Attention::Hidden {
            self.viewer.playback.pause();
        }
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        self.draw_run(frame, page, &context.theme);
    }
}

impl Remarking for Replay {
    fn say(&mut self, remark: Remark) {
        self.remark = Some(remark);
    }
}
