//! The thread that writes, so that a slow disk never delays a key. A write that fails is kept and
//! tried again: after a while, along with the next one, and at the end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long changes gather before they are written, and so about the most that a kill can cost.
const GATHERING: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(5);

type Writes = BTreeMap<PathBuf, Box<dyn Fn() -> io::Result<()> + Send>>;

/// Why each write that is still waiting failed.
pub type Failures = BTreeMap<PathBuf, io::Error>;

enum Order {
    NewWrite,
    /// Write at once, and say what failed.
    Flush(Sender<Failures>),
}

#[derive(Default)]
pub struct Writer {
    /// Not sent down the channel, where the saves of a huge board would pile up behind a slow disk.
    inbox: Arc<Mutex<Writes>>,
    /// Started by the first order.
    thread: RefCell<Option<(Sender<Order>, JoinHandle<()>)>>,
}

impl Writer {
    /// A write replaces any of the same name that is still waiting.
    pub fn queue(&self, name: PathBuf, write: impl Fn() -> io::Result<()> + Send + 'static) {
        lock(&self.inbox).insert(name, Box::new(write));
        self.send(Order::NewWrite);
    }

    /// Has every write tried at once. The answer comes when they have been.
    pub fn flush(&self) -> Receiver<Failures> {
        let (sender, answer) = mpsc::channel();
        self.send(Order::Flush(sender));
        answer
    }

    fn send(&self, order: Order) {
        let mut thread = self.thread.borrow_mut();
        let (orders, _) = thread.get_or_insert_with(|| {
            let (inbox, (orders, received)) = (Arc::clone(&self.inbox), mpsc::channel());
            (orders, thread::spawn(move || write_in_batches(&inbox, &received)))
        });
        // This fails only after a panic on the thread, which has been reported.
        let _ = orders.send(order);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.thread.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

fn lock(inbox: &Mutex<Writes>) -> MutexGuard<'_, Writes> {
    inbox.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_in_batches(inbox: &Mutex<Writes>, orders: &Receiver<Order>) {
    let mut waiting = Writes::new();
    let mut due: Option<Instant> = None;
    loop {
        let order = match due.map(|due| due.checked_duration_since(Instant::now())) {
            None => orders.recv().map_err(RecvTimeoutError::from),
            Some(None) => Err(RecvTimeoutError::Timeout),
            Some(Some(left)) => orders.recv_timeout(left),
        };
        match order {
            Ok(Order::NewWrite) => {
                let gathered = Instant::now() + GATHERING;
                due = Some(due.map_or(gathered, |due| due.min(gathered)));
                continue;
            }
            Ok(Order::Flush(answer)) => drop(answer.send(try_all(inbox, &mut waiting))),
            Err(RecvTimeoutError::Timeout) => drop(try_all(inbox, &mut waiting)),
            Err(RecvTimeoutError::Disconnected) => return drop(try_all(inbox, &mut waiting)),
        }
        due = (!waiting.is_empty()).then(|| Instant::now() + RETRY_AFTER);
    }
}

fn try_all(inbox: &Mutex<Writes>, waiting: &mut Writes) -> Failures {
    waiting.append(&mut lock(inbox));
    let failures: Failures =
        waiting.iter().filter_map(|(name, write)| Some((name.clone(), write().err()?))).collect();
    waiting.retain(|name, _| failures.contains_key(name));
    failures
}
