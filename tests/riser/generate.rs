//! `riser generate`.
