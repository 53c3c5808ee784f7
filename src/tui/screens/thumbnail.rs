//! The picture beside a list, of the entry that is chosen.

use ratatui::layout::Rect;

use crate::game::library::CatalogPlace;
use crate::game::{Par, Recording};
use crate::tui::Context;
use crate::tui::widgets::Panel;
use crate::tui::widgets::board::{Picture, Scene};

#[derive(Default)]
pub struct Thumbnail {
    /// Kept, so that it is not run again for every frame.
    run: Option<Recording>,
}

impl Thumbnail {
    pub fn panel<'a>(
        &'a mut self,
        area: Rect,
        chosen: &CatalogPlace,
        context: &'a Context,
    ) -> Panel<'a> {
        let (theme, puzzle) = (&context.theme, chosen.puzzle());
        let (level, best) = (&puzzle.level, context.progress.best(&puzzle));
        let shown = best.as_ref().map_or(&puzzle.start, |best| &best.board);
        self.run.take_if(|run| (run.board(), &run.fixed) != (shown, &level.board));
        let run = self.run.get_or_insert_with(|| Recording::of_level(level, shown.clone()));
        let scene =
            if best.is_some() { Scene::of_run(run) } else { Scene::new(run.board(), &run.fixed) };
        let mut facts = vec![format!("{}×{}", level.board.width(), level.board.height())];
        facts.extend((!level.limits.is_free()).then(|| level.limits.to_string()));
        facts.extend(match context.progress.par(&puzzle) {
            Par::Claimed(par) => Some(format!("par {par}, unconfirmed")),
            par => par.proven().map(|par| format!("par {par}")),
        });
        facts.extend(best.map(|best| {
            format!("your best {}{}", best.score, if best.helped { ", with help" } else { "" })
        }));
        let mut panel = Panel::new(area, theme);
        panel.add(area.height.saturating_sub(6), Picture(scene, theme));
        panel.gap();
        panel.centred_text(&facts.join(" · "), theme.text);
        panel.centred_text(&chosen.pack().about, theme.dim);
        panel
    }
}
