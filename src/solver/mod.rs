//! Finds the best delivered board of a level.
