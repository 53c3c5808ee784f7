//! A TOML table whose keys may be in any letter case, and whose faults know their lines.

use std::fmt;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{grid, mend};
use crate::formats::{Error, text};
use crate::rules::Board;

/// Has `read` make something of the TOML in `text`, which is mended first if it has to be.
pub fn parse<T>(text: &str, read: impl FnOnce(&Table) -> Result<T, Error>) -> Result<T, Error> {
    // Parsed, the values of some other large TOML file would take a hundred times its size.
    const MOST_VALUES: usize = 100_000;
    if text.bytes().filter(|byte| b"=,[{".contains(byte)).count() > MOST_VALUES {
        return Err(Error::new("has far more keys and values than a level does"));
    }
    if let Ok(table) = DeTable::parse(text) {
        return read(&Table::new(text, table.get_ref()));
    }
    let text = mend::mend(text);
    let table = DeTable::parse(&text)
        .map_err(|error| located(&text, error.span().unwrap_or_default(), error.message()))?;
    read(&Table::new(&text, table.get_ref()))
}

pub struct Table<'a> {
    /// In the order of the file.
    entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    source: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    fn new(source: &'a str, table: &'a DeTable<'a>) -> Table<'a> {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Entry { source, key: key.get_ref(), value }).collect();
        entries.sort_by_cached_key(|entry| entry.value.span().start);
        Table { entries }
    }

    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// Refuses a key that is not `known`, or that comes twice.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), Error> {
        for entry in &self.entries {
            let key = entry.key.to_ascii_lowercase();
            if !known.contains(&key.as_str()) {
                let shown = text::excerpt(entry.key);
                return Err(entry.fault(format!("unknown key `{shown}`: {}", advice(&key, known))));
            }
            if self.get(&key).is_some_and(|first| first.key != entry.key) {
                return Err(entry.fault(format!("`{key}` is given twice")));
            }
        }
        Ok(())
    }
}

fn advice(key: &str, known: &[&str]) -> String {
    if known == super::PACK_KEYS && super::KEYS.contains(&key) && key != "name" {
        return "in a pack, it belongs under a line `[[level]]`".to_owned();
    }
    if known != super::PACK_KEYS && super::KEYS.contains(&key) {
        let table = if known == super::LIMIT_KEYS { "limits" } else { "stock" };
        return format!("it belongs above [{table}]");
    }
    for (table, keys) in [("stock", &super::STOCK_KEYS[..]), ("limits", &super::LIMIT_KEYS)] {
        if keys.contains(&key) {
            return format!("it belongs under [{table}]");
        }
    }
    let key = text::excerpt(key);
    let distances = known.iter().map(|near| (strsim::damerau_levenshtein(&key, near), near));
    match distances.min() {
        Some((..=2, near)) => format!("did you mean `{near}`?"),
        _ => format!("the keys here are {}", known.join(", ")),
    }
}

impl<'a> Entry<'a> {
    pub fn fault(&self, cause: impl fmt::Display) -> Error {
        Error::new(cause).on_line(line_at(self.source, self.value.span().start))
    }

    fn must_be(&self, what: &str) -> Error {
        located(self.source, self.value.span(), format_args!("`{}` must be {what}", self.key))
    }

    pub fn text(&self) -> Result<&'a str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotation marks"))
    }

    pub fn flag(&self) -> Result<bool, Error> {
        let value = self.value.get_ref();
        let spelt = || value.as_str()?.trim().to_lowercase().parse().ok();
        value.as_bool().or_else(spelt).ok_or_else(|| self.must_be("true or false"))
    }

    /// A count, which may also be spelt `6.0` or `"6"`.
    pub fn count(&self) -> Result<usize, Error> {
        let whole = |text: &str| match text.trim().split_once('.') {
            Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok(),
            _ => text.trim().parse().ok(),
        };
        let count = match self.value.get_ref() {
            DeValue::Integer(number) => usize::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::Float(number) => whole(number.as_str()),
            DeValue::String(text) => whole(text),
            _ => None,
        };
        count.ok_or_else(|| self.must_be("a whole number, 0 or more"))
    }

    pub fn table(&self) -> Result<Table<'a>, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table::new(self.source, table))
    }

    pub fn items(&self) -> Result<Vec<Entry<'a>>, Error> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list"))?;
        Ok(items.iter().map(|value| Entry { value, ..*self }).collect())
    }

    pub fn board(&self) -> Result<Board, Error> {
        let text = self.text()?;
        let line_of = |index: usize| {
            // Counted from the end, since TOML drops a line end after the opening quotes.
            let span = self.value.span();
            let below = text.matches('\n').count().saturating_sub(index);
            line_at(self.source, span.end)
                .saturating_sub(below)
                .max(line_at(self.source, span.start))
        };
        grid::read(text, &self.key.to_ascii_lowercase(), line_of)
    }
}

/// A fault at `span` of `source`, with its line quoted.
fn located(source: &str, span: Range<usize>, cause: impl fmt::Display) -> Error {
    let line = line_at(source, span.start);
    Error::new(cause).on_line(line).quoting(source.lines().nth(line - 1).unwrap_or(""))
}

fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
