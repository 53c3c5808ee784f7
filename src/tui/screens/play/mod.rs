//! Playing a puzzle: building on its board, and then watching the water run.

mod builder;
mod building;
mod coach;
mod panel;
mod run;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use self::builder::Builder;
use self::coach::Coach;
use self::run::Run;
use super::Replay;
use super::share::Share;
use crate::game::{Place, Puzzle, Recording, Setup};
use crate::rules::{Board, Level};
use crate::store::Best;
use crate::tui::action::Action;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::Remark;
use crate::tui::widgets::board::{BoardView, Scene, Water};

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
        let view = BoardView::at_mouth(board);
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
}

impl Screen for Play {
    fn heading(&self) -> [String; 2] {
        [
            self.place.as_ref().map_or("Trial".to_owned(), Place::title),
            self.puzzle.level().name.clone(),
        ]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        self.run
            .as_ref()
            .map_or_else(|| self.building_bindings(context), |run| self.run_bindings(run))
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let place = self.place.as_ref();
        let visit = |place: Option<Place>, context: &mut Context| {
            place.map_or(Nav::Stay, |place| Nav::replace(Play::new(place, context)))
        };
        match input {
            Input::Action(Action::Next) => visit(place.and_then(Place::next), context),
            Input::Action(Action::Previous) => visit(place.and_then(Place::previous), context),
            Input::Action(Action::Share) => {
                Nav::push(Share::of_puzzle(&self.puzzle, place, context))
            }
            _ if self.run.is_some() => self.watch(&input, context),
            _ => self.build(&input, context),
        }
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
            // That a bare board is on track is no news.
            if advice.is_help
                && (advice.at.is_some() || self.puzzle.board() != &self.puzzle.level().board)
            {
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
