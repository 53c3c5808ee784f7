//! Work on another thread, which stops when nobody holds its handle any more.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::{Context, Event};
use crate::game::{SearchResult, solve};
use crate::rules::Level;

/// After this a search makes do with the best that it knows, and the game goes quiet.
const SEARCH_TIME: Duration = Duration::from_secs(30);

/// For work that can't be stopped.
pub const NO_LIMIT: Duration = Duration::from_secs(365 * 24 * 3600);

struct Shared<T> {
    cancelled: AtomicBool,
    /// Only the latest is kept, so news can't pile up while the screen is covered.
    news: Mutex<Option<News<T>>>,
}

pub struct News<T> {
    pub value: T,
    pub is_last: bool,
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
        let shared = Arc::new(Shared { cancelled: false.into(), news: Mutex::new(None) });
        let (theirs, events, deadline) =
            (Arc::clone(&shared), context.events.clone(), Instant::now() + limit);
        let run: Box<dyn FnOnce() + Send> = Box::new(move || {
            let stop = || theirs.cancelled.load(Ordering::Relaxed) || Instant::now() >= deadline;
            let report = |value, is_last| {
                let news = News { value, is_last };
                if theirs.news.lock().is_ok_and(|mut slot| slot.replace(news).is_none()) {
                    let _ = events.send(Event::Wake);
                }
            };
            report(work(&stop, &|value| report(value, false)), true);
        });
        thread::spawn(run);
        Job { shared }
    }

    pub fn news(&self) -> Option<News<T>> {
        self.shared.news.lock().ok()?.take()
    }
}

/// `stop`, for one part of a job that has only so much time from now.
pub fn within(limit: Duration, stop: &dyn Fn() -> bool) -> impl Fn() -> bool {
    let deadline = Instant::now() + limit;
    move || stop() || Instant::now() >= deadline
}

/// The search for a level's par, for as long as one runs.
#[derive(Default)]
pub struct ParJob(Option<Job<SearchResult>>);

impl ParJob {
    pub fn start(level: Option<Level>, context: &Context) -> ParJob {
        ParJob(level.map(|level| {
            Job::start(context, SEARCH_TIME, move |stop, report| {
                solve(&level, stop, &mut |result| report(result.clone()))
            })
        }))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn news(&mut self) -> Option<SearchResult> {
        let news = self.0.as_ref()?.news()?;
        self.0.take_if(|_| news.is_last);
        Some(news.value)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}
