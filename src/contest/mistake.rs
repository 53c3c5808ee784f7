//! What is wrong with a program: a name for scripts, and advice for its author.

use std::fmt;

use super::misreading::Misreading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Every answer is the one that this gives.
    Misreads(Misreading),
    PartOfLastTick,
    PartOfNextTick,
    IndexMinusOne,
    IndexPastEnd,
    IndexOverEdge,
    IndexOutOfRange,
    ArraysTooSmall,
    LongRun,
    NotCleared,
    StackOverflow,
    OutOfMemory,
    EndlessLoop,
    NeverEnds,
    TooSlow,
    Unsteady,
    FailsAtOnce,
    MisreadsInput,
    OpensFile,
    DoesNotStart,
    ExitCode,
}

impl Mistake {
    /// Scripts rely on these.
    pub fn name(self) -> &'static str {
        use Mistake::*;
        match self {
            Misreads(misreading) => misreading.name(),
            PartOfLastTick => "stops-in-mid-layer",
            PartOfNextTick => "one-layer-too-many",
            IndexMinusOne => "index-minus-one",
            IndexPastEnd => "index-past-the-end",
            IndexOverEdge => "index-over-the-edge",
            IndexOutOfRange => "index-out-of-range",
            ArraysTooSmall => "arrays-too-small",
            LongRun => "long-run",
            NotCleared => "not-cleared",
            StackOverflow => "stack-overflow",
            OutOfMemory => "out-of-memory",
            EndlessLoop => "endless-loop",
            NeverEnds => "never-ends",
            TooSlow => "too-slow",
            Unsteady => "unsteady",
            FailsAtOnce => "fails-at-once",
            MisreadsInput => "misreads-input",
            OpensFile => "opens-a-file",
            DoesNotStart => "does-not-start",
            ExitCode => "exit-code",
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Mistake::*;
        f.write_str(match self {
            Misreads(misreading) => {
                let does = misreading.words();
                return write!(f, "The answers are exactly those of a program that {does}.");
            }
            PartOfLastTick => {
                "Each wrong answer lacks only pipes of the last tick, so it seems to stop in \
                 mid-layer. That tick should finish for every stream."
            }
            PartOfNextTick => {
                "Each wrong answer adds only pipes of the tick after the last, so it seems to run \
                 up to one layer too many. The run ends on the tick of the spill or the delivery."
            }
            IndexMinusOne => {
                "It fails at the top or left edge, so look for an index of -1. Check that a \
                 neighbour is on the board before you read it."
            }
            IndexPastEnd => {
                "It fails at the bottom or right edge, so look for an index one past the end. \
                 Check that a neighbour is on the board before you read it."
            }
            IndexOverEdge => {
                "It fails only at the edge, so look for an index of -1 or one past the end. Check \
                 that a neighbour is on the board before you read it."
            }
            IndexOutOfRange => {
                "An index is out of range. Check each neighbour against the edges, and make \
                 arrays large enough for a side of 50."
            }
            ArraysTooSmall => {
                "It is right on small boards and fails on a large one, so its arrays may be too \
                 small. Sides go up to 50, which takes 52 with a border."
            }
            LongRun => {
                "It fails only when many pipes get wet, so a queue, an array, a counter or the \
                 stack may be too small. Up to 2,498 get wet. Mark each as it joins the queue, so \
                 that none joins twice."
            }
            NotCleared => {
                "It fails only after another board, so something is not cleared between boards. \
                 Reset the grid, the wet marks, the queue and the count for each."
            }
            StackOverflow => {
                "It overflows the stack. A run can be 2,498 pipes long and can go round a loop, \
                 so use a queue in place of recursion, and make large arrays global or static."
            }
            OutOfMemory => {
                "It runs out of memory. Mark each pipe wet as it joins the queue, so that none \
                 joins twice, and size arrays for a side of 50."
            }
            EndlessLoop => {
                "It does not end on one small board, so look for an endless loop. Pipes can form \
                 a ring, and a pipe that is wet must not join the queue again."
            }
            NeverEnds => {
                "It does not end in time even on the simplest board. It may wait for more input \
                 or a key, or loop at the end of the input. If it is only slow to start, raise \
                 --time-limit."
            }
            TooSlow => {
                "It ends on less input, so it seems to be slow and not stuck. Visit each pipe \
                 once, read the input through a buffer, and compile with optimisation."
            }
            Unsteady => {
                "It does not fail each time on the same input. Look for a variable or an array \
                 that is read before it is set."
            }
            FailsAtOnce => {
                "It fails even on the simplest board, so look first at how it starts and how it \
                 reads standard input."
            }
            MisreadsInput => {
                "It misreads its input, which is the number of boards and then, for each, its \
                 side and its rows of numbers with spaces between."
            }
            OpensFile => {
                "It opens a file. Read standard input and print to standard output, as the judge \
                 wants."
            }
            DoesNotStart => {
                "It does not compile, or the command does not find it. Run the same command by \
                 itself, and mend what it says."
            }
            ExitCode => {
                "Every answer is right, but a judge takes any exit code but 0 for a crash. End \
                 `main` with `return 0`."
            }
        })
    }
}

impl Misreading {
    fn name(self) -> &'static str {
        use Misreading::*;
        match self {
            DropsLastTick => "drops-last-tick",
            StopsAtOnce | CountsWhenTakenFromQueue => "stops-in-mid-layer",
            StopsAtOnceOnSpill => "stops-in-mid-layer-at-spill",
            StopsAtOnceOnOutlet => "stops-in-mid-layer-at-outlet",
            CrossIsBridge | BridgeCountsTwice => "cross-as-bridge",
            SpillEndsOneStream => "spill-ends-one-stream",
            OutletEndsOneStream => "outlet-ends-one-stream",
            NothingEndsTheRun => "nothing-ends-the-run",
            WetBeforeOpensBack => "wet-before-opens-back",
            IgnoresEdge => "ignores-edge",
            IgnoresEmptyCell => "ignores-empty-cell",
            IgnoresClosedPipe => "ignores-closed-pipe",
            IgnoresClosedInlet => "ignores-closed-inlet",
            IgnoresClosedOutlet => "ignores-closed-outlet",
            EntersClosedPipe => "enters-closed-pipe",
            NeverChecksOpensBack | EntersAnyCell => "never-checks-opens-back",
            MeetingSpills => "meeting-spills",
            MeetingCountsTwice => "meeting-counts-twice",
            CountsInlet => "counts-inlet",
            CountsOutlet => "counts-outlet",
            SpillScoresNothing => "spill-scores-nothing",
            OneTickMore | OneTickMoreAfterSpill | OneTickMoreAfterOutlet => "one-layer-too-many",
            WrapsAtMinusOne => "index-minus-one",
            RowsRunTogether => "rows-run-together",
        }
    }

    /// What a program with it does.
    fn words(self) -> &'static str {
        use Misreading::*;
        match self {
            DropsLastTick => {
                "leaves out the pipes that are wetted on the last tick, which still count"
            }
            StopsAtOnce | CountsWhenTakenFromQueue => {
                "stops in mid-layer, where the last tick should finish for every stream"
            }
            StopsAtOnceOnSpill => {
                "stops in mid-layer at a spill, where that tick should finish for every stream"
            }
            StopsAtOnceOnOutlet => {
                "stops in mid-layer at the outlet, where that tick should finish for every stream"
            }
            CrossIsBridge | BridgeCountsTwice => {
                "takes a cross for a bridge, where it should split the water three ways"
            }
            SpillEndsOneStream => "lets a spill end one stream only, where it should end the run",
            OutletEndsOneStream => "lets other streams run on after the outlet is reached",
            NothingEndsTheRun => {
                "lets a spill or the outlet end one stream only, and so counts every connected \
                 pipe"
            }
            WetBeforeOpensBack => {
                "checks \"already wet\" before \"opens back\", and so misses a spill against a \
                 wet cell"
            }
            IgnoresEdge => "misses a spill over the edge",
            IgnoresEmptyCell => "misses a spill into an empty cell",
            IgnoresClosedPipe => "misses a spill against the closed side of a pipe",
            IgnoresClosedInlet => "misses a spill against a closed side of the inlet",
            IgnoresClosedOutlet => "misses a spill against a closed side of the outlet",
            EntersClosedPipe => {
                "lets water into a pipe that does not open towards it, where it should check that \
                 the neighbour opens back"
            }
            NeverChecksOpensBack | EntersAnyCell => {
                "never checks that a neighbour opens back, where water that meets a closed side \
                 should spill"
            }
            MeetingSpills => "takes streams that meet for a spill",
            MeetingCountsTwice => "counts a pipe twice when two streams reach it on one tick",
            CountsInlet => "counts the inlet, which is no pipe",
            CountsOutlet => "counts the outlet, which is no pipe",
            SpillScoresNothing => "gives 0 for a run that spills, where its wet pipes still count",
            OneTickMore | OneTickMoreAfterSpill | OneTickMoreAfterOutlet => {
                "runs one layer too many, where the run ends on the tick of the spill or the \
                 delivery"
            }
            WrapsAtMinusOne => {
                "takes an index of -1 for the far edge, where water that leaves by the top or the \
                 left should spill"
            }
            RowsRunTogether => {
                "goes from the end of one row into the next, as an index of -1 or one past the \
                 end does, where the water should spill over the edge"
            }
        }
    }
}
