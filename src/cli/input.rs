//! The arguments that say which board a command works on.
