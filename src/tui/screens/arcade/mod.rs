//! The arcade: building against the water.

mod panel;

use std::time::Duration;

use ratatui_core::layout::Rect;

use super::Replay;
use super::dialog::{Answer, Dialog};
use crate::game::Par;
use crate::game::arcade::{Arcade, RoundResult};
use crate::rules::Cell;
use crate::store::HighScore;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen, Topic};
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::{BoardView, SETTLING, Scene, Water};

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

    pub fn resume(arcade: Arcade, seed: Option<u64>) -> ArcadeScreen {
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
            context.store.update_records(|records| records.add_high_score(score));
        }
    }
}

/// A game is not saved, so quitting ends it.
pub fn ask_before_quitting() -> Nav {
    let answers = [Answer::new("Go back to it", |_| Nav::Pop), Answer::new("Quit", |_| Nav::Quit)];
    Nav::push(Dialog::choice(
        "Quit?",
        "Quitting ends your arcade game. Its points so far are kept.",
        answers,
    ))
}

impl Screen for ArcadeScreen {
    fn heading(&self) -> [String; 2] {
        [
            format!("Arcade, seed {}", self.arcade.seed()),
            format!("Round {}", self.arcade.round.number()),
        ]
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
                Binding::quiet(Action::Pause, "pause"),
                Binding::new(Action::Back, "pause"),
            ],
            Clock::Paused => vec![
                Binding::new(Action::Confirm, "go on"),
                Binding::quiet(Action::Pause, "go on"),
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (is_lost, round) = (self.arcade.is_lost(), &mut self.arcade.round);
        self.view.handle_cursor(&input, round.board());
        self.refusal = None;
        match (input, self.clock) {
            (Input::Action(Action::Back | Action::Pause), Clock::Running) => {
                self.clock = Clock::Paused
            }
            (Input::Action(Action::Back), _) => {
                self.record(context);
                let unfinished = Reply::ArcadeLeft(Box::new(self.arcade.clone()), self.seed);
                return if is_lost { Nav::Pop } else { Nav::Return(unfinished) };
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
            (Input::Action(Action::Confirm | Action::Pause), _) => self.clock = Clock::Running,
            (Input::Action(Action::Replay), _) => {
                let heading = ["Replay".to_owned(), format!("Round {}", round.number())];
                return Nav::push(
                    Replay::new(heading, round.recording(), Par::Unknown, &context.settings)
                        .playing(),
                );
            }
            (Input::Action(Action::Cycle), _) => {
                self.clock = Clock::Running;
                self.lay();
            }
            (Input::Pointer(pointer), Clock::Ready | Clock::Running)
                if pointer.is_press() && pointer.target == Target::Board =>
            {
                self.view.focus =
                    self.view.cell_at(&pointer, round.board()).unwrap_or(self.view.focus);
                self.clock = Clock::Running;
                self.lay();
            }
            _ => {}
        }
        Nav::Stay
    }

    fn advance(&mut self, elapsed: Duration, context: &Context) {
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
    }

    fn is_animating(&self) -> bool {
        self.clock == Clock::Running || matches!(self.clock, Clock::Over(since) if since < SETTLING)
    }

    fn help_topic(&self) -> Topic {
        Topic::Arcade
    }

    fn is_against_the_clock(&self) -> bool {
        true
    }

    fn has_unsaved_work(&self) -> bool {
        !self.arcade.is_lost() && (self.clock != Clock::Ready || self.arcade.points() > 0)
    }

    fn pause(&mut self) {
        if self.clock == Clock::Running {
            self.clock = Clock::Paused;
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: Rect, context: &Context) {
        let (round, cursor) = (&self.arcade.round, self.view.focus);
        let since_end = if let Clock::Over(since) = self.clock { Some(since) } else { None };
        let position = if context.settings.reduced_motion {
            round.position().ceil()
        } else {
            round.position()
        };
        let is_empty = round.board().get(cursor) == Cell::Empty;
        let scene = Scene {
            water: Water::Running {
                flow: round.flow(),
                position,
                since_end: since_end
                    .map(|since| if context.settings.reduced_motion { SETTLING } else { since })
                    .unwrap_or_default(),
            },
            cursor: since_end.is_none().then_some(cursor),
            ghost: round
                .queue()
                .next()
                .filter(|_| is_empty && since_end.is_none())
                .map(|pipe| (cursor, pipe)),
            ..Scene::new(round.board(), round.fixed())
        };
        let panel = self.view.draw(canvas, &scene);
        self.draw_panel(canvas, panel, context);
    }
}
