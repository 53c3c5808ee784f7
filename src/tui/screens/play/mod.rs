//! Playing a puzzle: building on its board, and then watching the water run.

mod building;
mod coach;
mod panel;
mod tools;
mod watching;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use self::coach::Coach;
use self::tools::Tools;
use self::watching::Run;
use super::Replay;
use super::share::Share;
use crate::game::{Origin, Puzzle, Recording, Setup};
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
    origin: Option<Origin>,
    puzzle: Puzzle,
    view: BoardView,
    tools: Tools,
    coach: Coach,
    remark: Option<Remark>,
    /// The water, from the opening of the valve until the player builds again.
    run: Option<Run>,
}

impl Play {
    pub fn new(origin: Origin, context: &mut Context) -> Play {
        let setup = origin.setup();
        let resumed = context.store.resume(&setup);
        let puzzle = resumed.unwrap_or_else(|| Puzzle::new(Arc::clone(&setup)));
        context.store.set_bookmark(&origin, &puzzle);
        context.last_origin = Some(origin.clone());
        let mut play = Play::of_puzzle(Some(origin), puzzle, context);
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

    fn of_puzzle(origin: Option<Origin>, puzzle: Puzzle, context: &Context) -> Play {
        let board = puzzle.board();
        let view = BoardView::at_mouth(board);
        let coach = Coach::new(&puzzle, context);
        Play { origin, puzzle, view, tools: Tools::default(), coach, remark: None, run: None }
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
        if self.origin.is_some() {
            context.store.save_puzzle(&self.puzzle);
        }
    }

    fn best(&self, context: &Context) -> Option<Arc<Best>> {
        self.origin.as_ref().and_then(|_| context.store.best(self.puzzle.setup().fingerprint))
    }

    fn neighbour_bindings(&self) -> Vec<Binding> {
        let Some(origin) = &self.origin else { return Vec::new() };
        let in_footer = origin.campaign().is_none();
        let neighbours = [
            (origin.next(), Action::Next, "next"),
            (origin.previous(), Action::Previous, "previous"),
        ];
        let existing = neighbours.into_iter().filter(|(origin, ..)| origin.is_some());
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
            self.origin.as_ref().map_or("Trial".to_owned(), Origin::title),
            self.puzzle.level().name.clone(),
        ]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        self.run
            .as_ref()
            .map_or_else(|| self.building_bindings(context), |run| self.run_bindings(run))
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let origin = self.origin.as_ref();
        let visit = |origin: Option<Origin>, context: &mut Context| {
            origin.map_or(Nav::Stay, |origin| Nav::replace(Play::new(origin, context)))
        };
        match input {
            Input::Action(Action::Next) => visit(origin.and_then(Origin::next), context),
            Input::Action(Action::Previous) => visit(origin.and_then(Origin::previous), context),
            Input::Action(Action::Share) => {
                Nav::push(Share::of_puzzle(&self.puzzle, origin, context))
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
            run.viewer.advance(elapsed, &context.settings);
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
        self.run.as_ref().is_some_and(|run| run.viewer.is_animating())
    }

    fn pause(&mut self) {
        if let Some(run) = &mut self.run {
            run.viewer.playback.pause();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        if let Some(run) = &self.run {
            let panel = run.viewer.draw_board(canvas, area, &mut self.view);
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
