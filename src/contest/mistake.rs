//! What is wrong with a program: a name for scripts, and advice for its author.

use std::fmt;

use strum::{EnumMessage, IntoStaticStr};

use super::misreading::Misreading;

/// The comment on each is the advice that is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    /// Every answer is the one that this gives.
    Misreads(Misreading),
    /// Each wrong answer lacks only pipes of the last tick, so it seems to stop in mid-layer. That
    /// tick should finish for every stream.
    PartOfLastTick,
    /// Each wrong answer adds only pipes of the tick after the last, so it seems to run up to one
    /// layer too many. The run ends on the tick of the spill or the delivery.
    PartOfNextTick,
    /// It fails at the top or left edge, so look for an index of -1. Check that a neighbour is on
    /// the board before you read it.
    IndexMinusOne,
    /// It fails at the bottom or right edge, so look for an index one past the end. Check that a
    /// neighbour is on the board before you read it.
    IndexPastEnd,
    /// It fails only at the edge, so look for an index of -1 or one past the end. Check that a
    /// neighbour is on the board before you read it.
    IndexOverEdge,
    /// An index is out of range. Check each neighbour against the edges, and make arrays large
    /// enough for a side of 50.
    IndexOutOfRange,
    /// It is right on small boards and fails on a large one, so its arrays may be too small. Sides
    /// go up to 50, which takes 52 with a border.
    ArraysTooSmall,
    /// It fails only when many pipes get wet, so a queue, an array, a counter or the stack may be
    /// too small. Up to 2,498 get wet. Mark each as it joins the queue, so that none joins twice.
    LongRun,
    /// It fails only after another board, so something is not cleared between boards. Reset the
    /// grid, the wet marks, the queue and the count for each.
    NotCleared,
    /// It overflows the stack. A run can be 2,498 pipes long and can go round a loop, so use a
    /// queue in place of recursion, and make large arrays global or static.
    StackOverflow,
    /// It runs out of memory. Mark each pipe wet as it joins the queue, so that none joins twice,
    /// and size arrays for a side of 50.
    OutOfMemory,
    /// It does not end on one small board, so look for an endless loop. Pipes can form a ring, and
    /// a pipe that is wet must not join the queue again.
    EndlessLoop,
    /// It does not end in time even on the simplest board. It may wait for more input or a key, or
    /// loop at the end of the input. If it is only slow to start, raise --time-limit.
    NeverEnds,
    /// It ends on less input, so it seems to be slow and not stuck. Visit each pipe once, read the
    /// input through a buffer, and compile with optimisation.
    TooSlow,
    /// It does not fail each time on the same input. Look for a variable or an array that is read
    /// before it is set.
    Unsteady,
    /// It fails even on the simplest board, so look first at how it starts and how it reads
    /// standard input.
    FailsAtOnce,
    /// It misreads its input, which is the number of boards and then, for each, its side and its
    /// rows of numbers with spaces between.
    MisreadsInput,
    /// It opens a file. Read standard input and print to standard output, as the judge wants.
    OpensFile,
    /// It does not compile, or the command does not find it. Run the same command by itself, and
    /// mend what it says.
    DoesNotStart,
    /// Every answer is right, but a judge takes any exit code but 0 for a crash. End `main` with
    /// `return 0`.
    ExitCode,
}

impl Mistake {
    /// Scripts rely on these. Mistakes that are mended in the same way share one.
    pub fn name(self) -> &'static str {
        use Misreading::*;
        use Mistake::*;
        match self {
            PartOfLastTick | Misreads(StopsAtOnce | CountsWhenTakenFromQueue) => {
                "stops-in-mid-layer"
            }
            Misreads(StopsAtOnceOnSpill) => "stops-in-mid-layer-at-spill",
            Misreads(StopsAtOnceOnOutlet) => "stops-in-mid-layer-at-outlet",
            PartOfNextTick
            | Misreads(OneTickMore | OneTickMoreAfterSpill | OneTickMoreAfterOutlet) => {
                "one-layer-too-many"
            }
            Misreads(CrossIsBridge | BridgeCountsTwice) => "cross-as-bridge",
            Misreads(EntersAnyCell) => "never-checks-opens-back",
            Misreads(WrapsAtMinusOne) => "index-minus-one",
            Misreads(misreading) => misreading.into(),
            IndexPastEnd => "index-past-the-end",
            IndexOverEdge => "index-over-the-edge",
            OpensFile => "opens-a-file",
            mistake => mistake.into(),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |words: Option<&str>| words.unwrap_or_default().replace('\n', " ");
        let Mistake::Misreads(misreading) = self else {
            return f.write_str(&line(self.get_documentation()));
        };
        let does = line(misreading.get_documentation());
        write!(f, "The answers are exactly those of a program that {does}.")
    }
}
