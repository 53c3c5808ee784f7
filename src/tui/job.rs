//! Work on another thread, which stops when nobody holds its handle any more.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::context::Context;
use super::event::Event;
use crate::game::KnownPar;
use crate::rules::Level;
use crate::solver::{self, SearchResult};

/// After this a search makes do with the best that it knows, and the game goes quiet.
const SEARCH_TIME: Duration = Duration::from_secs(30);

struct Shared<T> {
    cancelled: AtomicBool,
    done: AtomicBool,
    /// Only the latest is kept, so news can't pile up while the screen is covered.
    news: Mutex<Option<T>>,
}

pub struct Job<T> {
    shared: Arc<Shared<T>>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given a test of whether to stop, and a way to report before it returns.
    pub fn start(
        context: &Context,
        limit: Duration,
        work: impl FnOnce(&dyn Fn() -> bool, &dyn Fn(T)) -> T + Send + 'static,
    ) -> Job<T> {
        let shared = Arc::new(Shared {
            cancelled: false.into(),
            done: false.into(),
            news: Mutex::new(None),
        });
        let (theirs, events, deadline) =
            (Arc::clone(&shared), context.events.clone(), Instant::now() + limit);
        thread::spawn(move || {
            let stop = || theirs.cancelled.load(Ordering::Relaxed) || Instant::now() >= deadline;
            let report = |news| {
                if theirs.news.lock().is_ok_and(|mut slot| slot.replace(news).is_none()) {
                    let _ = events.send(Event::Wake);
                }
            };
            report(work(&stop, &report));
            theirs.done.store(true, Ordering::Release);
            let _ = events.send(Event::Wake);
        });
        Job { shared }
    }

    pub fn news(&self) -> Option<T> {
        self.shared.news.lock().ok()?.take()
    }

    fn is_done(&self) -> bool {
        self.shared.done.load(Ordering::Acquire)
    }

    /// Blocks until the job is done, but no longer than `patience`.
    pub fn wait(&self, patience: Duration) {
        let deadline = Instant::now() + patience;
        while !self.is_done() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Job<SearchResult> {
    /// Gives `known_par` what the search has found, and says whether that was anything. A search
    /// with nothing more to add is dropped.
    pub fn report_to(search: &mut Option<Job<SearchResult>>, known_par: &mut KnownPar) -> bool {
        let Some(job) = search else { return false };
        // In this order, or the last news could come between the two and be lost.
        let (is_done, news) = (job.is_done(), job.news());
        let learned = news.map(|result| known_par.learn(result)).is_some();
        if is_done || known_par.is_settled() {
            *search = None;
        }
        learned
    }

    pub fn search_for_par(context: &Context, level: Level) -> Job<SearchResult> {
        Job::start(context, SEARCH_TIME, move |stop, report| {
            solver::solve(&level, stop, &mut |result| report(result.clone()))
        })
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}
