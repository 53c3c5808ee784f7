use proptest::prelude::*;

use super::*;
use crate::formats::picture::Numbering;
use crate::rules::testing::{board, boards, seeded};
use crate::rules::{Cell, MAX_SIDE, Pipe};

fn write(name: &str, fixed: &Board, laid: &Board) -> String {
    super::write(
        Subject { name, fixed, before_changes: None, laid },
        Style { palette: &DARK, speed: 1.0 },
    )
}

#[test]
fn a_name_stays_text() {
    let board = board("> ─ W");
    let svg = write("<script>\"a\" & 'b'\x1b\u{ffff}", &board, &board);
    assert!(svg.contains("<title>&lt;script&gt;&quot;a&quot; &amp; &#39;b&#39;: Delivered with"));
    assert!(!svg.contains("<script") && !svg.contains('\x1b'));
    assert_eq!(text::shortened("水水水水", 6), "水水…");
}

#[test]
fn fixed_pipes_are_brass_and_the_ending_is_told() {
    let svg = write("", &board("> . ┐ / . W ."), &board("> ─ ┐ / . W ."));
    assert!(svg.contains(r#"<path id="brass" d="M50 20a10 10 0 0 0 -10 -10"/>"#), "{svg}");
    assert!(svg.contains(">Spilled<") && svg.contains(">2</tspan> wet, tick 3<"));
}

#[test]
fn fronts_set_out_from_a_cross_when_the_water_reaches_it() {
    let board = board(". . . . / > ─ ┼ W");
    let streams = paths::streams(&board, &Flow::run(&board), |_| "");
    let streams: Vec<_> =
        streams.iter().map(|(way, paths)| (way.start, way.length, paths.concat())).collect();
    let expected = [(0, 4, "M10 30h40"), (4, 1, "M50 30v10M50 30v-10"), (4, 2, "M50 30h20")];
    assert_eq!(streams, expected.map(|(start, length, path)| (start, length, path.to_owned())));
}

#[test]
fn each_arm_has_its_own_colour() {
    let laid = board(". │ . . / > ┼ ─ W / . │ . .");
    for picture in [still_of(&laid, None, None), write("", &laid, &laid)] {
        let has_water = |&&colour: &&&str| {
            picture.contains(&format!(r#"stroke="{colour}""#))
                && !picture.contains(&format!(r#"d="" stroke="{colour}""#))
        };
        assert_eq!([DARK.arms, LIGHT.arms].concat().iter().filter(has_water).count(), 3);
    }
}

/// A board on which one pipe runs to the middle of a field of crosses, and floods much of it.
fn flooded(side: usize) -> Board {
    let middle = side / 2;
    let mut board = Board::new(
        side,
        (0..side * side).map(|index| match index {
            0 => Cell::Outlet(Side::East),
            1 => Cell::Inlet(Side::East),
            _ => Cell::Pipe(Pipe::Cross),
        }),
    )
    .unwrap();
    board.set(Pos::new(middle, 0), Cell::Inlet(Side::East));
    for col in 1..middle {
        // Elbows turn back the water that comes from either side.
        let (above, below) = if (middle - col) % 2 == 1 { ('└', '┌') } else { ('┘', '┐') };
        for (row, glyph) in [(middle - 1, above), (middle, '─'), (middle + 1, below)] {
            board.set(Pos::new(row, col), Cell::from_glyph(glyph).unwrap());
        }
    }
    board
}

#[test]
fn the_file_is_small_whatever_the_board() {
    for side in [100, 101, MAX_SIDE] {
        let board = flooded(side);
        assert!(Flow::run(&board).score() > side * side / 3);
        assert!(write("", &board, &board).len() < 300_000);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_front_ends_within_the_run(board in boards(10)) {
        let flow = Flow::run(&board);
        let streams = paths::streams(&board, &flow, |_| "");
        prop_assert!(streams.keys().all(|way| way.start + way.length <= 2 * flow.tick() + 1));
        let drawn: usize = streams.iter().map(|(way, paths)| way.length * paths.len()).sum();
        prop_assert!(drawn > 2 * flow.score());
    }
}

fn still_of(laid: &Board, before_changes: Option<&Board>, labels: Option<Numbering>) -> String {
    let subject = Subject { name: "a", fixed: &laid.without_pipes(), before_changes, laid };
    still(subject, 2, labels, &LIGHT)
}

#[test]
fn a_still_does_not_move_and_numbers_only_what_is_wet() {
    let picture = still_of(&board("> ─ ─ ─ W"), None, Some(Numbering::Ticks));
    let (_, cells) = picture.split_once("scale(").unwrap();
    assert!(cells.contains(">2</text>") && !cells.contains(">3</text>"));
    assert!(picture.contains("2 wet, tick 2 of 4") && !picture.contains("<animate"));
}

#[test]
fn a_still_has_rulers_and_marks_what_a_repair_has_changed() {
    let picture = still_of(&board("> ─ ─ ─ W"), Some(&board("> ─ │ ─ W")), None);
    assert!(picture.contains(r#"<text x="252" y="-7" text-anchor="middle">5</text>"#));
    assert!(picture.contains(r#"<text x="-6" y="32">1</text>"#));
    assert_eq!(picture.matches("changed").count(), 1);
    assert!(picture.contains(r#"class="changed" transform="translate(40 0)""#));
}
