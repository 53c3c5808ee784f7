//! Stepping through a run, forwards and backwards.

mod panel;

use std::collections::BTreeSet;
use std::time::Duration;

use super::go_to::InRun;
use super::writing::Remarking;
use super::{Play, go_to, passing_on};
use crate::formats::picture::Numbering;
use crate::game::library::{CatalogPlace, Origin};
use crate::game::play::{Attempt, Whose};
use crate::game::{Par, Recording, Snapshot};
use crate::rules::{Board, Pos, Race};
use crate::store::settings::Settings;
use crate::tui::widgets::board::{BoardView, Labels};
use crate::tui::widgets::{Heading, Remark, RunViewer};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Status, Theme};

pub struct Replay {
    heading: Heading,
    viewer: RunViewer,
    view: BoardView,
    par: Par,
    /// Where it is listed, if it can be laid over whatever the player has on that puzzle.
    listed: Option<(CatalogPlace, Whose)>,
    /// What is passed on. An arcade round is no level, and has none.
    snapshot: Option<Snapshot>,
    remark: Option<Remark>,
    shows_legend: bool,
}

impl Replay {
    /// Paused on tick 0.
    pub fn new(heading: Heading, recording: Recording, par: Par, settings: &Settings) -> Replay {
        let mut view = BoardView::at_mouth(&recording.fixed);
        if recording.race.splits() {
            view.usual_labels = Some(Numbering::Ticks);
        }
        let mut viewer = RunViewer::new(recording, settings);
        viewer.shows_next = true;
        viewer.hold_against(par);
        Replay {
            heading,
            viewer,
            view,
            par,
            listed: None,
            snapshot: None,
            remark: None,
            shows_legend: false,
        }
    }

    pub(super) fn of_snapshot(
        what: String,
        snapshot: Snapshot,
        par: Par,
        context: &Context,
    ) -> Replay {
        let recording = Recording::of_level(&snapshot.level, snapshot.board.clone());
        let replay = Replay::new(
            Heading::new(what, &snapshot.level.name),
            recording,
            par,
            &context.settings,
        );
        let view = replay.view.sharing(&context.labels);
        Replay { snapshot: Some(snapshot), view, ..replay }
    }

    /// With the numbers and the colours of the screen beneath.
    pub(super) fn continuing(mut self, labels: Labels, race: Option<&Race>) -> Replay {
        if let Some(race) = race {
            self.viewer.recording.race = race.clone();
        }
        self.view.usual_labels = labels;
        self
    }

    /// Lights the cells at which the player has another pipe.
    pub(super) fn marking(mut self, changed: BTreeSet<Pos>) -> Replay {
        self.viewer.lit = changed;
        self
    }

    pub(super) fn at_tick(mut self, tick: usize) -> Replay {
        self.viewer.seek(tick);
        self
    }

    pub fn playing(mut self) -> Replay {
        self.viewer.playback.toggle();
        self
    }

    pub(super) fn as_given(place: CatalogPlace, context: &Context) -> Option<Replay> {
        Attempt::note_replayed(place.entry(), &context.progress);
        Some(Replay::of_place(&place, Whose::Given, &place.entry().showing()?, context))
    }

    pub(super) fn of_best(place: CatalogPlace, context: &Context) -> Option<Replay> {
        let best = context.progress.best(&place.puzzle())?;
        Some(Replay::of_place(&place, Whose::YourBest, &best.board, context))
    }

    fn of_place(place: &CatalogPlace, shown: Whose, board: &Board, context: &Context) -> Replay {
        let puzzle = place.puzzle();
        let what = if shown == Whose::YourBest { "Your best" } else { "Replay" };
        let par = context.progress.par(&puzzle);
        let snapshot = Snapshot::of_puzzle(&puzzle, par, board, place.entry().source());
        let replay =
            Replay::of_snapshot(format!("{what} · {}", place.title()), snapshot, par, context);
        Replay { listed: Some((place.clone(), shown)), ..replay }
    }

    pub fn viewer(&mut self) -> &mut RunViewer {
        &mut self.viewer
    }

    /// The next board of the file, or the one before, if it has something to show.
    fn neighbour(&self, action: Action) -> Option<CatalogPlace> {
        let Some((place, Whose::Given)) = &self.listed else { return None };
        let other = if action == Action::Next { place.next() } else { place.previous() };
        other.filter(|other| other.entry().judge_board().is_some())
    }

    fn place(&self) -> Option<&CatalogPlace> {
        self.listed.as_ref().map(|(place, _)| place)
    }

    fn take_over(&self, context: &Context) -> Nav<Self> {
        let Some((place, shown)) = &self.listed else { return Nav::CLOSE };
        let play = Play::listed(place.clone(), context);
        Nav::replace(play.taking_over(self.viewer.recording.board(), *shown, context))
    }

    pub fn draw_run(&mut self, page: &mut Page, theme: &Theme) {
        let mut panel = self.viewer.draw_board(page, theme, &mut self.view, None);
        panel::fill(&mut panel, self);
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
        let confirm = if self.listed.is_some() { "take over" } else { "done" };
        bindings.insert(3, Binding::new(Action::Confirm, confirm));
        let legend = if self.shows_legend { "hide legend" } else { "legend" };
        bindings
            .extend([Binding::new(Action::Details, legend), Binding::new(Action::GoTo, "go to")]);
        bindings.extend(self.viewer.inspection_bindings());
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::optional(action, label)));
        }
        if self.snapshot.is_some() {
            bindings.extend(passing_on::bindings(true, true));
        }
        let [zoom, labels] = self.view.bindings();
        bindings.extend([labels.if_room(), zoom]);
        bindings.extend(self.place().map(|_| Binding::new(Action::Back, "back")));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        self.remark = None;
        match input {
            Input::Action(Action::GoTo) => {
                let dialog =
                    go_to::tick_or_cell(self.viewer.flow().tick(), self.viewer.recording.board());
                Nav::fetch(dialog, |replay: &mut Replay, goal| match goal {
                    InRun::Tick(tick) => replay.viewer.seek(tick),
                    InRun::Cell(at) => replay.viewer.inspect(at, &mut replay.view),
                })
            }
            Input::Action(Action::Details) => {
                self.shows_legend = !self.shows_legend;
                Nav::STAY
            }
            Input::Action(Action::Back) => {
                self.place().map_or(Nav::CLOSE, |place| Nav::answer(Origin::Listed(place.clone())))
            }
            Input::Action(Action::Confirm) => self.take_over(context),
            Input::Action(action) if passing_on::ACTIONS.contains(&action) => {
                let Some(snapshot) = self.snapshot.clone() else { return Nav::STAY };
                passing_on::handle(self, action, snapshot, context)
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
        self.viewer.attend(attention);
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        self.draw_run(page, &context.theme);
    }
}

impl Remarking for Replay {
    fn say(&mut self, remark: Remark) {
        self.remark = Some(remark);
    }
}
