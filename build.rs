//! `levels/` is built into the program, so a new file there must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
