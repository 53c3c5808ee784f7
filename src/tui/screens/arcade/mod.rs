//! The arcade: building against the water.

mod panel;

use std::time::Duration;

use super::{Dialog, Replay};
use crate::game::Par;
use crate::game::arcade::{Arcade, RoundResult};
use crate::game::play::HighScore;
use crate::rules::Cell;
use crate::tui::screen::Topic;
use crate::tui::widgets::board::{BoardView, SETTLING, Scene, Water};
use crate::tui::widgets::{Heading, Remark};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen, Status, Target};

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    /// The round has not begun.
    Ready,
    Running,
    Paused,
    /// How long ago the round ended.
    Over(Duration),
}

pub struct ArcadeScreen {
    arcade: Arcade,
    /// The seed that the player asked for, which a new game uses again.
    seed: Option<u64>,
    clock: Clock,
    view: BoardView,
    refusal: Option<Remark>,
}

impl ArcadeScreen {
    pub fn new(seed: Option<u64>, context: &Context) -> ArcadeScreen {
        let id = jiff::Timestamp::now().as_microsecond().unsigned_abs();
        ArcadeScreen::resume(Arcade::new(id, seed.unwrap_or_else(context.fresh_seed)), seed)
    }

    fn resume(arcade: Arcade, seed: Option<u64>) -> ArcadeScreen {
        let mut screen = ArcadeScreen {
            arcade,
            seed,
            clock: Clock::Ready,
            view: BoardView::default(),
            refusal: None,
        };
        screen.get_ready();
        screen
    }

    pub fn has_points(&self) -> bool {
        self.arcade.points() > 0
    }

    fn get_ready(&mut self) {
        self.arcade.next_round();
        self.view.go_to_mouth(self.arcade.round.board());
        self.clock = Clock::Ready;
    }

    fn lay(&mut self) {
        self.refusal = self.arcade.round.lay(self.view.focus).err().map(Remark::refusal);
    }

    fn record(&self, context: &Context) {
        let (points, round) = (self.arcade.points(), self.arcade.round.number());
        let score = HighScore {
            points,
            round,
            seed: self.arcade.seed(),
            date: (context.today)(),
            game: self.arcade.id,
        };
        if points > 0 {
            context.progress.update_records(|records| records.add_high_score(score));
        }
    }
}

/// A game is not saved, so quitting ends it.
pub fn ask_before_quitting<S: Screen>() -> Nav<S> {
    let question = "Quitting ends your arcade game. Its points so far are kept.";
    let answers = [("Go back to it", Nav::STAY), ("Quit", Nav::QUIT)];
    Nav::ask(Dialog::choice("Quit?", question, answers), |_, nav, _| nav)
}

impl Screen for ArcadeScreen {
    /// A game that was left unfinished.
    type Answer = ArcadeScreen;

    fn heading(&self) -> Heading {
        Heading::new(
            format!("Arcade, seed {}", self.arcade.seed()),
            format!("Round {}", self.arcade.round.number()),
        )
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let (moves, leave) =
            (Binding::family(&Action::MOVES, "move"), Binding::new(Action::Back, "leave"));
        let mut bindings = match self.clock {
            Clock::Ready => vec![
                Binding::new(Action::Confirm, "start"),
                moves,
                Binding::new(Action::Cycle, "lay pipe"),
                leave,
            ],
            Clock::Running => vec![
                Binding::new(Action::Cycle, "lay pipe"),
                Binding::new(Action::Confirm, "rush for a bonus"),
                moves,
                Binding::new(Action::Back, "pause"),
            ],
            Clock::Paused => vec![
                Binding::new(Action::Confirm, "go on"),
                Binding::new(Action::Restart, "new game"),
                leave,
            ],
            Clock::Over(_) => {
                let next = if self.arcade.round.result() == Some(RoundResult::Won) {
                    "next round"
                } else {
                    "new game"
                };
                vec![
                    Binding::new(Action::Confirm, next),
                    Binding::new(Action::Replay, "replay"),
                    leave,
                ]
            }
        };
        bindings.extend(self.view.bindings());
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        let (is_lost, round) = (self.arcade.is_lost(), &mut self.arcade.round);
        self.view.handle_cursor(&input, round.board());
        self.refusal = None;
        let is_on_board = input.pressed() == Some(Target::Board);
        match (input, self.clock) {
            (Input::Action(Action::Back), Clock::Running) => self.clock = Clock::Paused,
            (Input::Action(Action::Back), _) => {
                self.record(context);
                let unfinished = ArcadeScreen::resume(self.arcade.clone(), self.seed);
                return if is_lost { Nav::CLOSE } else { Nav::answer(unfinished) };
            }
            (Input::Action(Action::Quit), _) => return ask_before_quitting(),
            (Input::Action(Action::Confirm), Clock::Running) if round.board() == round.fixed() => {
                self.refusal = Some(Remark::refusal("Lay a pipe before you rush the water."));
            }
            (Input::Action(Action::Confirm), Clock::Running) => round.rush(),
            // This was meant as a rush, and came a moment late.
            (Input::Action(Action::Confirm), Clock::Over(since)) if since < SETTLING / 3 => {}
            (Input::Action(Action::Confirm), Clock::Over(_)) if !is_lost => self.get_ready(),
            (Input::Action(Action::Confirm), Clock::Over(_))
            | (Input::Action(Action::Restart), _) => {
                return Nav::replace(ArcadeScreen::new(self.seed, context));
            }
            (Input::Action(Action::Confirm), _) => self.clock = Clock::Running,
            (Input::Action(Action::Replay), _) => {
                let heading = Heading::new("Replay", format!("Round {}", round.number()));
                return Nav::open(
                    Replay::new(heading, round.recording(), Par::Unknown, &context.settings)
                        .playing(),
                );
            }
            (Input::Action(Action::Cycle), _) => {
                self.clock = Clock::Running;
                self.lay();
            }
            (Input::Pointer(pointer), Clock::Ready | Clock::Running) if is_on_board => {
                self.view.focus =
                    self.view.cell_at(&pointer, round.board()).unwrap_or(self.view.focus);
                self.clock = Clock::Running;
                self.lay();
            }
            _ => {}
        }
        Nav::STAY
    }

    fn update(&mut self, elapsed: Duration, context: &Context) -> Nav<Self> {
        match &mut self.clock {
            Clock::Over(since) => *since += elapsed,
            Clock::Running => {
                let before = self.arcade.points();
                self.arcade.round.advance(elapsed);
                if self.arcade.points() != before {
                    self.record(context);
                }
                if self.arcade.round.result().is_some() {
                    self.clock = Clock::Over(Duration::ZERO);
                    self.refusal = None;
                }
            }
            Clock::Ready | Clock::Paused => {}
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status {
            is_animating: self.clock == Clock::Running
                || matches!(self.clock, Clock::Over(since) if since < SETTLING),
            guards_quitting: !self.arcade.is_lost()
                && (self.clock != Clock::Ready || self.has_points()),
            topic: Topic::Arcade,
            ..Status::default()
        }
    }

    fn attend(&mut self, attention: Attention, _: &Context) {
        if attention != Attention::KeyPressed && self.clock == Clock::Running {
            self.clock = Clock::Paused;
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (round, flow, cursor) = (&self.arcade.round, self.arcade.round.flow(), self.view.focus);
        let since_end = if let Clock::Over(since) = self.clock { Some(since) } else { None };
        let (position, settled) = match context.settings.reduced_motion {
            true => (round.position().ceil(), since_end.and(Some(SETTLING))),
            false => (round.position(), since_end),
        };
        let has_room = round.board().get(cursor) == Cell::Empty && since_end.is_none();
        let scene = Scene {
            water: Water::Running { flow, position, since_end: settled.unwrap_or_default() },
            cursor: since_end.is_none().then_some(cursor),
            ghost: round.queue().next().filter(|_| has_room).map(|pipe| (cursor, pipe)),
            ..Scene::new(round.board(), round.fixed())
        };
        let mut panel = self.view.draw(page, &context.theme, &scene);
        self.fill_panel(&mut panel, context);
    }
}
