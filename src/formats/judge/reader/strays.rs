//! Numbers that belong to the text around the boards: a problem's number, a date, the answers.
//!
//! They are passed over only where a board cannot be missing, and with a warning unless the text
//! sets them apart.

use std::io::Read;

use super::Reader;
use crate::formats::judge::SIDES;
use crate::formats::judge::queue::Line;
use crate::formats::judge::shape::Shape;

/// More numbers than this in one place are taken for a damaged board.
const MOST_STRAYS: usize = 24;

impl<R: Read> Reader<R> {
    /// Passes over the numbers ahead, which are no board, if they are strays.
    pub(super) fn skip_strays(&mut self) -> bool {
        // One line above a count and a side is a spreadsheet's header, and not the top of a grid.
        let is_header = self.found == 0
            && [1, 2].map(|index| self.queue.line(index).is_some_and(Line::is_lone)) == [true; 2];
        let has_rows = self
            .shapes()
            .iter()
            .any(|shape| (shape.sided || !is_header) && shape.has_rows(&mut self.queue));
        let Some(first) = self.queue.line(0).filter(|_| !has_rows) else { return false };
        let (line, labelled) = (first.number, first.label().is_some());
        let is_after_text = first.heading().is_some() || labelled;
        let is_complete = self.found > 0 && self.promised.is_none_or(|count| count <= self.found);

        let (count, is_before_text) = self.count_up_to_text();
        let is_set_apart =
            if self.found == 0 { is_before_text } else { is_complete && is_after_text };
        if is_set_apart && count <= MOST_STRAYS {
            self.queue.consume(count);
            // The smallest board is five numbers.
            self.ignored = self.ignored.or((count >= 5 && !labelled).then_some(line));
            return true;
        }
        let skipped =
            if self.found == 0 { self.skip_to_count() } else { is_complete && self.skip_answers() };
        self.ignored = self.ignored.or(skipped.then_some(line));
        skipped
    }

    /// How many numbers come before the next text, and whether that is near.
    fn count_up_to_text(&mut self) -> (usize, bool) {
        let mut count = 0;
        for index in 0..=MOST_STRAYS {
            match self.queue.line(index) {
                Some(line) if index > 0 && line.heading().is_some() => return (count, true),
                Some(line) => count += line.length,
                None => break,
            }
        }
        (count, false)
    }

    /// Goes on to a count, a side and rows, each on their own lines, if those come soon.
    fn skip_to_count(&mut self) -> bool {
        let queue = &mut self.queue;
        let start = (1..=MOST_STRAYS).find(|&index| {
            let is_count = queue
                .value(index)
                .is_some_and(|count| (1..=*SIDES.end()).contains(&(count as usize)));
            let (line, _) = queue.locate(index);
            is_count
                && [line, line + 1].iter().all(|&line| queue.line(line).is_some_and(Line::is_lone))
                && Shape::sided_at(queue, index + 1).is_some_and(|shape| shape.has_rows(queue))
        });
        start.inspect(|&start| queue.consume(start)).is_some()
    }

    /// Passes over answers that have no heading, or the 0 that some contests end their data with.
    fn skip_answers(&mut self) -> bool {
        let (found, side) = (self.found, self.side);
        let is_past_end = self.promised.is_some() || self.queue.value(0) == Some(0);
        is_past_end
            && self.skip_while(|line| line.is_lone() || line.length == found && found != side)
    }

    /// Passes over lines like this up to the next text or rows, and says whether there were any.
    pub(super) fn skip_while(&mut self, like: impl Fn(&Line) -> bool) -> bool {
        let mut skipped = false;
        while let Some(line) = self.queue.line(0).filter(|line| like(line)) {
            let (length, headed) = (line.length, line.heading().is_some());
            let text_follows = self.queue.line(1).and_then(Line::heading).is_some();
            let shapes = self.shapes();
            let starts_rows =
                |shape: &Shape| !(shape.counted && text_follows) && shape.has_rows(&mut self.queue);
            if headed && skipped || shapes.iter().any(starts_rows) {
                break;
            }
            self.queue.consume(length);
            skipped = true;
        }
        skipped
    }
}
