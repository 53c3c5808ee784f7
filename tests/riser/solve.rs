//! `riser solve`.
