use serde::{Deserialize, Serialize};
use std::fmt;

/// A day of the calendar. It displays as `2000-01-31`, and the default is 1 January 2000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Date {
    /// Such as 2000.
    pub year: u16,
    /// From 1 to 12.
    pub month: u8,
    /// From 1 to 31.
    pub day: u8,
}

impl Default for Date {
    fn default() -> Self {
        Self::new(2000, 1, 1)
    }
}

impl Date {
    /// That day.
    pub const fn new(year: u16, month: u8, day: u8) -> Self {
        Self { year, month, day }
    }

    /// The date as one number, such as 20000131: the seed of a daily level.
    pub fn seed(self) -> u64 {
        u64::from(self.year) * 10_000 + u64::from(self.month) * 100 + u64::from(self.day)
    }

    /// The date in UTC, `days` after 1 January 1970.
    #[doc(hidden)]
    pub fn after(mut days: u32) -> Self {
        let mut date = Self::new(1970, 1, 1);
        while days >= date.days_in_month() && date.year < 9999 {
            days -= date.days_in_month();
            date.year += u16::from(date.month / 12);
            date.month = date.month % 12 + 1;
        }
        date.day += days.min(30) as u8;
        date
    }

    fn days_in_month(self) -> u32 {
        let every = |years| self.year.is_multiple_of(years);
        match self.month {
            2 => 28 + u32::from(every(4) && !every(100) || every(400)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[test]
fn days_since_1970_become_dates() {
    let days = [0, 10_957, 11_016, 20_818, 20_819, 47_541];
    let dates = days.map(|days| Date::after(days).to_string()).join(" ");
    let wanted = "1970-01-01 2000-01-01 2000-02-29 2026-12-31 2027-01-01 2100-03-01";
    assert_eq!(dates, wanted);
}
