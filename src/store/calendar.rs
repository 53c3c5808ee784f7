//! The player's date.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::formats::text::escape;

/// What the C library assumes of a zone that has summer time and does not say when.
const USUAL_SUMMER: &str = ",M3.2.0,M11.1.0";

pub fn now() -> ZonedDateTime {
    ZonedDateTime::new(Timestamp::now(), zone().unwrap_or(TimeZone::UTC))
}

pub fn today() -> Date {
    now().date()
}

/// Says so if `TZ` is set and means nothing. With no zone set anywhere, UTC is the system's own.
pub fn warning() -> Option<String> {
    let name = std::env::var_os("TZ").filter(|_| zone().is_none())?;
    Some(format!(
        "TZ={} is no known time zone, so the daily puzzles go by UTC's date. Try a name like \
         Asia/Tokyo.",
        escape(&name.to_string_lossy())
    ))
}

fn zone() -> Option<TimeZone> {
    TimeZone::try_system().ok().or_else(|| older_form(&std::env::var("TZ").ok()?))
}

/// The values of `TZ` that `date` takes and jiff does not.
fn older_form(name: &str) -> Option<TimeZone> {
    let name = name.trim_start_matches(':');
    match name.split_once("posix/").or(name.split_once("right/")) {
        Some((_, place)) => TimeZone::get(place).ok(),
        None => TimeZone::posix(name).or(TimeZone::posix(&format!("{name}{USUAL_SUMMER}"))).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_forms_of_tz_have_their_offsets() {
        let hours =
            |name| Some(older_form(name)?.to_offset(Timestamp::UNIX_EPOCH).seconds() / 3600);
        let names = ["posix/UTC", ":right/UTC", "NZST-12NZDT", ":JST-9", "Asia/Tokio"];
        assert_eq!(names.map(hours), [Some(0), Some(0), Some(12), Some(9), None]);
    }
}
