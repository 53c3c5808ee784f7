//! `riser score`.
