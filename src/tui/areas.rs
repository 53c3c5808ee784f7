//! Dividing the window up, and fitting text into it.

use ratatui_core::layout::Rect;

/// Cuts rows off the top of `area`: as many as it has, if that is fewer.
pub fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    area.y += taken.height;
    area.height -= taken.height;
    taken
}

/// Cuts rows off the bottom of `area`.
pub fn take_last_rows(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

/// Cuts columns off the left of `area`.
pub fn take_columns(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    area.x += taken.width;
    area.width -= taken.width;
    taken
}

/// A page with a list so many `columns` wide, and beside it a picture if there is room for one.
pub fn list_and_picture(area: Rect, columns: u16) -> (Rect, Option<Rect>) {
    let mut page = centred(area, area.width.min(112) - 2, 32);
    let is_wide = page.width >= 70;
    let columns = if is_wide { columns } else { page.width };
    let mut list = take_columns(&mut page, columns);
    take_rows(&mut list, u16::from(area.height > 14));
    take_columns(&mut page, 1);
    (list, is_wide.then_some(page))
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width).div_ceil(2),
        area.y + (area.height - height).div_ceil(2),
        width,
        height,
    )
}

/// A level's text may be of any length, so what no window has the rows for is left out.
pub fn wrap(text: &str, width: u16) -> Vec<std::borrow::Cow<'_, str>> {
    const MOST_ROWS: usize = 256;
    let width = usize::from(width.max(1));
    let text = &text[..text.floor_char_boundary(char::MAX_LEN_UTF8 * width * MOST_ROWS)];
    if text.is_empty() { Vec::new() } else { textwrap::wrap(text, width) }
}

/// A count of characters, in the type that the screen is measured in.
pub fn to_u16(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
