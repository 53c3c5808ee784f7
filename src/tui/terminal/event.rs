//! Everything that can wake the game. It all comes down one channel, so an idle game sleeps.

#[derive(Debug)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has the signals"))]
pub enum Event {
    Terminal(terminput::Event),
    /// A job in the background has news.
    Wake,
    /// Trouble that the player has yet to be told of.
    Notice(String),
    /// Text for the terminal's clipboard.
    Copy(String),
    Suspend,
    Resume,
    /// A signal asks the game to end.
    Terminate(i32),
    /// The terminal is gone.
    Closed,
}
