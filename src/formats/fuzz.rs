//! What must hold whatever the bytes, for the fuzzers in `.ci/fuzz` and for property tests.

use std::io::Cursor;

use super::pack::PackedLevel;
use super::{Contents, Source, code, judge, level, text};
use crate::rules::{Board, Level};

/// Any input is read or refused with a safe message, and what is read can be written back.
pub fn any_input(bytes: &[u8]) {
    match Source::new("input", "input", Cursor::new(bytes.to_vec()), None).and_then(Source::load) {
        Ok(loaded) => {
            loaded.warnings.iter().for_each(|warning| assert_safe(warning));
            match loaded.contents {
                Contents::Level { level, laid } => assert_round_trips(&level, laid),
                Contents::Pack(pack) => {
                    assert_safe(&pack.title);
                    assert_safe(&pack.about);
                    for (level, laid) in pack.levels.iter().map(PackedLevel::unpack) {
                        assert_round_trips(&level, laid);
                    }
                }
                Contents::Boards(boards) => {
                    let file = judge::write(&boards).unwrap_or_default();
                    assert_eq!(judge_boards(file.as_bytes()), (boards, true));
                }
            }
        }
        Err(error) => assert_safe(&format!("{error:#}")),
    }
}

/// As [`any_input`], and the judge reader's fast way agrees with its careful way.
pub fn judge_file(bytes: &[u8]) {
    any_input(bytes);
    if bytes.iter().all(|byte| byte.is_ascii_digit() || b" \t\r\n,".contains(byte)) {
        // Only the careful way takes semicolons.
        let gap = |&byte: &u8| if b" \t,".contains(&byte) { b';' } else { byte };
        assert_eq!(judge_boards(bytes), judge_boards(&bytes.iter().map(gap).collect::<Vec<_>>()));
    }
}

/// As [`any_input`], for bytes that are taken for a level or a code whatever they look like.
pub fn level_file(bytes: &[u8]) {
    match level::read(bytes) {
        Ok(level) => assert_round_trips(&level, level.solution.clone()),
        Err(error) => assert_safe(&error.to_string()),
    }
    if let Err(error) = code::read(&String::from_utf8_lossy(bytes)) {
        assert_safe(&error.to_string());
    }
}

/// The boards before any fault, and whether there was none.
fn judge_boards(bytes: &[u8]) -> (Vec<Board>, bool) {
    let mut reader = judge::Reader::new(bytes);
    let mut boards = Vec::new();
    loop {
        match reader.next_board() {
            Ok(Some(board)) => boards.push(board),
            ending => return (boards, ending.is_ok()),
        }
    }
}

fn assert_round_trips(level: &Level, laid: Option<Board>) {
    assert_safe(&level.name);
    assert_safe(&level.about);
    assert_safe(&level.hint);
    assert_eq!(level::read(level::write(level).as_bytes()).as_ref(), Ok(level));
    let shared =
        Level { about: String::new(), hint: String::new(), solution: None, ..level.clone() };
    assert_eq!(code::read(&code::write(level, laid.as_ref())), Ok((shared, laid)));
}

fn assert_safe(shown: &str) {
    assert_eq!(text::clean(shown), shown);
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::rules::testing::seeded;

    const SAMPLES: [&[u8]; 6] = [
        include_bytes!("../../tests/fixtures/judge/edges.in"),
        include_bytes!("../../tests/fixtures/messy/pasted-with-headings.in"),
        include_bytes!("../../tests/fixtures/messy/utf16-powershell.in"),
        include_bytes!("../../tests/fixtures/levels/format-1.toml"),
        include_bytes!("../../tests/fixtures/levels/format-3.toml"),
        include_bytes!("../../tests/fixtures/levels/code-1.txt"),
    ];

    /// A sample with a few stretches replaced.
    fn damaged() -> impl Strategy<Value = Vec<u8>> {
        let byte = prop_oneof![any::<u8>(), select(&b"0123456 \n\r\"=#:"[..])];
        let edits = vec((any::<Index>(), 0..4_usize, vec(byte, 0..3)), 1..4);
        (select(&SAMPLES[..]), edits).prop_map(|(sample, edits)| {
            let mut bytes = sample.to_vec();
            for (place, length, others) in edits {
                let start = place.index(bytes.len());
                bytes.splice(start..bytes.len().min(start + length), others);
            }
            bytes
        })
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn no_bytes_trouble_a_reader(
            bytes in prop_oneof![1 => vec(any::<u8>(), 0..99), 5 => damaged()],
        ) {
            judge_file(&bytes);
            level_file(&bytes);
        }
    }
}
