//! Watching a run: its controls, and the board as the water has it.

mod words;

use std::collections::BTreeSet;
use std::time::Duration;

pub use self::words::spill_story;
use super::Panel;
use super::board::{BoardView, SETTLING, Scene, Water};
use crate::game::play::Slide;
use crate::game::{Par, Playback, Recording};
use crate::rules::{Flow, Outcome, Pos};
use crate::store::settings::Settings;
use crate::tui::input::Pointer;
use crate::tui::{Action, Attention, Binding, Input, Page, Target, Theme};

pub struct RunViewer {
    pub recording: Recording,
    pub playback: Playback,
    pub lit: BTreeSet<Pos>,
    /// Whether a pause shows the pipes that the next tick wets.
    pub shows_next: bool,
    makes_par: bool,
    reduced_motion: bool,
    /// The player has moved the view, which then stays on their cell and not on the water.
    is_inspecting: bool,
}

impl RunViewer {
    /// Paused on tick 0.
    pub fn new(recording: Recording, settings: &Settings) -> RunViewer {
        let playback = Playback::new(recording.length(), settings.pace.speed());
        RunViewer {
            recording,
            playback,
            reduced_motion: settings.reduced_motion,
            shows_next: false,
            makes_par: false,
            lit: BTreeSet::new(),
            is_inspecting: false,
        }
    }

    /// Decides how great a flourish a delivery gets.
    pub fn hold_against(&mut self, par: Par) {
        self.makes_par = par.score().is_some_and(|par| self.flow().score() >= par);
    }

    /// Pauses on a tick of the water.
    pub fn seek(&mut self, tick: usize) {
        self.playback.seek(tick + self.recording.lead_in);
    }

    pub fn attend(&mut self, attention: Attention) {
        match attention {
            Attention::Hidden => self.playback.pause(),
            // The key skips the flourish, and goes on to do whatever it does.
            Attention::KeyPressed if self.playback.is_at_end() => self.playback.advance(SETTLING),
            _ => {}
        }
    }

    pub fn flow(&self) -> &Flow {
        &self.recording.flow
    }

    /// The tick of the water, which is 0 all through a lead-in.
    pub fn tick(&self) -> usize {
        self.playback.tick().saturating_sub(self.recording.lead_in)
    }

    pub fn score(&self) -> usize {
        self.flow().score_at(self.tick())
    }

    /// How the run ended, once the playhead is there.
    pub fn outcome(&self) -> Option<Outcome> {
        self.flow().outcome().filter(|_| self.playback.is_at_end())
    }

    /// How long the ending has been on show. With reduced motion it has always settled.
    pub fn since_end(&self) -> Duration {
        if self.reduced_motion { SETTLING } else { self.playback.since_end() }
    }

    pub fn is_animating(&self) -> bool {
        self.playback.is_moving() || (self.playback.is_at_end() && self.since_end() < SETTLING)
    }

    pub fn advance(&mut self, elapsed: Duration, settings: &Settings) {
        self.reduced_motion = settings.reduced_motion;
        self.playback.advance(elapsed);
    }

    pub fn bindings(&self) -> Vec<Binding> {
        let (playing, ended) = (self.playback.is_playing(), self.playback.is_at_end());
        let play = if playing {
            "pause"
        } else if ended {
            "play again"
        } else {
            "play"
        };
        vec![
            Binding::new(Action::Play, play),
            Binding::new(Action::LEFT, "step back"),
            Binding::new(Action::RIGHT, "step"),
            Binding::optional(Action::First, "rewind").in_footer(!playing),
            Binding::optional(Action::Last, "finish"),
            Binding::optional(Action::Faster, "faster").in_footer(playing),
            Binding::optional(Action::Slower, "slower").in_footer(playing),
        ]
    }

    /// For a screen that lets the board be looked over.
    pub fn inspection_bindings(&self) -> Vec<Binding> {
        vec![
            Binding::family(&Action::DRAWS, "inspect").if_room(),
            Binding::family(&[Action::UP, Action::DOWN], "inspect up, down").in_footer(false),
            Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false),
        ]
    }

    pub fn inspect(&mut self, at: Pos, view: &mut BoardView) {
        (view.focus, self.is_inspecting) = (at, true);
    }

    fn move_view(&mut self, input: &Input, view: &mut BoardView) {
        let board = self.recording.board();
        match *input {
            Input::Action(Action::Draw(side)) => {
                view.handle_cursor(&Input::Action(Action::Move(side)), board)
            }
            Input::Pointer(pointer) if pointer.target == Target::Board => {
                view.focus = view.cell_at(&pointer, board).unwrap_or(view.focus)
            }
            Input::Action(Action::UP | Action::DOWN | Action::PageUp | Action::PageDown)
            | Input::Pointer(Pointer { target: Target::Minimap, .. })
            | Input::Scroll(_) => view.handle_cursor(input, board),
            _ => return view.handle(input),
        }
        self.is_inspecting = true;
    }

    pub fn handle(&mut self, input: &Input, view: &mut BoardView) {
        self.move_view(input, view);
        self.is_inspecting &=
            !matches!(input, Input::Action(Action::Play | Action::First | Action::Last));
        let playback = &mut self.playback;
        match *input {
            Input::Action(Action::Play) => playback.toggle(),
            Input::Action(Action::LEFT) => playback.step_back(),
            Input::Action(Action::RIGHT) => playback.step_forward(),
            Input::Action(Action::First) => playback.seek(0),
            Input::Action(Action::Last) => playback.seek(playback.length()),
            Input::Action(Action::Faster) => playback.faster(),
            Input::Action(Action::Slower) => playback.slower(),
            Input::Pointer(pointer) if pointer.target == Target::Timeline => {
                let tick = *self.ticks_of(pointer.offset().0, pointer.area.width).end();
                self.playback.seek(if pointer.offset().0 == 0 { 0 } else { tick });
            }
            _ => {}
        }
    }

    pub fn draw_board<'a>(
        &self,
        page: &'a mut Page,
        theme: &'a Theme,
        view: &mut BoardView,
        slide: Option<&Slide>,
    ) -> Panel<'a> {
        let Recording { fixed, flow, lead_in, .. } = &self.recording;
        let moment = if self.reduced_motion {
            self.playback.tick() as f64
        } else {
            self.playback.position()
        };
        let board = self.recording.board_at(moment);
        let water = Water::Running {
            flow,
            position: (moment - *lead_in as f64).max(0.0),
            since_end: self.since_end(),
        };
        if !self.is_inspecting {
            view.follow(&board, flow, self.tick());
        }
        let cursor = self.is_inspecting.then_some(view.focus).or(self.recording.hand_at(moment));
        let scene = Scene {
            water,
            cursor,
            race: Some(&self.recording.race),
            shows_next: self.shows_next && !self.playback.is_playing(),
            makes_par: self.makes_par,
            lit: Some(&self.lit),
            slide,
            shows_colours: slide.is_some_and(|slide| slide.shows_colours),
            before_changes: self.recording.before_changes.as_ref(),
            ..Scene::new(&board, fixed)
        };
        view.draw(page, theme, &scene)
    }
}
