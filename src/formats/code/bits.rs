//! Bits, five to a character.

/// Crockford's base 32: nothing that a shell or a chat acts on, and no two that look alike.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const BITS_PER_SYMBOL: usize = 5;
const CHECKSUM_SYMBOLS: usize = 7;

/// The value of a character of a code, in either letter case.
pub fn symbol(c: char) -> Option<u8> {
    let c = match c.to_ascii_lowercase() {
        'o' => '0',
        'i' | 'l' => '1',
        c => c,
    };
    ALPHABET.iter().position(|&letter| char::from(letter) == c).map(|value| value as u8)
}

#[derive(Default)]
pub struct Writer {
    symbols: Vec<u8>,
    length: usize,
}

impl Writer {
    pub fn flag(&mut self, flag: bool) {
        let (index, shift) = locate(self.length);
        self.symbols.resize(index + 1, 0);
        self.symbols[index] |= u8::from(flag) << shift;
        self.length += 1;
    }

    /// The low `count` bits of `value`, highest first.
    pub fn bits(&mut self, value: u64, count: usize) {
        (0..count).rev().for_each(|bit| self.flag(value >> bit & 1 == 1));
    }

    /// A small number, as that many ones and a zero.
    pub fn unary(&mut self, number: usize) {
        (0..=number).for_each(|bit| self.flag(bit < number));
    }

    /// Any number, in Elias's gamma code: short for small ones.
    pub fn number(&mut self, number: usize) {
        let value = (number as u64).saturating_add(1);
        self.unary(value.ilog2() as usize);
        self.bits(value, value.ilog2() as usize);
    }

    pub fn optional(&mut self, number: Option<usize>) {
        self.flag(number.is_some());
        if let Some(number) = number {
            self.number(number);
        }
    }

    /// The characters, with the checksum last.
    pub fn finish(mut self) -> String {
        self.length = self.symbols.len() * BITS_PER_SYMBOL;
        self.bits(crc32fast::hash(&self.symbols).into(), CHECKSUM_SYMBOLS * BITS_PER_SYMBOL);
        self.symbols.iter().map(|&symbol| char::from(ALPHABET[usize::from(symbol)])).collect()
    }
}

pub struct Garbled;

/// Reads what [`Writer`] writes. Each method gives `None` if the symbols run out.
pub struct Reader<'a> {
    symbols: &'a [u8],
    position: usize,
}

impl Reader<'_> {
    pub fn new(symbols: &[u8]) -> Reader<'_> {
        Reader { symbols, position: 0 }
    }

    pub fn flag(&mut self) -> Option<bool> {
        let (index, shift) = locate(self.position);
        self.position += 1;
        Some(self.symbols.get(index)? >> shift & 1 == 1)
    }

    pub fn bits(&mut self, count: usize) -> Option<u64> {
        (0..count).try_fold(0, |value, _| Some(value << 1 | u64::from(self.flag()?)))
    }

    pub fn unary(&mut self) -> Option<usize> {
        let mut number = 0;
        while self.flag()? {
            number += 1;
        }
        Some(number)
    }

    pub fn number(&mut self) -> Option<usize> {
        let count = self.unary().filter(|&count| count < 64)?;
        usize::try_from((1 << count | self.bits(count)?) - 1).ok()
    }

    /// A flag, and if it is set, what `read` reads.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<Option<T>, Garbled> {
        if self.flag().ok_or(Garbled)? { read(self).map(Some).ok_or(Garbled) } else { Ok(None) }
    }

    /// How many symbols the code has, if the checksum comes next and is right.
    pub fn finish(mut self) -> Option<usize> {
        let used = self.position.div_ceil(BITS_PER_SYMBOL);
        self.position = used * BITS_PER_SYMBOL;
        let checksum = self.bits(CHECKSUM_SYMBOLS * BITS_PER_SYMBOL)?;
        (checksum == u64::from(crc32fast::hash(&self.symbols[..used])))
            .then_some(used + CHECKSUM_SYMBOLS)
    }
}

/// Whether, at any place in `symbols`, the checksum of all that came before follows.
pub fn has_checksum(symbols: &[u8]) -> bool {
    let mut before = crc32fast::Hasher::new();
    symbols.windows(CHECKSUM_SYMBOLS + 1).any(|window| {
        before.update(&window[..1]);
        let checksum = Reader::new(&window[1..]).bits(CHECKSUM_SYMBOLS * BITS_PER_SYMBOL);
        checksum == Some(before.clone().finalize().into())
    })
}

/// The symbol that holds a bit, and how far up in it the bit is.
fn locate(bit: usize) -> (usize, usize) {
    (bit / BITS_PER_SYMBOL, BITS_PER_SYMBOL - 1 - bit % BITS_PER_SYMBOL)
}
