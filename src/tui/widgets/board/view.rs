//! What part of a board is in view, at what scale, and with which labels.

use std::cell::Cell;
use std::rc::Rc;

use super::description::describe;
use super::layout::Fitting;
use super::{Canvas, Labels, Scale, Scene, Window, draw_cells, minimap, rulers};
use crate::formats::picture::Numbering;
use crate::rules::{Board, Flow, Pos, Side};
use crate::tui::input::Pointer;
use crate::tui::widgets::{Panel, slide};
use crate::tui::{Action, Binding, Input, Page, Target, Theme};

/// How many cells a notch of the wheel scrolls.
const WHEEL_STEP: usize = 4;
/// How many cells are kept in view round the focus.
const MARGIN: usize = 2;

/// The labels that the player has asked for, which hold from board to board and screen to screen.
pub type ChosenLabels = Rc<Cell<Option<Labels>>>;

#[derive(Clone, Debug, Default)]
pub struct BoardView {
    /// The cell that is kept in view: the cursor, or the front of the water.
    pub focus: Pos,
    /// The player's choice. Without one, the largest scale that fits.
    zoom: Option<Scale>,
    best_fit: Scale,
    /// The player's choice, and what is shown without one.
    labels: ChosenLabels,
    pub usual_labels: Labels,
    /// What the last frame showed.
    window: Window,
    /// The cell last under the pointer. The board must not slide away from beneath it.
    pointed: Option<Pos>,
}

impl BoardView {
    pub fn at_mouth(board: &Board) -> BoardView {
        let mut view = BoardView::default();
        view.go_to_mouth(board);
        view
    }

    pub fn sharing(self, labels: &ChosenLabels) -> BoardView {
        BoardView { labels: labels.clone(), ..self }
    }

    /// Moves the focus to the cell that the inlet faces, where building begins.
    pub fn go_to_mouth(&mut self, board: &Board) {
        self.focus = board.mouth().unwrap_or(board.inlet());
    }

    /// Whether the cursor's place is hard to read off the rulers.
    pub fn is_crowded(&self) -> bool {
        self.window.scrolls || self.window.scale.is_one_row()
    }

    pub fn labels(&self) -> Labels {
        self.labels.get().unwrap_or(self.usual_labels)
    }

    fn next_labels(&self) -> (Labels, &'static str) {
        match self.labels() {
            None => (Some(Numbering::Ticks), "ticks"),
            Some(Numbering::Ticks) => (Some(Numbering::Codes), "codes"),
            Some(Numbering::Codes) => (None, "no numbers"),
        }
    }

    /// The zoom and the labels.
    pub fn bindings(&self) -> [Binding; 2] {
        [
            Binding::new(Action::Zoom, "zoom")
                .in_footer(self.window.scrolls || self.zoom.is_some()),
            Binding::quiet(Action::Labels, self.next_labels().1),
        ]
    }

    /// For a screen whose focus is a cursor.
    pub fn jump_bindings(&self) -> Vec<Binding> {
        let page = Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false);
        let jumps = [
            Binding::quiet(Action::GoTo, "go to a cell"),
            Binding::family(&[Action::First, Action::Last], "inlet, outlet").in_footer(false),
        ];
        jumps.into_iter().chain(self.window.scrolls.then_some(page)).collect()
    }

    /// Takes the keys of [`BoardView::bindings`].
    pub fn handle(&mut self, input: &Input) {
        match input.action() {
            Some(Action::Zoom) => {
                let next = self.zoom.unwrap_or(self.best_fit).next();
                self.zoom = Some(next).filter(|&next| next != self.best_fit);
            }
            Some(Action::Labels) => self.labels.set(Some(self.next_labels().0)),
            _ => {}
        }
    }

    /// Moves the focus as a cursor, and zooms.
    pub fn handle_cursor(&mut self, input: &Input, board: &Board) {
        self.handle(input);
        let Pos { row, col } = self.focus;
        self.focus = match *input {
            Input::Action(Action::Move(side)) => {
                board.neighbour(self.focus, side).unwrap_or(self.focus)
            }
            Input::Action(Action::First) => board.inlet(),
            Input::Action(Action::Last) => board.outlet(),
            Input::Action(Action::PageUp) => Pos::new(row.saturating_sub(self.window.rows), col),
            Input::Action(Action::PageDown) => Pos::new(row + self.window.rows, col),
            Input::Pointer(pointer) if pointer.target == Target::Minimap => {
                minimap::cell_at(&pointer, board)
            }
            Input::Pointer(Pointer { target: Target::Cell(at), .. }) => at,
            Input::Scroll(side) => self.scroll(side, board),
            _ => self.focus,
        };
        self.keep_within(board);
    }

    /// Moves the window, and gives the focus that goes with it.
    fn scroll(&mut self, side: Side, board: &Board) -> Pos {
        let steps = if self.window.scrolls { WHEEL_STEP } else { 1 };
        let moved = |from| (0..steps).fold(from, |at, _| board.neighbour(at, side).unwrap_or(at));
        self.window.origin = moved(self.window.origin);
        moved(self.focus)
    }

    pub fn keep_within(&mut self, board: &Board) {
        self.focus =
            Pos::new(self.focus.row.min(board.height() - 1), self.focus.col.min(board.width() - 1));
    }

    /// The cell under a pointer that was pressed on the board. A drag past the edge of the window
    /// gives the next cell beyond it, so that the board scrolls.
    pub fn cell_at(&mut self, pointer: &Pointer, board: &Board) -> Option<Pos> {
        let (x, y) = Some(pointer).filter(|pointer| pointer.target == Target::Board)?.offset();
        let Window { origin, scale, area, .. } = self.window;
        let mut at = Pos::new(
            origin.row + y / usize::from(scale.height()),
            origin.col + x / usize::from(scale.width()),
        );
        let beyond = [
            pointer.at.x >= area.right(),
            pointer.at.y >= area.bottom(),
            pointer.at.x < area.x,
            pointer.at.y < area.y,
        ];
        for (side, _) in Side::ALL.into_iter().zip(beyond).filter(|&(_, beyond)| beyond) {
            at = board.neighbour(at, side).unwrap_or(at);
        }
        self.pointed = Some(at).filter(|&at| board.contains(at));
        self.pointed
    }

    /// Keeps to the nearest front of the water, and at the end goes to where the run ended.
    pub fn follow(&mut self, board: &Board, flow: &Flow, tick: usize) {
        self.focus = match flow.spills().first() {
            _ if tick < flow.tick() => {
                flow.layer(tick).min_by_key(|at| at.distance(self.focus)).unwrap_or(self.focus)
            }
            Some(spill) if !flow.delivered() => spill.at,
            _ => board.outlet(),
        };
        // One jump that centres the water is calmer than a creep after it, and repaints far less.
        let Pos { row, col } = self.focus;
        let corners = [
            Pos::new(row.saturating_sub(MARGIN), col.saturating_sub(MARGIN)),
            Pos::new((row + MARGIN).min(board.height() - 1), (col + MARGIN).min(board.width() - 1)),
        ];
        if corners.iter().any(|&at| self.window.square(at).is_none()) {
            self.window = Window::default();
        }
    }

    /// Draws the board with room for a panel, the two of them centred. It may move the heading and
    /// the footer to make room.
    pub fn draw<'a>(&mut self, page: &'a mut Page, theme: &'a Theme, scene: &Scene) -> Panel<'a> {
        let text_rows = scene.slide.map_or(0, |it| slide::rows(it, page.parts.body.width));
        let fitting =
            Fitting { board: scene.board, window: page.buffer.area, parts: page.parts, text_rows };
        self.best_fit = fitting.best_scale();
        let scale = self.zoom.unwrap_or(self.best_fit);
        let (layout, scene) = (fitting.layout(scale), &Scene { labels: self.labels(), ..*scene });
        page.parts = layout.parts;
        let margin = if self.pointed == Some(self.focus) { 0 } else { MARGIN };
        self.window = self.window.scrolled(layout.board, scale, scene.board, self.focus, margin);
        let (window, all, buffer) = (&self.window, page.buffer.area, &mut page.buffer);
        let whole = [0..scene.board.height(), 0..scene.board.width()];
        let (area, rim, shown) = if scale == Scale::Overview {
            let map = minimap::draw(buffer, theme, layout.board, scene, None);
            page.targets.push((map, Target::Minimap));
            (map, 0, whole)
        } else {
            let map = minimap::draw(buffer, theme, layout.map, scene, Some(window));
            draw_cells(buffer, theme, scene, window);
            page.targets.extend([(window.area, Target::Board), (map, Target::Minimap)]);
            page.chosen = scene.cursor.and_then(|at| window.square(at)).map(|square| square.hub());
            (window.area, window.rim, window.shown())
        };
        let top = layout.has_column_ruler.then(|| area.y - 1 - rim);
        rulers::draw(&mut Canvas::new(buffer, theme, all), area, top, shown, scene.cursor);
        let mut panel = Panel::new(page, layout.panel, theme);
        panel.is_compact = fitting.is_compact();
        if let Some(cursor) = scene.cursor.filter(|_| theme.describes) {
            panel.text(&describe(scene, cursor), theme.text);
        }
        panel
    }
}
