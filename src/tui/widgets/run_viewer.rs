//! Watching a run: the controls, the timeline, and a line on what each tick did.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::Frame;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar};

use super::Panel;
use super::board::{BoardView, SETTLING, Scene, Water};
use crate::game::{Par, Playback, Recording};
use crate::rules::{Cell, Flow, Outcome, Pos, Side};
use crate::store::settings::Settings;
use crate::tui::input::Pointer;
use crate::tui::{Action, Attention, Binding, Input, Page, Target, Theme};
use crate::words::counted;

pub struct RunViewer {
    pub recording: Recording,
    pub playback: Playback,
    pub lit: BTreeSet<Pos>,
    /// Whether a pause shows the pipes that the next tick wets.
    pub shows_next: bool,
    makes_par: bool,
    reduced_motion: bool,
    by_layer: bool,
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
            by_layer: false,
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
            Binding::quiet(Action::Step, "step on"),
        ]
    }

    /// For a screen that lets the board be looked over.
    pub fn inspection_bindings(&self) -> Vec<Binding> {
        vec![
            Binding::family(&Action::DRAWS, "inspect").if_room(),
            Binding::optional(Action::Layers, if self.by_layer { "plain water" } else { "layers" }),
            Binding::family(&[Action::UP, Action::DOWN], "inspect up, down").in_footer(false),
            Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false),
        ]
    }

    pub fn inspect(&mut self, at: Pos, view: &mut BoardView) {
        (view.focus, self.is_inspecting) = (at, true);
    }

    /// The cell that is being inspected, in words.
    pub fn inspection(&self, view: &BoardView) -> Option<String> {
        let at = self.is_inspecting.then_some(view.focus)?;
        let cell = self.recording.board_at(self.playback.position()).get(at);
        let what = match cell {
            Cell::Rock => return Some(format!("At {at}: a rock.")),
            Cell::Empty => return Some(format!("At {at}:\nempty, code 0")),
            Cell::Pipe(pipe) => pipe.glyph().to_string(),
            Cell::Inlet(_) => "IN".to_owned(),
            Cell::Outlet(_) => "OUT".to_owned(),
        };
        let tick = self.flow().wetted_on(at);
        let fate = tick.map_or("stays dry".to_owned(), |tick| format!("fills on tick {tick}"));
        Some(format!("At {at}:\n{what} {fate}\n{}", code_as_sum(cell)))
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
            Input::Action(Action::RIGHT | Action::Step) => playback.step_forward(),
            Input::Action(Action::First) => playback.seek(0),
            Input::Action(Action::Last) => playback.seek(playback.length()),
            Input::Action(Action::Layers) => self.by_layer = !self.by_layer,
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
        frame: &mut Frame,
        page: &mut Page,
        theme: &'a Theme,
        view: &mut BoardView,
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
        view.draw(
            frame,
            page,
            theme,
            &Scene {
                water,
                cursor,
                by_layer: self.by_layer,
                shows_next: self.shows_next && !self.playback.is_playing(),
                makes_par: self.makes_par,
                lit: Some(&self.lit),
                before_changes: self.recording.before_changes.as_ref(),
                ..Scene::new(&board, fixed)
            },
        )
    }

    /// "Flowing ×2" and "tick 9", which `more` follows.
    pub fn add_state(&self, panel: &mut Panel, more: &str) {
        let theme = panel.theme;
        let word = match self.outcome() {
            Some(Outcome::Delivered) => "Delivered".fg(theme.good),
            Some(Outcome::Spilled) => "Spilled".fg(theme.bad),
            None if self.playback.is_playing() => "Flowing".fg(theme.water),
            None => "Paused".fg(theme.key),
        };
        let speed = match self.playback.speed() {
            speed if speed == 1.0 || self.outcome().is_some() => String::new(),
            speed if speed < 1.0 => format!(" ×1/{}", 1.0 / speed),
            speed => format!(" ×{speed}"),
        };
        panel.pair(word.bold() + speed.fg(theme.dim), format!("tick {}{more}", self.tick()));
    }

    /// What the current tick did.
    pub fn narration(&self) -> String {
        let (flow, tick) = (self.flow(), self.tick());
        let mut layer = flow.layer(tick);
        let wets = match (layer.len(), layer.next()) {
            (1, Some(at)) if self.outcome().is_none() => format!("wets the pipe at {at}"),
            (count, _) => format!("wets {}", counted(count, "pipe")),
        };
        let and = if flow.layer(tick).len() == 0 { String::new() } else { format!("{wets} and ") };
        let before = flow.layer(tick.saturating_sub(1)).len();
        match self.outcome() {
            Some(Outcome::Spilled) => {
                format!("Tick {tick} {and}spills. {}", spill_story(flow))
            }
            Some(Outcome::Delivered) if flow.spills().is_empty() => {
                format!("Tick {tick} {and}reaches the outlet.")
            }
            Some(Outcome::Delivered) => format!(
                "Tick {tick} {and}reaches the outlet, just in time to outrun {}.",
                counted(flow.spills().len(), "leak")
            ),
            None if self.playback.tick() < self.recording.lead_in => {
                "The countdown runs.".to_owned()
            }
            None if tick == 0 => "Tick 0 wets the inlet.".to_owned(),
            None if flow.layer(tick).len() > before => {
                format!("Tick {tick} splits at a cross and {wets}.")
            }
            None if flow.layer(tick).len() < before => {
                format!("Tick {tick} joins fronts and {wets}.")
            }
            None => format!("Tick {tick} {wets}."),
        }
    }

    /// A bar for the pipes that each tick wets, over a track with the playhead on it.
    pub fn add_timeline(&self, panel: &mut Panel, bar_rows: u16) {
        /// A sparkline takes whole numbers, and a column may stand for the mean of many ticks.
        const PRECISION: usize = 100;
        let (theme, width, now) = (panel.theme, panel.rest.width, self.playback.tick());
        let wet_by =
            |tick: usize| self.flow().score_at(tick.saturating_sub(self.recording.lead_in));
        let (mut bars, mut track, mut tallest) = (Vec::new(), Line::default(), 2 * PRECISION);
        let head = (2 * now + 1) * usize::from(width) / (2 * self.playback.length() + 2);
        for column in 0..width.into() {
            let (first, last) = self.ticks_of(column, width).into_inner();
            let (rail, rail_ink) = match column.cmp(&head) {
                Ordering::Less => ("━", theme.water),
                Ordering::Equal => ("▲", theme.key),
                Ordering::Greater => ("─", theme.rule),
            };
            let ink = if (first..=last).contains(&now) { theme.key } else { rail_ink };
            let rate =
                PRECISION * (wet_by(last) - wet_by(first.saturating_sub(1))) / (last + 1 - first);
            bars.push(SparklineBar::from(rate as u64).style(Style::from(ink)));
            track += rail.fg(rail_ink);
            tallest = tallest.max(rate);
        }
        let place = panel
            .add(bar_rows, Sparkline::default().data(bars).max(tallest as u64))
            .union(panel.line(track));
        panel.target(place, Target::Timeline);
    }

    /// The ticks that a column of the timeline stands for.
    fn ticks_of(&self, column: usize, width: u16) -> std::ops::RangeInclusive<usize> {
        let edge =
            |column: usize| column * (self.playback.length() + 1) / usize::from(width.max(1));
        edge(column)..=edge(column + 1).saturating_sub(1).max(edge(column))
    }
}

/// "code 6 = south 2 + west 4".
fn code_as_sum(cell: Cell) -> String {
    let end = match cell {
        Cell::Inlet(_) => Some(format!("IN {}", Cell::INLET)),
        Cell::Outlet(_) => Some(format!("OUT {}", Cell::OUTLET)),
        _ => None,
    };
    let sides = Side::in_mask(cell.openings()).map(|side| format!("{side} {}", side.bit()));
    format!(
        "code {} = {}",
        cell.code(),
        end.into_iter().chain(sides).collect::<Vec<_>>().join(" + ")
    )
}

/// Where a run spilled, and why.
pub fn spill_story(flow: &Flow) -> String {
    let [first, others @ ..] = flow.spills() else { return String::new() };
    let others = match others.len() {
        0 => String::new(),
        count => format!(" It also spills at {}.", counted(count, "other opening")),
    };
    format!("The water at {first}.{others}")
}
