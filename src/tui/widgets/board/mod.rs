//! The one view of a board, which play, replay, the editor and the arcade all use.
//!
//! It looks only at the cells in the window, so a frame costs the same on any board.

mod effects;
mod hollow;
mod lines;
mod minimap;
mod rock;
mod scale;
mod scene;
mod solid;

use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::effects::SETTLING;
pub use self::scale::Scale;
use self::scale::Window;
use self::scene::Tile;
pub use self::scene::{Scene, Water};
use crate::formats::level;
use crate::game::Recording;
use crate::rules::{Board, Flow, Pipe, Pos, Side};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target, centred, take_columns, take_last_rows, take_rows};
use crate::tui::screen::{Binding, Input, Pointer};

/// The room that a screen has for its words.
pub struct Panel {
    pub area: Rect,
    /// The window is small, and this is a few lines under the board.
    pub compact: bool,
}

#[derive(Clone, Debug, Default)]
pub struct BoardView {
    /// The cell that is kept in view: the cursor, or the front of the water.
    pub focus: Pos,
    /// The player's choice. Without one, the largest scale that fits.
    zoom: Option<Scale>,
    best_fit: Scale,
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

    /// Moves the focus to the cell that the inlet faces, where building begins.
    pub fn go_to_mouth(&mut self, board: &Board) {
        self.focus = board.mouth().unwrap_or(board.inlet());
    }

    pub fn scrolls(&self) -> bool {
        self.window.scrolls
    }

    pub fn zoom_bindings(&self) -> [Binding; 2] {
        let (matters, scale) = (self.window.scrolls || self.zoom.is_some(), self.window.scale);
        [
            Binding::new(Action::ZoomOut, "zoom out")
                .in_footer(matters && scale.smaller() != scale),
            Binding::new(Action::ZoomIn, "zoom in").in_footer(matters && scale.larger() != scale),
        ]
    }

    /// For a screen whose focus is a cursor.
    pub fn jump_bindings() -> [Binding; 2] {
        [
            Binding::family(&[Action::First, Action::Last], "inlet, outlet").in_footer(false),
            Binding::family(&[Action::PageUp, Action::PageDown], "page").in_footer(false),
        ]
    }

    pub fn handle_zoom(&mut self, input: &Input) {
        let current = self.zoom.unwrap_or(self.best_fit);
        let next = match input {
            Input::Action(Action::ZoomOut) => current.smaller(),
            Input::Action(Action::ZoomIn) => current.larger(),
            _ => return,
        };
        self.zoom = Some(next).filter(|&next| next != self.best_fit);
    }

    /// Moves the focus as a cursor, and zooms.
    pub fn handle_cursor(&mut self, input: &Input, board: &Board) {
        self.handle_zoom(input);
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
            _ => self.focus,
        };
        self.keep_within(board);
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
    }

    /// Draws the board with room for a panel, the two of them centred.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, scene: &Scene) -> Panel {
        let compact = area.width < 68 || area.height < 16;
        let (place, map, panel) = if compact {
            self.lay_out_compact(area, scene.board)
        } else {
            self.lay_out_wide(area, scene.board)
        };
        let margin = if self.pointed == Some(self.focus) { 0 } else { 2 };
        self.window = self.window.scrolled(
            place,
            self.zoom.unwrap_or(self.best_fit),
            scene.board,
            self.focus,
            margin,
        );
        draw_window(canvas, &self.window, scene);
        canvas.target(self.window.area, Target::Board);
        if self.window.scrolls {
            let map = minimap::draw(canvas, map, scene, Some(&self.window));
            canvas.target(map, Target::Minimap);
        }
        Panel { area: panel, compact }
    }

    /// Chooses the scale for `room`, and says how much of the board it would show.
    fn fit(&mut self, room: Rect, board: &Board) -> Window {
        self.best_fit = Scale::best_fit(board, room, Scale::Huge);
        Window::default().scrolled(room, self.zoom.unwrap_or(self.best_fit), board, self.focus, 0)
    }

    /// The places of the board, the minimap and the panel.
    fn lay_out_wide(&mut self, area: Rect, board: &Board) -> (Rect, Rect, Rect) {
        const PANEL_HEIGHT: u16 = 21;
        let (panel_width, gap) = if area.width >= 120 { (35, 4) } else { (28, 2) };
        let room = Rect { width: area.width - panel_width - gap - 2, ..area };
        let window = self.fit(room, board);
        let map_rows = if window.scrolls { (area.height / 3).clamp(6, 14) - 1 } else { 0 };
        let height = window.area.height.max(PANEL_HEIGHT + map_rows).min(area.height);
        let mut both = centred(area, window.area.width + gap + panel_width, height);
        let place = take_columns(&mut both, window.area.width);
        take_columns(&mut both, gap);
        // Clear of the heading.
        take_rows(&mut both, u16::from(height + 1 >= area.height));
        (place, take_last_rows(&mut both, map_rows), both)
    }

    fn lay_out_compact(&mut self, mut area: Rect, board: &Board) -> (Rect, Rect, Rect) {
        const PANEL_HEIGHT: u16 = 3;
        const MAP_WIDTH: u16 = 9;
        let room = Rect { height: area.height.saturating_sub(PANEL_HEIGHT), ..area };
        let window = self.fit(room, board);
        let spare = room.height - window.area.height;
        let panel = take_last_rows(&mut area, PANEL_HEIGHT + spare.min(3));
        let columns = area.width.saturating_sub(if window.scrolls { MAP_WIDTH + 1 } else { 0 });
        let place = take_columns(&mut area, columns);
        take_columns(&mut area, 1);
        (place, area, panel)
    }
}

/// A whole board, centred, no larger than `largest`. One that can't fit is drawn as a map.
pub fn draw_picture(canvas: &mut Canvas, area: Rect, scene: &Scene, largest: Scale) {
    let scale = Scale::best_fit(scene.board, area, largest);
    let window = Window::default().scrolled(area, scale, scene.board, Pos::default(), 0);
    if window.scrolls {
        minimap::draw(canvas, area, scene, None);
    } else {
        draw_window(canvas, &window, scene);
    }
}

/// A small board, written as in a level file, at the end of its run.
pub fn draw_illustration(canvas: &mut Canvas, area: Rect, glyphs: &str) {
    if let Ok(board) = level::read_board(glyphs) {
        let run = Recording::new(board.without_pipes(), board);
        draw_picture(canvas, area, &Scene::of_run(&run), Scale::Usual);
    }
}

/// One pipe by itself, at the top left of `area`.
pub fn draw_pipe(canvas: &mut Canvas, area: Rect, pipe: Pipe, is_next: bool) {
    let scale = Scale::Usual;
    if area.width >= scale.width() && area.height >= scale.height() {
        let place = Rect { width: scale.width(), height: scale.height(), ..area };
        draw_tile(canvas, place, scale, &Tile::loose(pipe, is_next));
    }
}

fn draw_window(canvas: &mut Canvas, window: &Window, scene: &Scene) {
    if window.scale.is_lines(canvas.theme) {
        // One ground for them all: with checks, scrolling would repaint every cell.
        canvas.style(window.area, Style::new().bg(canvas.theme.tiles[0]));
    }
    for (at, place) in window.cells() {
        draw_tile(canvas, place, window.scale, &scene.tile(at));
    }
    effects::draw(canvas, window, scene);
}

fn draw_tile(canvas: &mut Canvas, place: Rect, scale: Scale, tile: &Tile) {
    match scale {
        _ if scale.is_lines(canvas.theme) => lines::draw(canvas, place, tile),
        Scale::Small => solid::draw(canvas, place, tile),
        _ => hollow::draw(canvas, place, tile),
    }
}
