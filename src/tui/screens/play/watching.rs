//! The keys of a puzzle from the opening of its valve until the player builds again.

use std::sync::Arc;

use super::Play;
use crate::game::{Entry, Origin, Par, Recording};
use crate::rules::{Outcome, Pos};
use crate::store::{Best, Store};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav};
use crate::tui::screens::ending::Ending;
use crate::tui::widgets::{Remark, RunViewer, spill_story};

pub struct Run {
    pub viewer: RunViewer,
    /// Where the cursor was, while the view follows the water.
    cursor: Pos,
    pub earlier_best: Option<Arc<Best>>,
    pub earlier_par: Par,
    /// It delivers the campaign's last level, or the last one that was still to do.
    ends_campaign: bool,
}

impl Run {
    fn skip(&mut self) {
        let playback = &mut self.viewer.playback;
        if !playback.is_at_end() {
            playback.seek(playback.length());
        }
    }
}

impl Play {
    /// The result is saved at once, so that quitting in mid-run costs nothing.
    pub(super) fn open_valve(&mut self, context: &Context) {
        let (level, board) = (self.puzzle.level(), self.puzzle.board());
        let mut run = Run {
            viewer: RunViewer::new(
                Recording::new(level.board.clone(), board.clone()),
                &context.settings,
            ),
            cursor: self.view.focus,
            earlier_best: self.best(context),
            earlier_par: self.coach.par(),
            ends_campaign: false,
        };
        run.viewer.playback.toggle();
        self.coach.board_changed();
        let run = self.run.insert(run);
        let Some(solution) = level.verify(board.clone()) else { return };
        let score = solution.score();
        self.coach.offer(solution);
        if let Some(origin) = &self.origin {
            let par = self.coach.par().score().unwrap_or(score);
            let best = Best { score, par, helped: self.puzzle.helped(), board: board.clone() };
            if let Origin::Daily(date) = *origin {
                context.store.update_records(|records| records.add_daily(date, best.stars(level)));
            }
            context.store.offer_best(self.puzzle.setup().fingerprint, best);
            if score >= par {
                context.store.move_bookmark_past(origin);
            }
            run.ends_campaign = ends_campaign(origin, run.earlier_best.is_none(), &context.store);
        }
    }

    pub(super) fn run_bindings(&self, run: &Run) -> Vec<Binding> {
        let mut bindings = match run.viewer.outcome() {
            Some(outcome) => self.ending_bindings(outcome, run.ends_campaign),
            None => {
                let mut controls = run.viewer.bindings();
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

    fn ending_bindings(&self, outcome: Outcome, ends_campaign: bool) -> Vec<Binding> {
        let mut bindings = match (outcome, &self.origin) {
            (Outcome::Spilled, _) => vec![
                Binding::new(Action::Confirm, "mend the leak"),
                Binding::new(Action::Back, "build"),
            ],
            (Outcome::Delivered, Some(origin)) if origin.next().is_some() => {
                let label = match origin.next() {
                    _ if ends_campaign => "finish",
                    Some(Origin::Listed { entry: 0, .. }) => "next chapter",
                    _ if origin.entry().and_then(Entry::given).is_some() => "next board",
                    _ => "next level",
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
        let is_daily =
            matches!(self.origin, Some(Origin::Daily(_))) && outcome == Outcome::Delivered;
        bindings.extend([
            Binding::new(Action::Replay, "replay"),
            Binding::new(Action::Share, if is_daily { "copy result" } else { "share" }),
            Binding::quiet(Action::Play, "run again"),
            Binding::quiet(Action::LEFT, "step back"),
        ]);
        bindings.extend(self.neighbour_bindings());
        bindings
    }

    pub(super) fn watch(&mut self, input: &Input, context: &mut Context) -> Nav {
        let Some(run) = &mut self.run else { return Nav::Stay };
        match (input, run.viewer.outcome()) {
            (Input::Action(Action::Confirm), None) => run.skip(),
            (Input::Action(Action::Confirm), Some(Outcome::Delivered)) => {
                return self.go_on(context);
            }
            (Input::Action(Action::Confirm | Action::Back), _) => self.close_valve(),
            (Input::Pointer(pointer), Some(_)) if pointer.is_press() => self.close_valve(),
            (Input::Action(Action::Replay), _) => {
                // So that taking the board over lands on the leak, if there is one.
                run.skip();
                return Nav::push(
                    self.replay("Replay", self.puzzle.board(), context).over_its_board(),
                );
            }
            _ => {
                run.viewer.handle(input);
                self.view.handle_zoom(input);
            }
        }
        Nav::Stay
    }

    /// Goes back to building, with the cursor on the leak if there was one.
    fn close_valve(&mut self) {
        let Some(run) = self.run.take() else { return };
        let flow = self.puzzle.flow();
        let leak =
            flow.spills().first().filter(|_| !flow.delivered() && run.viewer.outcome().is_some());
        self.view.focus = leak.map_or(run.cursor, |leak| self.puzzle.cell_to_mend(leak));
        self.remark = leak.map(|_| Remark::bad(spill_story(flow)));
    }

    fn go_on(&mut self, context: &mut Context) -> Nav {
        let Some(origin) = &self.origin else { return Nav::Pop };
        let catalog =
            origin.campaign().filter(|_| self.run.as_ref().is_some_and(|run| run.ends_campaign));
        match (catalog, origin.next()) {
            (Some(catalog), _) => Nav::replace(Ending::new(catalog, &context.store)),
            (None, Some(next)) => Nav::replace(Play::new(next, context)),
            (None, None) => Nav::Pop,
        }
    }
}

fn ends_campaign(origin: &Origin, is_first_delivery: bool, store: &Store) -> bool {
    origin.campaign().is_some_and(|catalog| {
        let all_delivered =
            || catalog.chapters().iter().flat_map(|pack| store.stars(pack)).all(|stars| stars > 0);
        origin.next().is_none_or(|next| next.campaign().is_none())
            || (is_first_delivery && all_delivered())
    })
}
