use proptest::prelude::*;

use super::*;
use crate::rules::testing::{board, levels, seeded};

fn sample() -> (Level, Board) {
    let mut level = Level::new("Round the rock", board("> . . . / . # . . / . . └ W"));
    level.stock[PipeKind::Cross] = Some(0);
    level.par = Some(6);
    (level, board("> ─ ─ ┐ / . # ┌ ┘ / . . └ W"))
}

#[test]
fn a_code_survives_the_ways_that_it_is_passed_on() {
    let (level, laid) = sample();
    let code = write(&level, Some(&laid));
    let (start, end) = code.split_at(20);
    for passed in [
        format!("  {code}\r\n"),
        code.to_uppercase(),
        format!("{start}\r\n    {end}"),
        format!("> {start}\n> {end}"),
        format!("{start}\\\n{end}"),
        format!("{start}\u{200b}{end}"),
        format!("Beat this: `riser play {code}`. Good luck!"),
        format!("{code} and tell me"),
        format!("试试：{code}。"),
    ] {
        assert_eq!(read(&passed), Ok((level.clone(), Some(laid.clone()))), "{passed}");
    }
}

#[test]
fn every_slip_of_one_character_is_refused() {
    let (level, laid) = sample();
    let code = write(&level, Some(&laid));
    for at in "riser1-".len()..code.len() {
        let (before, rest) = code.split_at(at);
        let mut slips = vec![before.to_owned(), format!("{before}{}", &rest[1..])];
        for other in "0123456789abcdefghjkmnpqrstvwxyz".chars() {
            slips.extend([
                format!("{before}{other}{}", &rest[1..]),
                format!("{before}{other}{rest}"),
            ]);
        }
        for slip in slips.iter().filter(|slip| **slip != code) {
            assert!(read(slip).unwrap_err().to_string().contains("mistyped"), "{slip}");
        }
    }
}

#[test]
fn a_later_version_asks_for_a_newer_riser() {
    let error = read("riser3-abc").unwrap_err();
    assert_eq!(error.to_string(), "a code of version 3 needs a newer riser");
}

#[test]
fn a_par_that_the_pipes_beat_is_dropped() {
    let (mut level, laid) = sample();
    level.par = Some(5);
    assert_eq!(read(&write(&level, Some(&laid))).unwrap().0.par, None);
}

#[test]
fn a_size_past_the_limit_is_refused_though_its_checksum_is_right() {
    let mut out = Writer::default();
    out.number(usize::MAX / 2);
    out.number(usize::MAX / 2);
    assert!(read(&format!("riser1-{}", out.finish())).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn codes_round_trip_without_the_solution(level in levels(12)) {
        let shared =
            Level { about: String::new(), hint: String::new(), solution: None, ..level.clone() };
        let code = write(&level, level.solution.as_ref());
        prop_assert!(code.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')));
        prop_assert_eq!(read(&code), Ok((shared.clone(), level.solution.clone())));
        prop_assert_eq!(write(&level, None), write(&shared, None));
    }

    #[test]
    fn noise_is_refused(noise in "[0-9a-z]{0,80}") {
        let code = format!("riser1-{noise}");
        prop_assert!(read(&code).is_err());
    }
}

#[test]
fn version_1_is_frozen() {
    let (level, laid) = sample();
    let code = include_str!("../../../tests/fixtures/levels/code-1.txt").trim();
    assert_eq!(write(&level, Some(&laid)), code);
    assert_eq!(read(code), Ok((level, Some(laid))));
}
