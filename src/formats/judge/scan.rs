//! The fast way through lines that have nothing but numbers below 100 and plain gaps.
//!
//! Its inner loops have no branches, which lets the compiler work on many bytes at once: on
//! twice as many where the processor turns out to have AVX2.

use multiversion::multiversion;

/// Added to a number that is the last on its line.
pub const LAST: u8 = 128;
/// The byte after a number is marked with its value, a byte that is not plain with `FOREIGN`, and
/// every other byte with `NOTHING`.
const NOTHING: u8 = 255;
const FOREIGN: u8 = 254;
/// Bytes are marked a block at a time, up to a batch.
const BLOCK: usize = 128;
pub const BATCH: usize = 4096;

/// Room for one batch, made once because clearing it costs as much as using it.
pub struct Scanner {
    /// The bytes, with three before them and one after.
    padded: [u8; BATCH + 4],
    marks: [u8; BATCH],
    /// For each four bytes, their numbers side by side and how many those are.
    quads: [[u16; BATCH / 4]; 2],
    numbers: [u8; BATCH / 2 + 2],
}

impl Scanner {
    pub fn new() -> Scanner {
        Scanner { padded: [b'\n'; _], marks: [0; _], quads: [[0; _]; 2], numbers: [0; _] }
    }

    /// The numbers of the plain lines that `bytes` starts with, and how many bytes those take. Of
    /// a plain line that is longer than a batch, it takes a part.
    pub fn scan(&mut self, bytes: &[u8]) -> (&[u8], usize) {
        let plain = &bytes[..mark_all(self, bytes)];
        let after_line =
            plain.contains(&b'\n').then(|| plain.iter().rposition(|&byte| byte == b'\n')).flatten();
        let between_numbers =
            || plain.windows(2).rposition(|two| !is_digit(two[0]) && is_digit(two[1]));
        let length = after_line
            .or_else(|| between_numbers().filter(|_| plain.len() == BATCH))
            .map_or(0, |last| last + 1);
        (gather(self, length), length)
    }
}

/// Marks bytes as far as they are plain, and says how far that is.
#[multiversion(targets("x86_64+avx2"))]
fn mark_all(scanner: &mut Scanner, bytes: &[u8]) -> usize {
    let (length, copied) = (bytes.len().min(BATCH), bytes.len().min(BATCH + 1));
    scanner.padded[3..][..copied].copy_from_slice(&bytes[..copied]);
    for (start, marks) in (0..length).step_by(BLOCK).zip(scanner.marks.as_chunks_mut::<BLOCK>().0) {
        let (around, mut is_foreign) = (&scanner.padded[start..][..BLOCK + 4], false);
        for at in 0..BLOCK {
            marks[at] =
                mark([around[at], around[at + 1], around[at + 2]], around[at + 3], around[at + 4]);
            is_foreign |= marks[at] == FOREIGN;
        }
        if is_foreign {
            return length.min(start + marks.iter().take_while(|&&mark| mark != FOREIGN).count());
        }
    }
    length
}

/// The numbers among the first `length` marks. Four bytes have two at most, so they are packed
/// first, and the slow loop takes a quarter of the steps.
#[multiversion(targets("x86_64+avx2"))]
fn gather(scanner: &mut Scanner, length: usize) -> &[u8] {
    let Scanner { marks, quads: [packed, counts], numbers, .. } = scanner;
    let rounded = length.next_multiple_of(BLOCK).min(BATCH);
    marks[length..rounded].fill(NOTHING);
    for ((packed, count), &four) in
        packed.iter_mut().zip(&mut *counts).zip(marks[..rounded].as_chunks().0)
    {
        let both = u32::from_le_bytes(four) & u32::from_le_bytes(four) >> 8;
        let (first, second) = (both as u16 & 255, (both >> 16) as u16 & 255);
        *packed = if first == u16::from(NOTHING) { second } else { first | second << 8 };
        *count = u16::from(first != u16::from(NOTHING)) + u16::from(second != u16::from(NOTHING));
    }
    let mut total = 0;
    for (packed, &count) in packed.iter().zip(&counts[..rounded / 4]) {
        let at = total % (BATCH / 2);
        [numbers[at], numbers[at + 1]] = packed.to_le_bytes();
        total += usize::from(count);
    }
    &numbers[..total]
}

/// Among plain bytes. One signed comparison is the cheapest test that there is.
fn is_digit(byte: u8) -> bool {
    byte as i8 >= b'0' as i8
}

#[inline(always)]
fn mark([third, second, first]: [u8; 3], byte: u8, next: u8) -> u8 {
    let is_gap =
        (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\r') & (next == b'\n');
    // A line end is plain only where a number's mark shows it, so that lines can be counted.
    let is_near_number = is_digit(first)
        | is_digit(second) & (first != b'\n')
        | is_digit(third) & (second == b' ') & (first == b'\r');
    let is_plain =
        is_digit(byte) & (byte as i8 <= b'9' as i8) & !(is_digit(first) & is_digit(second))
            | is_gap
            | (byte == b'\n') & is_near_number;
    let tens = if is_digit(second) { second.wrapping_sub(b'0') } else { 0 };
    let is_last = (byte == b'\n') | (next == b'\n') | (next == b'\r');
    let number = tens.wrapping_mul(10).wrapping_add(first.wrapping_sub(b'0'))
        | if is_last { LAST } else { 0 };
    let mark = if is_digit(first) & !is_digit(byte) { number } else { NOTHING };
    if is_plain { mark } else { FOREIGN }
}
