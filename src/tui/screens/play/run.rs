//! Opening the valve. The result is saved at once, so that quitting in mid-run costs nothing.

use std::sync::Arc;

use super::Play;
use crate::game::{Par, Place, Recording};
use crate::rules::Pos;
use crate::store::{Best, Store};
use crate::tui::context::Context;
use crate::tui::widgets::Transport;

pub struct Run {
    pub transport: Transport,
    /// Where the cursor was, while the view follows the water.
    pub cursor: Pos,
    pub earlier_best: Option<Arc<Best>>,
    pub earlier_par: Par,
    /// It delivers the campaign's last level, or the last one that was still to do.
    pub ends_campaign: bool,
}

impl Run {
    pub fn start(play: &mut Play, context: &Context) -> Run {
        let (level, board) = (play.puzzle.level(), play.puzzle.board());
        let mut run = Run {
            transport: Transport::new(
                Recording::new(level.board.clone(), board.clone()),
                &context.settings,
            ),
            cursor: play.view.focus,
            earlier_best: play.best(context),
            earlier_par: play.coach.par(),
            ends_campaign: false,
        };
        run.transport.playback.toggle();
        play.coach.board_changed();
        let Some(solution) = level.verify(board.clone()) else { return run };
        let score = solution.score();
        play.coach.offer(solution);
        if let Some(place) = &play.place {
            let par = play.coach.par().score().unwrap_or(score);
            let best = Best { score, par, helped: play.puzzle.helped(), board: board.clone() };
            if let Place::Daily(date) = *place {
                context.store.update_records(|records| records.add_daily(date, best.stars(level)));
            }
            context.store.offer_best(play.puzzle.setup().fingerprint, best);
            run.ends_campaign = ends_campaign(place, run.earlier_best.is_none(), &context.store);
        }
        run
    }

    pub fn skip(&mut self) {
        let playback = &mut self.transport.playback;
        if !playback.is_at_end() {
            playback.seek(playback.length());
        }
    }
}

fn ends_campaign(place: &Place, is_first_delivery: bool, store: &Store) -> bool {
    place.campaign().is_some_and(|shelf| {
        let all_delivered =
            || shelf.chapters().iter().flat_map(|pack| store.stars(pack)).all(|stars| stars > 0);
        place.next().is_none_or(|next| next.campaign().is_none())
            || (is_first_delivery && all_delivered())
    })
}
