//! How much memory a program takes, and how much stack it is given.

pub use self::native::{stack_kib, with_large_stack};

/// A program's own peak. Linux starts the count for a child at the peak of its parent, so one that
/// stays below riser's is read from `/proc` while it runs.
pub struct PeakMeter {
    child: u32,
    seen_kib: Option<u64>,
    looks: usize,
    /// It has started another program, which `/proc` would leave out.
    is_wrapper: bool,
}

impl PeakMeter {
    pub fn new(child: u32) -> PeakMeter {
        PeakMeter { child, seen_kib: None, looks: 0, is_wrapper: false }
    }

    pub fn look(&mut self) {
        let children = std::fs::read(format!("/proc/{0}/task/{0}/children", self.child));
        self.is_wrapper |= children.is_ok_and(|children| !children.is_empty());
        // Until its program is loaded, a child shares riser's memory.
        let own =
            peak_so_far(self.child).filter(|&kib| Some(kib) != peak_so_far(std::process::id()));
        (self.seen_kib, self.looks) =
            (own.or(self.seen_kib), self.looks + usize::from(own.is_some()));
    }

    /// `counted_kib` is the system's figure, once the child has ended. `None` if the program's
    /// own share of that can't be told.
    pub fn peak_kib(&self, counted_kib: u64) -> Option<u64> {
        // The kernel's counters lag by some pages for each processor.
        const SLACK_KIB: u64 = 1024;
        // Before this it may not even have read its input.
        const FEWEST_LOOKS: usize = 5;
        match peak_so_far(std::process::id()) {
            Some(own) if counted_kib <= own + SLACK_KIB => {
                self.seen_kib.filter(|_| !self.is_wrapper && self.looks >= FEWEST_LOOKS)
            }
            _ => Some(counted_kib),
        }
    }
}

fn peak_so_far(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

#[cfg(unix)]
mod native {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const LARGE_STACK: u64 = 256 << 20;

    pub fn stack_kib() -> Option<u64> {
        getrlimit(Resource::Stack).current.map(|bytes| bytes >> 10)
    }

    /// Programs that `work` starts get a larger stack, if the system allows one.
    pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> Option<T> {
        let usual = getrlimit(Resource::Stack);
        let large = usual.maximum.unwrap_or(u64::MAX).min(LARGE_STACK);
        usual.current.filter(|&current| current < large)?;
        setrlimit(Resource::Stack, Rlimit { current: Some(large), ..usual }).ok()?;
        let result = work();
        setrlimit(Resource::Stack, usual).ok().map(|()| result)
    }
}

/// On Windows a program's linker sets its stack.
#[cfg(not(unix))]
mod native {
    pub fn stack_kib() -> Option<u64> {
        None
    }

    pub fn with_large_stack<T>(_: impl FnOnce() -> T) -> Option<T> {
        None
    }
}
