//! What `encoding_rs` leaves out: UTF-32, telling UTF-16 with no byte order mark, and writing
//! either.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::read_more;

/// The shape of a code unit of UTF-16 or UTF-32.
#[derive(Clone, Copy)]
pub struct Width {
    bytes: usize,
    big_endian: bool,
}

impl Width {
    /// The shape that starts `head` with a byte order mark, or else makes much of it ASCII.
    pub fn of(head: &[u8]) -> Option<Width> {
        let shapes = [(2, false), (2, true), (4, false), (4, true)]
            .map(|(bytes, big_endian)| Width { bytes, big_endian });
        let units =
            |width: Width| head.chunks_exact(width.bytes).map(move |unit| width.value(unit));
        let ascii_bytes = |width: &Width| {
            width.bytes * units(*width).filter(|unit| matches!(unit, 9..=13 | 32..=126)).count()
        };
        let marked = shapes.into_iter().rfind(|&width| units(width).next() == Some(0xfeff));
        marked.or_else(|| {
            let narrow = head.iter().take_while(|&&byte| byte != 0).filter(|&&byte| byte == b'\n');
            // Two lines without a zero are narrow, whatever a shell has appended to them.
            let best = shapes.into_iter().max_by_key(ascii_bytes).filter(|_| narrow.count() < 2);
            best.filter(|width| ascii_bytes(width) * 3 > head.len())
        })
    }

    pub fn as_utf8<'a>(self, input: impl Read + 'a) -> Box<dyn Read + 'a> {
        if self.bytes == 4 {
            let (undecoded, decoded) = Default::default();
            return Box::new(Utf32 { input, width: self, undecoded, decoded });
        }
        let encoding = if self.big_endian { UTF_16BE } else { UTF_16LE };
        Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let units: Vec<u32> = match self.bytes {
            2 => text.encode_utf16().map(u32::from).collect(),
            _ => text.chars().map(u32::from).collect(),
        };
        let place = |byte| if self.big_endian { self.bytes - 1 - byte } else { byte };
        let bytes = |unit: u32| (0..self.bytes).map(move |byte| unit.to_le_bytes()[place(byte)]);
        units.into_iter().flat_map(bytes).collect()
    }

    fn value(self, unit: &[u8]) -> u32 {
        let append = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        if self.big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
    }
}

/// UTF-32, read as UTF-8.
struct Utf32<R> {
    input: R,
    width: Width,
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Read for Utf32<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && read_more(&mut self.input, &mut self.undecoded)? > 0 {
            let (units, rest) = self.undecoded.as_chunks::<4>();
            let chars = units.iter().map(|unit| char::from_u32(self.width.value(unit)));
            let text: String = chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
            (self.decoded, self.undecoded) = (text.into_bytes().into(), rest.to_vec());
        }
        self.decoded.read(out)
    }
}
