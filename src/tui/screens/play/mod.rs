//! Playing a puzzle: building on its board, and then watching the water run.

mod builder;
mod coach;
mod panel;
mod run;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use self::builder::Builder;
use self::coach::Coach;
use self::run::Run;
use super::ending::Ending;
use super::open::Open;
use super::share::Share;
use super::{Editor, Replay};
use crate::game::{Place, Puzzle, Recording, Setup};
use crate::rules::{Board, Level, Outcome};
use crate::store::Best;
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{BoardView, Scene, Water};
use crate::tui::widgets::{Remark, spill_story};

pub struct Play {
    /// `None` for the editor's trial of a level, of which nothing is kept.
    place: Option<Place>,
    puzzle: Puzzle,
    view: BoardView,
    builder: Builder,
    coach: Coach,
    remark: Option<Remark>,
    /// The water, from the opening of the valve until the player builds again.
    run: Option<Run>,
}

impl Play {
    pub fn new(place: Place, context: &mut Context) -> Play {
        let setup = place.setup();
        let resumed = context.store.resume(&setup);
        let puzzle = resumed.unwrap_or_else(|| Puzzle::new(Arc::clone(&setup)));
        context.store.set_bookmark(&place, &puzzle);
        context.last_place = Some(place.clone());
        let mut play = Play::of_puzzle(Some(place), puzzle, context);
        if play.puzzle.board() != &setup.start {
            let afresh = context.keymap.label(Action::Restart);
            play.remark =
                Some(Remark::plain(format!("Resumed where you left off. {afresh} starts afresh.")));
        }
        play
    }

    pub fn trial(level: Level, context: &Context) -> Play {
        Play::of_puzzle(None, Puzzle::new(Arc::new(Setup::new(level, None))), context)
    }

    fn of_puzzle(place: Option<Place>, puzzle: Puzzle, context: &Context) -> Play {
        let board = puzzle.board();
        let view = BoardView::at(board.mouth().unwrap_or(board.inlet()));
        let coach = Coach::new(&puzzle, context);
        Play { place, puzzle, view, builder: Builder::default(), coach, remark: None, run: None }
    }

    /// Lays `board` over the player's own, as a move that can be undone.
    pub fn taking_over(mut self, board: &Board, helped: bool, context: &Context) -> Play {
        let had_work = self.remark.take().is_some() && self.puzzle.board() != board;
        if had_work {
            let undo = context.keymap.label(Action::Undo);
            self.remark =
                Some(Remark::plain(format!("{undo} brings back the board that you had here.")));
        }
        self.puzzle.adopt(board);
        if helped {
            self.puzzle.mark_helped();
        }
        self.save(context);
        self
    }

    fn save(&self, context: &Context) {
        if self.place.is_some() {
            context.store.save_puzzle(&self.puzzle);
        }
    }

    fn best(&self, context: &Context) -> Option<Arc<Best>> {
        self.place.as_ref().and_then(|_| context.store.best(self.puzzle.setup().fingerprint))
    }

    fn neighbour_bindings(&self) -> Vec<Binding> {
        let Some(place) = &self.place else { return Vec::new() };
        let in_footer = place.campaign().is_none();
        let neighbours = [
            (place.next(), Action::Next, "next"),
            (place.previous(), Action::Previous, "previous"),
        ];
        let existing = neighbours.into_iter().filter(|(place, ..)| place.is_some());
        existing
            .map(|(_, action, label)| Binding::new(action, label).in_footer(in_footer))
            .collect()
    }

    fn building_bindings(&self, context: &Context) -> Vec<Binding> {
        let has_resumed = self.remark.is_some()
            && !self.builder.has_moved()
            && self.puzzle.board() != &self.puzzle.setup().start;
        let mut bindings = vec![
            Binding::new(Action::Confirm, "open valve"),
            Binding::new(Action::Cycle, "pipe"),
            Binding::family(&Action::MOVES, "move"),
            Binding::family(&Action::DRAWS, "draw"),
            Binding::new(Action::Erase, "erase"),
            Binding::new(Action::Undo, "undo"),
            Binding::new(
                Action::Hint,
                if self.coach.hint().is_some() { "take hint" } else { "hint" },
            ),
            Binding::new(Action::Restart, "start afresh").in_footer(has_resumed),
        ];
        bindings.extend(self.neighbour_bindings());
        bindings.extend(self.view.zoom_bindings());
        bindings.extend([
            Binding::new(Action::OnTrack, "on track?"),
            Binding::new(Action::ShowMe, "show me"),
            Binding::family(&Action::lays(), "lay that pipe").in_footer(false),
            Binding::quiet(Action::CycleBack, "pipe before"),
            Binding::quiet(Action::Redo, "redo"),
            Binding::quiet(Action::Clear, "clear the board"),
            Binding::quiet(
                Action::Preview,
                if context.settings.preview { "preview off" } else { "preview on" },
            ),
            Binding::quiet(Action::Replay, "replay this board"),
            Binding::quiet(Action::Share, "share"),
        ]);
        if self.place.is_some() {
            bindings.extend([
                Binding::quiet(Action::Edit, "open in the editor"),
                Binding::quiet(Action::Open, "open a file"),
            ]);
        }
        bindings.extend(BoardView::jump_bindings());
        bindings
    }

    fn ending_bindings(&self, outcome: Outcome) -> Vec<Binding> {
        let mut bindings = match (outcome, &self.place) {
            (Outcome::Spilled, _) => vec![
                Binding::new(Action::Confirm, "mend the leak"),
                Binding::new(Action::Back, "build"),
            ],
            (Outcome::Delivered, Some(place)) if place.next().is_some() => {
                let label = if place.entry().is_some_and(|entry| entry.given().is_some()) {
                    "next board"
                } else {
                    "next level"
                };
                vec![
                    Binding::new(Action::Confirm, label),
                    Binding::new(Action::Back, "keep building"),
                ]
            }
            (Outcome::Delivered, _) => vec![
                Binding::new(Action::Confirm, "done"),
                Binding::new(Action::Back, "keep building"),
            ],
        };
        let is_daily = matches!(self.place, Some(Place::Daily(_))) && outcome == Outcome::Delivered;
        bindings.extend([
            Binding::new(Action::Replay, "replay"),
            Binding::new(Action::Share, if is_daily { "copy result" } else { "share" }),
            Binding::quiet(Action::Play, "run again"),
            Binding::quiet(Action::LEFT, "step back"),
        ]);
        bindings.extend(self.neighbour_bindings());
        bindings
    }

    fn build(&mut self, input: &Input, context: &mut Context) {
        match input {
            Input::Action(Action::Confirm) => self.run = Some(Run::start(self, context)),
            Input::Action(Action::Preview) => context.step_setting("preview", true),
            Input::Action(Action::Hint) => match self.coach.hint_when_ready(context) {
                Some(hint) => {
                    self.view.focus = hint.at;
                    self.puzzle.mark_helped();
                    let lay = hint.pipe.map_or(Action::Erase, Action::Lay);
                    self.build(&Input::Action(lay), context);
                }
                None => self.remark = Some(self.coach.ask_for_hint(&self.puzzle, context)),
            },
            Input::Action(Action::OnTrack) => {
                self.remark = Some(self.coach.ask_if_on_track(&self.puzzle, context))
            }
            _ => match self.builder.handle(input, &mut self.puzzle, &mut self.view) {
                Ok(false) => drop(self.remark.take_if(|remark| remark.is_refusal())),
                Ok(true) => {
                    self.remark = None;
                    self.coach.board_changed();
                    self.save(context);
                }
                Err(why) => self.remark = Some(Remark::refusal(why)),
            },
        }
    }

    /// Goes back to building, with the cursor on the leak if there was one.
    fn close_valve(&mut self) {
        let Some(run) = self.run.take() else { return };
        let flow = self.puzzle.flow();
        let leak = flow
            .spills()
            .first()
            .filter(|_| !flow.delivered() && run.transport.outcome().is_some());
        self.view.focus = leak.map_or(run.cursor, |leak| self.puzzle.cell_to_mend(leak));
        self.remark = leak.map(|_| Remark::bad(spill_story(flow)));
    }

    fn go_on(&mut self, context: &mut Context) -> Nav {
        let Some(place) = &self.place else { return Nav::Pop };
        let shelf =
            place.campaign().filter(|_| self.run.as_ref().is_some_and(|run| run.ends_campaign));
        match (shelf, place.next()) {
            (Some(shelf), _) => Nav::replace(Ending::new(shelf, &context.store)),
            (None, Some(next)) => Nav::replace(Play::new(next, context)),
            (None, None) => Nav::Pop,
        }
    }

    fn replay(&self, what: &str, board: &Board, context: &Context) -> Replay {
        let level = self.puzzle.level();
        let recording = Recording::new(level.board.clone(), board.clone());
        Replay::new(
            [what.to_owned(), level.name.clone()],
            recording,
            self.coach.par(),
            &context.settings,
        )
    }

    fn show_me(&mut self, context: &Context) -> Nav {
        match self.coach.goal() {
            Ok(goal) => {
                let replay = self.replay("Solution", goal.board(), context);
                self.puzzle.mark_helped();
                self.save(context);
                Nav::push(replay.playing())
            }
            Err(why) => {
                self.remark = Some(why);
                Nav::Stay
            }
        }
    }
}

impl Screen for Play {
    fn heading(&self) -> [String; 2] {
        [
            self.place.as_ref().map_or("Trial".to_owned(), Place::title),
            self.puzzle.level().name.clone(),
        ]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let Some(run) = &self.run else { return self.building_bindings(context) };
        let mut bindings = match run.transport.outcome() {
            Some(outcome) => self.ending_bindings(outcome),
            None => {
                let mut controls = run.transport.bindings();
                controls.insert(1, Binding::new(Action::Confirm, "skip"));
                controls.extend([
                    Binding::quiet(Action::Replay, "replay"),
                    Binding::new(Action::Back, "build"),
                ]);
                controls
            }
        };
        bindings.extend(self.view.zoom_bindings());
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let outcome = self.run.as_ref().and_then(|run| run.transport.outcome());
        let visit = |place: Option<Place>, context: &mut Context| {
            place.map_or(Nav::Stay, |place| Nav::replace(Play::new(place, context)))
        };
        match (&input, &mut self.run) {
            (Input::Action(Action::Next), _) => {
                return visit(self.place.as_ref().and_then(Place::next), context);
            }
            (Input::Action(Action::Previous), _) => {
                return visit(self.place.as_ref().and_then(Place::previous), context);
            }
            (Input::Action(Action::Open), _) => return Nav::push(Open::new()),
            (Input::Action(Action::ShowMe), _) => return self.show_me(context),
            (Input::Action(Action::Share), _) => {
                return Nav::push(Share::of_puzzle(&self.puzzle, self.place.as_ref(), context));
            }
            (Input::Action(Action::Edit), _) => {
                return self
                    .place
                    .as_ref()
                    .map_or(Nav::Stay, |place| Nav::push(Editor::of_place(place, context)));
            }
            (Input::Action(Action::Replay), run) => {
                // Taking the board over must find a run to close, and then lands on any leak.
                if let Some(run) = run {
                    run.skip();
                    return Nav::push(
                        self.replay("Replay", self.puzzle.board(), context).over_its_board(),
                    );
                }
                return Nav::push(self.replay("Replay", self.puzzle.board(), context));
            }
            (_, None) => self.build(&input, context),
            (Input::Action(Action::Confirm), Some(run)) => match outcome {
                None => run.skip(),
                Some(Outcome::Spilled) => self.close_valve(),
                Some(Outcome::Delivered) => return self.go_on(context),
            },
            (Input::Action(Action::Back), Some(_)) => self.close_valve(),
            (Input::Pointer(pointer), Some(_)) if outcome.is_some() && pointer.is_press() => {
                self.close_valve()
            }
            (_, Some(run)) => {
                run.transport.handle(&input);
                self.view.handle_zoom(&input);
            }
        }
        Nav::Stay
    }

    fn advance(&mut self, elapsed: Duration, context: &mut Context) {
        if self.coach.learn() {
            // Stars that were earned against a lower best-known score no longer hold.
            let raised = self
                .best(context)
                .zip(self.coach.par().score())
                .filter(|(best, par)| best.par < *par);
            if let Some((best, par)) = raised {
                context.store.offer_best(
                    self.puzzle.setup().fingerprint,
                    Best { par, ..Best::clone(&best) },
                );
            }
        }
        if let Some(run) = &mut self.run {
            run.transport.advance(elapsed, &context.settings);
        } else if let Some(advice) = self.coach.advice(context) {
            self.view.focus = advice.at.unwrap_or(self.view.focus);
            self.remark = Some(advice.remark);
            if advice.is_help {
                self.puzzle.mark_helped();
                self.save(context);
            }
        }
    }

    fn is_animating(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.transport.is_animating())
    }

    fn pause(&mut self) {
        if let Some(run) = &mut self.run {
            run.transport.playback.pause();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        if let Some(run) = &self.run {
            let panel = run.transport.draw_board(canvas, area, &mut self.view);
            return panel::draw_run(canvas, panel, self, run, context);
        }
        let scene = Scene {
            water: if context.settings.preview {
                Water::Preview(self.puzzle.flow())
            } else {
                Water::Off
            },
            cursor: Some(self.view.focus),
            ghost: self.coach.hint().and_then(|hint| Some((hint.at, hint.pipe?))),
            ..Scene::new(self.puzzle.board(), &self.puzzle.level().board)
        };
        let panel = self.view.draw(canvas, area, &scene);
        panel::draw_building(canvas, panel, self, context);
    }
}
