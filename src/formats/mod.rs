//! The files and codes that riser reads and writes.
