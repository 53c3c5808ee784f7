//! How much memory a program takes, and how much stack it is given.

pub use self::native::{stack_kib, with_large_stack};

/// A child's peak. Linux starts its count at the peak of the parent, so a child that stays below
/// that is read from `/proc` while it runs.
pub struct PeakMeter {
    child: u32,
    inherited_kib: Option<u64>,
    seen_kib: Option<u64>,
}

impl PeakMeter {
    pub fn new(child: u32) -> PeakMeter {
        let seen_kib = peak_so_far(child);
        PeakMeter { child, inherited_kib: peak_so_far(std::process::id()), seen_kib }
    }

    pub fn look(&mut self) {
        self.seen_kib = self.seen_kib.max(peak_so_far(self.child));
    }

    /// `counted_kib` is the system's figure, once the child has ended.
    pub fn peak_kib(&self, counted_kib: u64) -> u64 {
        // The kernel's counters lag by some pages for each processor.
        const SLACK_KIB: u64 = 1024;
        let is_inherited = self.inherited_kib.is_some_and(|own| counted_kib <= own + SLACK_KIB);
        self.seen_kib.filter(|_| is_inherited).unwrap_or(counted_kib)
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
