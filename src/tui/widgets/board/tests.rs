//! The board by itself, at each scale.

use insta::assert_snapshot;
use ratatui::layout::Size;

use super::*;
use crate::formats::picture::Numbering;
use crate::game::play::Slide;
use crate::game::{Marks, Sketch};
use crate::rules::testing::board;
use crate::rules::{Edge, Race, Side};
use crate::store::settings::{Settings, ThemeName};
use crate::tui::Abilities;

fn theme(name: ThemeName) -> Theme {
    Theme::new(&Settings { theme: name, ..Settings::default() }, Abilities::FULL)
}

fn drawn(scene: &Scene, scale: Scale, theme: &Theme) -> (Buffer, Window) {
    let (columns, rows) = (scene.board.width() as u16, scene.board.height() as u16);
    let area = Rect::from(Size::new(columns * scale.width(), rows * scale.height() + scale.rim()));
    let window = Window::default().scrolled(area, scale, scene.board, Pos::default(), 0);
    let mut buffer = Buffer::empty(area);
    draw_cells(&mut buffer, theme, scene, &window);
    (buffer, window)
}

/// Without colour, at 6×3, at 4×2 and in one row.
fn pictures(scene: &Scene) -> String {
    let picture = |scale| {
        let (buffer, _) = drawn(scene, scale, &theme(ThemeName::Monochrome));
        let row = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>();
        buffer.area.rows().map(|area| row(area).trim_end().to_owned() + "\n").collect::<String>()
    };
    [Scale::Usual, Scale::Small, Scale::Narrow].map(picture).join("\n")
}

fn sketch(scene: &Scene, joins: &[Edge], walls: &[Edge], dry: &[Pos]) -> Sketch {
    let marks = Marks { joins: joins.to_vec(), walls: walls.to_vec(), dry: dry.to_vec() };
    Sketch::of([&marks], scene.board).beside(scene.board)
}

#[test]
fn what_is_known_supposed_and_counted_is_drawn_without_colour() {
    let laid = board("> ─ . . . . / . . . . . . / . . . . . . / # . . . . W");
    let (fixed, at) = (laid.without_pipes(), Pos::new);
    let plain = Scene::new(&laid, &fixed);
    let known = sketch(
        &plain,
        &[(at(0, 1), Side::East), (at(0, 2), Side::South)],
        &[(at(0, 1), Side::South), (at(0, 2), Side::East)],
        &[at(1, 0)],
    );
    let supposed = sketch(
        &plain,
        &[(at(1, 2), Side::South), (at(2, 1), Side::East)],
        &[(at(1, 2), Side::East), (at(2, 2), Side::South)],
        &[at(2, 0)],
    );
    let route = vec![at(1, 5), at(1, 4), at(2, 4), at(3, 4), at(3, 5)];
    let slide = Slide {
        shown: known,
        supposed,
        broken: Some(at(3, 1)),
        routes: vec![route],
        ..Slide::default()
    };
    assert_snapshot!("notes", pictures(&Scene { slide: Some(&slide), ..plain }));
    let slide = Slide { shows_colours: true, ..Slide::default() };
    assert_snapshot!(
        "checkerboard",
        pictures(&Scene { slide: Some(&slide), shows_colours: true, ..plain })
    );
}

#[test]
fn ticks_never_run_together() {
    let laid = board(&format!("> {}W", "─ ".repeat(130)));
    let (fixed, race) = (laid.without_pipes(), Race::of(&laid));
    let scene = Scene {
        water: Water::Preview,
        race: Some(&race),
        labels: Some(Numbering::Ticks),
        ..Scene::new(&laid, &fixed)
    };
    for scale in Scale::down_from(Scale::Huge) {
        let (buffer, _) = drawn(&scene, scale, &theme(ThemeName::Dark));
        let text: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        let ticks: Vec<usize> =
            text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        assert!(ticks.len() >= 9 && ticks.is_sorted() && ticks.last() <= Some(&130), "{scale:?}");
    }
}

#[test]
fn an_opening_that_joins_nothing_stops_short() {
    let laid = board("> . ─ ─ ┐ ─ / . ┌ . ┼ ┘ W");
    assert_snapshot!("open_ends", pictures(&Scene::new(&laid, &laid.without_pipes())));
}

#[test]
fn pipes_that_the_run_never_wets_have_no_water_in_any_theme_or_scale() {
    // The cross leaks on tick 2, so the pipe of tick 3 stays dry.
    let laid = board(". . . . . . / > ┼ ─ ─ ─ W");
    let (fixed, race) = (laid.without_pipes(), Race::of(&laid));
    let scene = Scene {
        water: Water::Preview,
        race: Some(&race),
        labels: Some(Numbering::Ticks),
        ..Scene::new(&laid, &fixed)
    };
    assert_snapshot!("unreached", pictures(&scene));
    for name in [ThemeName::Dark, ThemeName::Light, ThemeName::Terminal, ThemeName::Monochrome] {
        for scale in Scale::down_from(Scale::Huge) {
            let (buffer, window) = drawn(&scene, scale, &theme(name));
            let [wet, unreached] = [2, 4]
                .map(|col| buffer[window.square(Pos::new(1, col)).unwrap().hub()].clone())
                .map(|cell| (cell.style(), cell.symbol().contains(['▀', '▓'])));
            assert_ne!(wet, unreached, "{name:?} at {scale:?}");
        }
    }
}
