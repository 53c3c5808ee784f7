//! Stepping through a run, forwards and backwards.

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use super::{Play, go_to, passing_on, writing};
use crate::game::{CatalogPlace, Origin, Par, Progress, Recording, ShownBoard, Whose};
use crate::rules::{Board, Pos, Timing};
use crate::store::settings::Settings;
use crate::tui::action::Action;
use crate::tui::areas::take_rows;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{BoardView, Labels, Panel};
use crate::tui::widgets::{Remark, RunViewer, gauges};

/// How the board is taken over for building.
enum Takeover {
    /// It is only for watching.
    None,
    /// The player's own board is on the screen beneath.
    Beneath,
    /// The board is laid over whatever the player has on that puzzle.
    Listed(CatalogPlace, Whose),
}

pub struct Replay {
    heading: [String; 2],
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
    pub fn new(
        heading: [String; 2],
        recording: Recording,
        par: Par,
        settings: &Settings,
    ) -> Replay {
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
        let replay =
            Replay::new([what, shown_board.level.name.clone()], recording, par, &context.settings);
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

    /// Of the board on the screen beneath, which is handed [`Reply::TakeOver`] to take it over.
    pub(super) fn over_its_board(self) -> Replay {
        Replay { takeover: Takeover::Beneath, ..self }
    }

    pub(super) fn as_given(place: CatalogPlace, context: &Context) -> Option<Replay> {
        Some(Replay::of_place(&place, Whose::Given, place.entry().showing()?, context))
    }

    pub(super) fn of_best(place: CatalogPlace, context: &Context) -> Option<Replay> {
        let best = context.store.best(&place.puzzle())?;
        Some(Replay::of_place(&place, Whose::YourBest, &best.board, context))
    }

    fn of_place(place: &CatalogPlace, shown: Whose, board: &Board, context: &Context) -> Replay {
        let puzzle = place.puzzle();
        let what = if shown == Whose::YourBest { "Your best" } else { "Replay" };
        let par = Par::of(&puzzle, context.store.best(&puzzle).as_deref());
        let shown_board = ShownBoard::new(&puzzle.level, par, board, place.entry().source());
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

    fn take_over(&self, context: &Context) -> Nav {
        match &self.takeover {
            Takeover::None => Nav::Stay,
            Takeover::Beneath => Nav::Return(Reply::TakeOver),
            Takeover::Listed(place, shown) => {
                let play = Play::listed(place.clone(), context);
                Nav::replace(play.taking_over(self.viewer.recording.board(), *shown, context))
            }
        }
    }

    pub fn draw_run(&mut self, canvas: &mut Canvas) {
        let (theme, viewer) = (canvas.theme, &self.viewer);
        let Panel { mut area, compact } = viewer.draw_board(canvas, &mut self.view);
        let (score, total) = (viewer.score(), viewer.flow().score());
        if compact {
            viewer.draw_state(
                canvas,
                &mut area,
                &format!(" of {} · score {score}", viewer.flow().tick()),
            );
            viewer.draw_timeline(canvas, &mut area, 0);
        } else {
            if let Par::Proven(_) = self.par {
                gauges::score(canvas, &mut area, "Score", Some(score), self.par);
            } else {
                canvas.line(&mut area, "Score ".fg(theme.dim) + score.to_string().bold());
                gauges::bar(canvas, &mut area, score, total);
            }
            take_rows(&mut area, 1);
            viewer.draw_state(canvas, &mut area, &format!(" of {}", viewer.flow().tick()));
            take_rows(&mut area, 1);
            canvas.line(&mut area, "Pipes wetted by each tick".fg(theme.dim));
            viewer.draw_timeline(canvas, &mut area, 3);
            take_rows(&mut area, 1);
        }
        if !viewer.lit.is_empty() {
            canvas.text(&mut area, "Lit cells differ from your board.", theme.hint);
        }
        if let Some(inspection) = viewer.inspection(&self.view) {
            canvas.text(&mut area, &inspection, theme.key);
            take_rows(&mut area, u16::from(!compact));
        }
        match &self.remark {
            Some(remark) => remark.draw(canvas, &mut area),
            None => canvas.text(&mut area, &viewer.narration(), theme.text),
        }
    }
}

impl Screen for Replay {
    fn heading(&self) -> [String; 2] {
        self.heading.clone()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = self.viewer.bindings();
        if !matches!(self.takeover, Takeover::None) {
            bindings.insert(3, Binding::new(Action::Confirm, "take over"));
        }
        bindings.extend(self.viewer.inspection_bindings());
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::new(action, label).optional()));
        }
        if self.shown_board.is_some() {
            bindings.extend(passing_on::bindings(true));
        }
        let [out, into, labels] = self.view.bindings();
        bindings.extend([labels.in_footer(true).optional(), out, into]);
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        self.remark = None;
        match input {
            Input::Action(Action::GoTo) => go_to::ask_for_cell(self.viewer.recording.board()),
            Input::Action(Action::Confirm) => self.take_over(context),
            Input::Action(action) if passing_on::ACTIONS.contains(&action) => {
                let Some(shown_board) = self.shown_board.clone() else { return Nav::Stay };
                passing_on::handle(action, shown_board, &mut self.remark, context)
            }
            Input::Action(action @ (Action::Next | Action::Previous)) => self
                .neighbour(action)
                .and_then(|place| Replay::as_given(place, context))
                .map_or(Nav::Stay, Nav::replace),
            _ => {
                self.viewer.handle(&input, &mut self.view);
                Nav::Stay
            }
        }
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        match reply {
            Reply::GoToCell(at) => self.viewer.inspect(at, &mut self.view),
            reply => self.remark = writing::export_remark(reply),
        }
        Nav::Stay
    }

    fn parting_reply(&self) -> Option<Reply> {
        self.place().map(|place| Reply::Visited(Origin::Listed(place.clone())))
    }

    fn advance(&mut self, elapsed: Duration, context: &Context) {
        self.viewer.advance(elapsed, &context.settings);
    }

    fn is_animating(&self) -> bool {
        self.viewer.is_animating()
    }

    fn pause(&mut self) {
        self.viewer.playback.pause();
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, _: &Context) {
        self.draw_run(canvas);
    }
}
