//! Runs as SVG: the frame, floor, pipes and marks that animations and stills share.

mod animated;
mod palette;
mod paths;
mod still;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use self::animated::{Style, write};
use self::palette::Palette;
pub use self::palette::{DARK, LIGHT};
use self::paths::CELL;
pub use self::still::still;
use super::text;
use crate::rules::{Board, Cell, Flow, Pos, Side};

/// In pixels: the space around the board, and the bands above and below it.
const MARGIN: usize = 36;
const HEADER: usize = 76;
const FOOTER: usize = 68;

/// A board with more cells than this is drawn in blocks, which bounds the size of the file.
const MOST_CELLS: usize = 100 * 100;

/// What a picture is of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    /// The level's own board, whose pipes are brass.
    pub fixed: &'a Board,
    /// Cells that differ from this are marked as changed.
    pub before_changes: Option<&'a Board>,
    pub laid: &'a Board,
}

/// The sizes of a picture, in pixels.
struct PictureSize {
    width: usize,
    /// The side of a cell, and the board's width and height.
    scale: f64,
    board: [usize; 2],
    /// How many cells a side are drawn as one.
    block: usize,
}

impl PictureSize {
    fn for_board(laid: &Board) -> PictureSize {
        let longest = laid.width().max(laid.height());
        let scale = (longest * 56).min(420 + longest * 8).min(1000) as f64 / longest as f64;
        let board =
            [laid.width(), laid.height()].map(|cells| (cells as f64 * scale).ceil() as usize);
        let block =
            if laid.codes().len() > MOST_CELLS { longest.div_ceil(MOST_CELLS.isqrt()) } else { 1 };
        PictureSize { width: board[0].max(360) + 2 * MARGIN, scale, board, block }
    }

    fn write(
        &self,
        Subject { name, laid, .. }: Subject,
        summary: &str,
        picture: &str,
        footer: &str,
        palette: &Palette,
    ) -> String {
        let Palette { panel, water, ink, .. } = *palette;
        let PictureSize { width, scale, board: [board_width, board_height], block } = *self;
        let (left, bottom) = ((width - board_width) / 2, HEADER + board_height);
        let (height, scale, floor) =
            (bottom + FOOTER, scale / CELL as f64, floor(laid, block, palette));
        let (name, rulers) = (text::clean(name), self.rulers(laid, palette));
        let heading = xml(&text::shortened(&name, (width - 2 * MARGIN) / 10 - "RISER ".len()));
        let name = xml(&name);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
role="img" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="16">
<title>{name}: {summary}</title>
<rect width="{width}" height="{height}" rx="14" fill="{panel}"/>
<text x="{MARGIN}" y="38" fill="{ink}"><tspan fill="{water}" font-weight="bold">RISER</tspan> {heading}</text>
<g transform="translate({left} {HEADER})">{rulers}</g>
<g transform="translate({left} {HEADER})scale({scale:.5})" fill="none">
{floor}
{picture}
</g><g transform="translate({MARGIN} {bottom})">
{footer}
</g></svg>
"#
        )
    }

    /// The numbers of the rows and the columns: all of them, or round ones where they would crowd.
    fn rulers(&self, board: &Board, palette: &Palette) -> String {
        const LEAST_GAP: f64 = 24.0;
        let mut steps = [1, 5, 10, 25].into_iter();
        let step = steps.find(|&step| step as f64 * self.scale >= LEAST_GAP).unwrap_or(50);
        let places = |count: usize| {
            let numbers = (1..=count).filter(move |number| *number == 1 || number % step == 0);
            numbers.map(|number| (number, (number as f64 - 0.5) * self.scale))
        };
        let columns = places(board.width()).map(|(col, x)| {
            format!(r#"<text x="{x:.0}" y="-7" text-anchor="middle">{col}</text>"#)
        });
        let rows = places(board.height())
            .map(|(row, y)| format!(r#"<text x="-6" y="{:.0}">{row}</text>"#, y + 4.0));
        let (ink, numbers) = (palette.steel, columns.chain(rows).collect::<String>());
        format!(r#"<g id="rulers" fill="{ink}" font-size="12" text-anchor="end">{numbers}</g>"#)
    }
}

/// A frame and a star on each cell of a repair that has been changed.
fn changes(Subject { before_changes, laid, .. }: Subject, palette: &Palette) -> String {
    let is_changed =
        |&at: &Pos| before_changes.is_some_and(|before| before.get(at) != laid.get(at));
    let ink = palette.change;
    let mark = |at: Pos| {
        let (x, y) = (at.col * CELL, at.row * CELL);
        format!(
            r#"<g class="changed" transform="translate({x} {y})" stroke="{ink}" stroke-width=".8"><rect x=".6" y=".6" width="18.8" height="18.8" rx="2" fill="{ink}" fill-opacity=".15"/><path d="M17 1.4v3.2M15.6 2.2l2.8 1.6M15.6 3.8l2.8-1.6" stroke-width=".6"/></g>"#
        )
    };
    laid.positions().filter(is_changed).map(mark).collect()
}

fn floor(board: &Board, block: usize, palette: &Palette) -> String {
    let Palette { floor, tile, .. } = *palette;
    let (width, height) = (board.width() * CELL, board.height() * CELL);
    let (one, two) = (block * CELL, 2 * block * CELL);
    format!(
        r#"<pattern id="tiles" width="{two}" height="{two}" patternUnits="userSpaceOnUse">
<path d="M0 0H{two}V{two}H0z" fill="{floor}"/><path d="M0 0H{one}V{two}H{two}V{one}H0z" fill="{tile}"/>
</pattern><rect width="{width}" height="{height}" rx="2" fill="url(#tiles)"/>"#
    )
}

fn rocks_and_dry_pipes(Subject { fixed, laid, .. }: Subject, palette: &Palette) -> String {
    let Palette { panel, steel, brass, .. } = *palette;
    let is_fixed = |at| fixed.contains(at) && fixed.get(at).pipe().is_some();
    let (fixed_pipes, laid_pipes) =
        (paths::pipes(laid, &is_fixed), paths::pipes(laid, &|at| !is_fixed(at)));
    let rocks = Vec::from_iter(laid.positions().filter(|&at| laid.get(at) == Cell::Rock));
    let holes = paths::squares(&rocks, 1);
    format!(
        r##"<path d="{holes}" fill="{panel}"/>
<defs><path id="steel" d="{laid_pipes}"/><path id="brass" d="{fixed_pipes}"/></defs>
<use href="#steel" stroke="{steel}" stroke-width="9.4"/><use href="#brass" stroke="{brass}" stroke-width="11.6"/>
<g stroke="{panel}" stroke-width="7.6"><use href="#steel"/><use href="#brass"/></g>"##
    )
}

/// The blocks of `wet` that had not been `reached`.
fn flood_squares(
    wet: impl Iterator<Item = Pos>,
    block: usize,
    reached: &mut HashSet<Pos>,
) -> String {
    let corners = wet.map(|at| Pos::new(at.row / block * block, at.col / block * block));
    let mut corners: Vec<Pos> = corners.filter(|&corner| reached.insert(corner)).collect();
    corners.sort();
    paths::squares(&corners, block)
}

/// The inlet, the outlet and the splashes, each `size` cells across. `reveal` says when the run's
/// ending shows, if it does.
fn marks(
    board: &Board,
    flow: &Flow,
    size: usize,
    reveal: Option<String>,
    palette: &Palette,
) -> String {
    let Palette { panel, water, foam, good, bad, ink, .. } = *palette;
    const MOST_SPLASHES: usize = 200;
    let place = |at: Pos, side: Side, shape: &str| {
        let ((x, y), angle) = (paths::centre(at), 90 * side as usize);
        format!(r#"<g transform="translate({x} {y})rotate({angle})scale({size})">{shape}</g>"#)
    };
    let pours = Side::in_mask(board.get(board.inlet()).openings()).next().unwrap_or(Side::East);
    let inlet = format!(
        r#"<circle r="7" fill="{water}" stroke="{foam}"/><path d="M-2.2-3.6L3.8 0L-2.2 3.6z" fill="{ink}"/>"#
    );
    let outlet = format!(r#"<g stroke="{good}"><circle r="7" fill="{panel}"/><circle r="3"/></g>"#);
    let mut svg = place(board.inlet(), pours, &inlet) + &place(board.outlet(), Side::East, &outlet);

    let Some(reveal) = reveal else { return format!(r#"<g stroke-width="1.5">{svg}</g>"#) };
    // A leak does no harm to a run that is delivered.
    let colour = if flow.delivered() { foam } else { bad };
    svg += &format!(r#"<g stroke="{colour}" stroke-linecap="round">{reveal}"#);
    if flow.delivered() {
        let tick = format!(
            r#"<circle r="7" fill="{good}" stroke="{good}"/><path d="M-3.2 0l2.2 2.6 4.2-5" stroke="{panel}"/>"#
        );
        svg += &place(board.outlet(), Side::East, &tick);
    }
    for spill in flow.spills().iter().take(MOST_SPLASHES) {
        svg += &place(spill.at, spill.side, r#"<path d="M12.5 0h4M12-3.2l3-3M12 3.2l3 3"/>"#);
    }
    format!(r#"<g stroke-width="1.5">{svg}</g></g>"#)
}

fn xml(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.to_owned(), |text, (c, entity)| text.replace(*c, entity))
}

/// Whether `file` is a picture that riser made, and so can make again.
pub fn is_export(file: &str) -> bool {
    file.starts_with("<svg ") && file.contains(">RISER</tspan>")
}
