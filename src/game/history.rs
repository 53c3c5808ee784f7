//! Unlimited undo and redo, for any edit whose application gives back its opposite.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<Edit> {
    /// The edits that lead back, the next one last.
    pub undo: Vec<Edit>,
    /// The edits that lead forward again, the next one last.
    pub redo: Vec<Edit>,
}

impl<Edit> Default for History<Edit> {
    fn default() -> Self {
        History { undo: Vec::new(), redo: Vec::new() }
    }
}

impl<Edit> History<Edit> {
    /// Notes a new edit by its opposite. What was undone before it can't be redone after it.
    pub fn record(&mut self, opposite: Edit) {
        self.undo.push(opposite);
        self.redo.clear();
    }

    /// Whether there was anything to undo.
    pub fn undo(&mut self, apply: impl FnOnce(Edit) -> Edit) -> bool {
        self.undo.pop().map(|edit| self.redo.push(apply(edit))).is_some()
    }

    /// Whether there was anything to redo.
    pub fn redo(&mut self, apply: impl FnOnce(Edit) -> Edit) -> bool {
        self.redo.pop().map(|edit| self.undo.push(apply(edit))).is_some()
    }
}
