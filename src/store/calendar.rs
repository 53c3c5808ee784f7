//! The player's date.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::formats::text::escape;

pub fn now() -> ZonedDateTime {
    ZonedDateTime::new(Timestamp::now(), TimeZone::system())
}

pub fn today() -> Date {
    now().date()
}

/// Says so if `TZ` is set and means nothing. With no zone set anywhere, UTC is the system's own.
pub fn warning() -> Option<String> {
    let name = std::env::var_os("TZ").filter(|_| TimeZone::try_system().is_err())?;
    Some(format!(
        "TZ={} is no known time zone, so the daily puzzles go by UTC's date. Try a name like \
         Asia/Tokyo.",
        escape(&name.to_string_lossy())
    ))
}
