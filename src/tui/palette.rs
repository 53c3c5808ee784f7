//! A theme's file: for each role, a colour for each depth of terminal.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{anyhow, bail};
use ratatui::style::Color;

use crate::formats::SavedText;

/// In true colour, as one of the 256, and as one of the 16.
pub type Palette = BTreeMap<String, [Color; 3]>;

pub const DARK: &str = include_str!("../../assets/themes/dark.toml");

pub fn parse(text: &str) -> anyhow::Result<Palette> {
    let roles: BTreeMap<String, (String, u8, String)> = toml::from_str(text).map_err(|error| {
        let line = text[..error.span().unwrap_or_default().start].split('\n').count();
        anyhow!("line {line} should be like `water = [\"#3aa7f5\", 39, \"lightblue\"]`")
    })?;
    let named = |name: &str| name.parse().map_err(|_| anyhow!("`{name}` is no colour"));
    let colours = |(role, (full, index, basic)): (String, (String, u8, String))| {
        Ok((role.to_lowercase(), [named(&full)?, Color::Indexed(index), named(&basic)?]))
    };
    roles.into_iter().map(colours).collect()
}

/// A player's own, which is empty if there is no such file.
pub fn read(path: &Path) -> anyhow::Result<Palette> {
    let bytes = if path.is_file() { fs::read(path)? } else { Vec::new() };
    let (own, known) = (parse(&SavedText::read(&bytes)?.text)?, parse(DARK)?);
    match own.keys().find(|&role| !known.contains_key(role)) {
        Some(role) => bail!("there is no role `{role}`"),
        None => Ok(own),
    }
}
