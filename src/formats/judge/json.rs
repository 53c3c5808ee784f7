//! JSON as lines: a line for each array of numbers, each key and each line of a string.

use std::fmt;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::formats::Error;

/// So much of what starts like JSON is kept, to be read as text if it turns out not to be.
const MOST_KEPT: usize = 16 << 20;

/// `input` as it is, or as lines if it is JSON, and whether it was.
pub fn as_lines<'a>(input: impl Read + 'a) -> Result<(Box<dyn Read + 'a>, bool), Error> {
    let mut input = BufReader::new(input);
    let head = input.fill_buf()?;
    if !matches!(
        head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start().first(),
        Some(b'[' | b'{')
    ) {
        return Ok((Box::new(input), false));
    }
    let mark = if head.starts_with(BOM) { BOM.len() } else { 0 };
    input.consume(mark);
    let (mut kept, mut lines) = (Keeping { input, bytes: Vec::new() }, Vec::new());
    let mut parser = serde_json::Deserializer::from_reader(BufReader::new(&mut kept));
    let mut parsed = Ok(());
    while parsed.is_ok() && parser.end().is_err() {
        parsed = Lines { out: &mut lines, is_outermost: true }.deserialize(&mut parser);
    }
    match parsed {
        Ok(()) => Ok((Box::new(Cursor::new(lines)), true)),
        Err(_) if kept.bytes.len() <= MOST_KEPT => {
            Ok((Box::new(Cursor::new(kept.bytes).chain(kept.input)), false))
        }
        Err(error) => Err(Error::new(format_args!("is not valid JSON: {error}"))),
    }
}

const BOM: &[u8] = "\u{feff}".as_bytes();

struct Keeping<R> {
    input: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Keeping<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(out)?;
        if self.bytes.len() <= MOST_KEPT {
            self.bytes.extend(&out[..count]);
        }
        Ok(count)
    }
}

/// Writes a value as it is parsed, since a tree of a large board would take thirty times its size.
struct Lines<'a> {
    out: &'a mut Vec<u8>,
    is_outermost: bool,
}

impl Lines<'_> {
    fn inner(&mut self) -> Lines<'_> {
        Lines { out: self.out, is_outermost: false }
    }

    /// Numbers with white space between them are JSON too, but are better read as text.
    fn word<E: de::Error>(self, word: impl fmt::Display) -> Result<(), E> {
        if self.is_outermost {
            return Err(E::custom("an array or an object is due"));
        }
        write!(self.out, "{word} ").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Lines<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Lines<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.word(number)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.word(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.word(format_args!("{number:?}"))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<(), E> {
        self.word(truth)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.word("null")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let end = if text.contains([' ', '\t', '\n', ',']) { "\n" } else { "" };
        self.word(format_args!("{end}{text}{end}"))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.out.push(b'\n');
        while items.next_element_seed(self.inner())?.is_some() {}
        self.out.push(b'\n');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            self.inner().word::<A::Error>(format_args!("\n{key}:"))?;
            entries.next_value_seed(self.inner())?;
            self.out.push(b'\n');
        }
        Ok(())
    }
}
