//! Stepping through a run, forwards and backwards.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::{Editor, Play};
use crate::game::{Origin, Par, Recording};
use crate::rules::Board;
use crate::store::settings::Settings;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, take_rows};
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{BoardView, Panel};
use crate::tui::widgets::{RunViewer, gauges};

/// How the board is taken over for building.
enum Takeover {
    /// It is only for watching.
    None,
    /// The player's own board is on the screen beneath.
    Beneath,
    /// The player's best run of a puzzle, which may have had help.
    Best { origin: Origin, helped: bool },
    /// A judge board as given, or a level's solution.
    Given(Origin),
}

pub struct Replay {
    heading: [String; 2],
    viewer: RunViewer,
    view: BoardView,
    par: Par,
    takeover: Takeover,
}

impl Replay {
    /// Paused on tick 0.
    pub fn new(
        heading: [String; 2],
        recording: Recording,
        par: Par,
        settings: &Settings,
    ) -> Replay {
        let view = BoardView::at_mouth(&recording.fixed);
        Replay {
            heading,
            viewer: RunViewer::new(recording, settings),
            view,
            par,
            takeover: Takeover::None,
        }
    }

    pub fn playing(mut self) -> Replay {
        self.viewer.playback.toggle();
        self
    }

    /// Of the board on the screen beneath, which is handed [`Action::Back`] to take it over.
    pub(super) fn over_its_board(self) -> Replay {
        Replay { takeover: Takeover::Beneath, ..self }
    }

    pub(super) fn as_given(origin: Origin, context: &mut Context) -> Option<Replay> {
        let replay = Replay::of_origin(&origin, "Replay", origin.entry()?.showing()?, context);
        Some(Replay { takeover: Takeover::Given(origin), ..replay })
    }

    pub(super) fn of_best(origin: Origin, context: &mut Context) -> Option<Replay> {
        let best = context.store.best(origin.entry()?.setup().fingerprint)?;
        let replay = Replay::of_origin(&origin, "Your best", &best.board, context);
        Some(Replay { takeover: Takeover::Best { origin, helped: best.helped }, ..replay })
    }

    fn of_origin(origin: &Origin, what: &str, board: &Board, context: &mut Context) -> Replay {
        context.last_origin = Some(origin.clone());
        let level = &origin.setup().level;
        let heading = [format!("{what} · {}", origin.title()), level.name.clone()];
        let recording = Recording::new(level.board.clone(), board.clone());
        Replay::new(
            heading,
            recording,
            level.par.map_or(Par::Unknown, Par::Proven),
            &context.settings,
        )
    }

    pub fn viewer(&mut self) -> &mut RunViewer {
        &mut self.viewer
    }

    /// The next board of the file, or the one before, if it has something to show.
    fn neighbour(&self, action: Action) -> Option<Origin> {
        let Takeover::Given(origin) = &self.takeover else { return None };
        let other = if action == Action::Next { origin.next() } else { origin.previous() };
        other.filter(|other| other.entry().is_some_and(|entry| entry.given().is_some()))
    }

    fn take_over(&self, context: &mut Context) -> Nav {
        let (origin, helped) = match &self.takeover {
            Takeover::None => return Nav::Stay,
            Takeover::Beneath => return Nav::Return(Input::Action(Action::Back)),
            Takeover::Best { origin, helped } => (origin, *helped),
            Takeover::Given(origin) => (origin, origin.setup().given_score.is_none()),
        };
        Nav::replace(Play::new(origin.clone(), context).taking_over(
            self.viewer.recording.board(),
            helped,
            context,
        ))
    }

    pub fn draw_run(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, viewer) = (canvas.theme, &self.viewer);
        let Panel { mut area, compact } = viewer.draw_board(canvas, area, &mut self.view);
        let (score, total) = (viewer.score(), viewer.flow().score());
        if compact {
            viewer.draw_state(
                canvas,
                &mut area,
                &format!(" of {} · score {score}", viewer.flow().tick()),
            );
            viewer.draw_timeline(canvas, &mut area, 0);
        } else {
            match self.par {
                Par::Unknown => {
                    canvas.line(&mut area, "Score ".fg(theme.dim) + score.to_string().bold());
                    gauges::bar(canvas, &mut area, score, total);
                }
                par => gauges::score(canvas, &mut area, "Score", Some(score), par),
            }
            take_rows(&mut area, 1);
            viewer.draw_state(canvas, &mut area, &format!(" of {}", viewer.flow().tick()));
            take_rows(&mut area, 1);
            canvas.line(&mut area, "Pipes wetted by each tick".fg(theme.dim));
            viewer.draw_timeline(canvas, &mut area, 3);
            take_rows(&mut area, 1);
        }
        canvas.text(&mut area, &viewer.narration(), theme.text);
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
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::new(action, label)));
        }
        if matches!(self.takeover, Takeover::Best { .. } | Takeover::Given(_)) {
            bindings.push(Binding::quiet(Action::Edit, "open in the editor"));
        }
        bindings.extend(self.view.zoom_bindings());
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Action(Action::Confirm) => self.take_over(context),
            Input::Action(Action::Edit) => match &self.takeover {
                Takeover::Best { origin, .. } | Takeover::Given(origin) => {
                    Nav::push(Editor::of_origin(origin, context))
                }
                Takeover::None | Takeover::Beneath => Nav::Stay,
            },
            Input::Action(action @ (Action::Next | Action::Previous)) => self
                .neighbour(action)
                .and_then(|origin| Replay::as_given(origin, context))
                .map_or(Nav::Stay, Nav::replace),
            _ => {
                self.viewer.handle(&input);
                self.view.handle_zoom(&input);
                Nav::Stay
            }
        }
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) {
        self.viewer.advance(elapsed, &context.settings);
    }

    fn is_animating(&self) -> bool {
        self.viewer.is_animating()
    }

    fn pause(&mut self) {
        self.viewer.playback.pause();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.draw_run(canvas, area);
    }
}
