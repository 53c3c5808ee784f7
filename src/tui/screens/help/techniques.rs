//! The page of the techniques that the player has met. Each picture is a step of its lesson, as
//! the reasoner takes it, so it can't be wrong.

use std::collections::BTreeSet;
use std::sync::Arc;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use crate::game::{Puzzle, campaign};
use crate::reasoner::{Argument, Sketch, Technique, settled_by};
use crate::rules::{Board, Pos};
use crate::tui::areas::{take_rows, to_u16, wrap};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::Input;
use crate::tui::widgets::Menu;
use crate::tui::widgets::board::{Scale, Scene, draw_picture};

/// In the order of [`Technique::PROVING`].
const SUMMARIES: [&str; 12] = [
    "A wet cell that can't leak needs a way in and a way out. If it has only two, its pipe is known.",
    "A cell with one way in can be wet only as the end of a stream, just as the run ends.",
    "Par says how many cells stay dry. Once you know which, all the others are wet.",
    "When the last pipe of a kind has its place, no other cell takes one.",
    "No join may close a group of cells off from the water, or finish the route too soon.",
    "A cross adds two streams, which leak or meet in a loop. When those are found, nothing else leaks.",
    "If a region has one door, the water goes through it.",
    "Every join links a light cell to a dark one, so the two colours have as many joins.",
    "A stream may leak only on OUT's tick or the one before. Any earlier cell is sealed.",
    "Each cell is fed by one that filled a tick sooner. Count back from OUT and from the dead ends.",
    "Joined cells fill one tick apart, so cells that are out of step don't join.",
    "Suppose one thing, and follow what is forced. If that breaks a rule, the opposite is true.",
];

struct Example {
    technique: Technique,
    fixed: Board,
    board: Board,
    sketch: Sketch,
    lit: BTreeSet<Pos>,
}

impl Example {
    fn new((technique, lesson): (Technique, Arc<Puzzle>)) -> Option<Example> {
        let (level, solution) = (&lesson.level, lesson.best_given.as_ref()?);
        let steps = Argument::new(level, solution, &|| false).steps;
        // The first forced opening is only the inlet's.
        let place = steps.iter().position(|step| {
            step.technique == technique
                && (technique != Technique::ForcedOpening
                    || !step.settled.is_empty() && step.cells.iter().all(|&at| level.is_free(at)))
        })?;
        let step = &steps[place];
        Some(Example {
            technique,
            fixed: level.board.clone(),
            board: settled_by(&steps[..place], &level.board, solution.board()),
            sketch: Sketch::of(&steps[..=place], &level.board).counting(Some(step)),
            lit: if step.cells.is_empty() { &step.subjects } else { &step.cells }
                .iter()
                .copied()
                .collect(),
        })
    }
}

pub struct Techniques {
    examples: Vec<Example>,
    menu: Menu,
}

impl Techniques {
    pub fn new(context: &Context) -> Techniques {
        let records = context.store.records();
        let met = campaign::lessons()
            .into_iter()
            .filter(|(technique, _)| records.techniques.contains(technique));
        Techniques { examples: met.filter_map(Example::new).collect(), menu: Menu::default() }
    }

    pub fn handle(&mut self, input: &Input) {
        self.menu.handle(input, self.examples.len());
    }

    pub fn draw_list(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let theme = canvas.theme;
        canvas.line(
            &mut area,
            format!("  Met so far: {} of {}", self.examples.len(), Technique::PROVING.len())
                .fg(theme.dim),
        );
        self.menu.draw(canvas, area, self.examples.len(), |row| {
            let technique = self.examples[row].technique;
            [
                technique.title().into(),
                technique
                    .grade()
                    .map(|grade| grade.to_string())
                    .unwrap_or_default()
                    .fg(theme.dim)
                    .into(),
            ]
        });
    }

    pub fn draw_chosen(&self, canvas: &mut Canvas, mut area: Rect) {
        let theme = canvas.theme;
        let Some(example) = self.examples.get(self.menu.row) else {
            take_rows(&mut area, 1);
            let words = "Each way of reasoning that a hint or a lesson shows you is kept here, with a picture. You have met none yet.";
            return canvas.text(&mut area, words, theme.text);
        };
        let summary = SUMMARIES[example.technique as usize];
        let room = area.height.saturating_sub(to_u16(wrap(summary, area.width).len()) + 1);
        let scene = Scene {
            lit: Some(&example.lit),
            sketch: Some(&example.sketch),
            ..Scene::new(&example.board, &example.fixed)
        };
        draw_picture(canvas, take_rows(&mut area, room.min(17)), &scene, Scale::Usual);
        canvas.line(&mut area, Line::from(example.technique.title().fg(theme.hint).bold()));
        canvas.text(&mut area, summary, theme.text);
    }
}
