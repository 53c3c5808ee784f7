//! The lines that settle an encoding without a guess.
//!
//! The detector knows prose. It takes a row of pipes in GBK for Big5, and full-width digits for
//! Russian, and then no board can be read.

use encoding_rs::{Encoding, GB18030, SHIFT_JIS, WINDOWS_1252};

/// The encoding in which `bytes` has a line with something beyond ASCII, all of which means
/// something to the readers.
pub fn encoding_of(bytes: &[u8]) -> Option<&'static Encoding> {
    [GB18030, SHIFT_JIS, WINDOWS_1252].into_iter().find(|encoding| {
        let text = encoding.decode_without_bom_handling(bytes).0;
        text.split(['\n', '\r']).any(|line| !line.is_ascii() && line.chars().all(has_meaning))
    })
}

fn has_meaning(c: char) -> bool {
    let is_cell = matches!(c, '─'..='█' | '←'..='↓' | '·');
    let is_number_or_gap = matches!(c, '！'..='；' | '、' | '\u{3000}' | '\u{a0}');
    c.is_ascii() || is_cell || is_number_or_gap || "输出答案结果".contains(c)
}
