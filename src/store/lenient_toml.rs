//! TOML in which a line that can't be parsed costs only that line, and is kept when others change.

use std::io;

use toml_edit::{Document, DocumentMut, Item};

/// The most lines that one value may take.
const LONGEST_VALUE: usize = 40;
/// With more bad lines than this it is some other kind of file, and the rest is not tried.
const MOST_FAULTS: usize = 50;

struct BadLine<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
    why: String,
}

impl BadLine<'_> {
    /// Valid TOML that holds its place. A spoilt header still starts its table.
    fn stand_in(&self) -> String {
        let name =
            self.text.trim().strip_prefix('[').map(|rest| rest.trim_matches(['[', ']', ' ']));
        let header = name.map(|name| format!("[{name}] "));
        let header = header.filter(|header| header.parse::<DocumentMut>().is_ok());
        format!(
            "{}# riser: bad line {}.",
            header.filter(|_| !self.text.contains(']')).unwrap_or_default(),
            self.number
        )
    }
}

pub struct LenientToml<'a> {
    /// The file with a stand-in for each bad line.
    valid: String,
    bad_lines: Vec<BadLine<'a>>,
}

impl<'a> LenientToml<'a> {
    pub fn new(text: &'a str) -> LenientToml<'a> {
        let mut file = LenientToml { valid: String::new(), bad_lines: Vec::new() };
        let lines: Vec<&str> = text.lines().collect();
        let mut done = 0;
        while done < lines.len() && file.bad_lines.len() < MOST_FAULTS {
            let with =
                |count: usize| format!("{}{}\n", file.valid, lines[done..done + count].join("\n"));
            let left = lines.len() - done;
            let mut counts = [left].into_iter().chain(1..=left.min(LONGEST_VALUE));
            if let Some(count) = counts.find(|&count| Document::parse(with(count)).is_ok()) {
                (file.valid, done) = (with(count), done + count);
                continue;
            }
            let why = Document::parse(with(1)).err().map(|error| error.message().trim().to_owned());
            let bad = BadLine { number: done + 1, text: lines[done], why: why.unwrap_or_default() };
            file.valid += &(bad.stand_in() + "\n");
            file.bad_lines.push(bad);
            done += 1;
        }
        file
    }

    /// Gives `take` each top-level item. Returns the lines that it refused or that are not TOML,
    /// each with its fault.
    pub fn read(
        &self,
        mut take: impl FnMut(&str, &Item) -> Result<(), String>,
    ) -> Vec<(usize, String)> {
        let mut faults: Vec<_> =
            self.bad_lines.iter().map(|bad| (bad.number, bad.why.clone())).collect();
        for (name, item) in Document::parse(&self.valid).iter().flat_map(|file| file.iter()) {
            let line =
                self.valid[..item.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            faults.extend(take(name, item).err().map(|why| (line, why)));
        }
        faults.sort();
        faults
    }

    /// The whole text after `change` has set the key `name`. A bad line that was meant to set it
    /// becomes a comment.
    pub fn edit(
        &self,
        name: &str,
        change: impl FnOnce(&mut DocumentMut) -> io::Result<()>,
    ) -> io::Result<String> {
        if self.bad_lines.len() >= MOST_FAULTS {
            return Err(io::Error::other("most of it is not TOML"));
        }
        let mut file: DocumentMut = self.valid.parse().map_err(io::Error::other)?;
        change(&mut file)?;
        Ok(self.bad_lines.iter().fold(file.to_string(), |text, bad| {
            let is_replaced = bad.text.trim().split([' ', '=', ':']).next() == Some(name);
            text.replace(
                &bad.stand_in(),
                &format!("{}{}", if is_replaced { "# " } else { "" }, bad.text),
            )
        }))
    }
}
