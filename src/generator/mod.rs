//! Makes levels from seeds.
