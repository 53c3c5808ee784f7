//! The thread that writes, so that a slow disk never delays a key.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::disk::Disk;

/// How long changes gather before they are written, and so about the most that a kill can cost.
const GATHERING: Duration = Duration::from_millis(200);

type Write = Box<dyn FnOnce(&Disk, &Path) + Send>;

type Queued = (PathBuf, Write);

pub struct Writer {
    disk: Arc<Disk>,
    /// Started by the first write.
    thread: RefCell<Option<(mpsc::Sender<Queued>, JoinHandle<()>)>>,
}

impl Writer {
    pub fn new(disk: Arc<Disk>) -> Writer {
        Writer { disk, thread: RefCell::default() }
    }

    /// A write replaces any to the same path that is still waiting.
    pub fn queue(&self, path: PathBuf, write: Write) {
        let mut thread = self.thread.borrow_mut();
        let (writes, _) = thread.get_or_insert_with(|| {
            let (disk, (writes, queued)) = (Arc::clone(&self.disk), mpsc::channel());
            (writes, thread::spawn(move || write_in_batches(&disk, &queued)))
        });
        // This fails only after a panic on the thread, which has been reported.
        let _ = writes.send((path, write));
    }

    pub fn finish(&self) {
        if let Some((writes, thread)) = self.thread.take() {
            drop(writes);
            let _ = thread.join();
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn write_in_batches(disk: &Disk, queued: &mpsc::Receiver<Queued>) {
    while let Ok(first) = queued.recv() {
        let due = Instant::now() + GATHERING;
        let next = || queued.recv_timeout(due.checked_duration_since(Instant::now())?).ok();
        let mut batch = BTreeMap::from([first]);
        batch.extend(std::iter::from_fn(next));
        for (path, write) in batch {
            write(disk, &path);
        }
    }
}
