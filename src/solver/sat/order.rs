//! Which variable to choose next: the one that has been in the most conflicts lately.

const ABSENT: u32 = u32::MAX;
/// How much more a conflict counts than the one before it.
const GROWTH: f64 = 1.05;

/// A binary heap of variables, the most active on top.
#[derive(Clone)]
pub struct Order {
    activity: Vec<f64>,
    heap: Vec<u32>,
    /// Where each variable is in `heap`.
    places: Vec<u32>,
    step: f64,
}

impl Order {
    pub fn new() -> Order {
        Order { activity: Vec::new(), heap: Vec::new(), places: Vec::new(), step: 1.0 }
    }

    pub fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.places.push(ABSENT);
        self.insert(self.places.len() - 1);
    }

    pub fn insert(&mut self, var: usize) {
        if self.places[var] == ABSENT {
            self.heap.push(var as u32);
            self.rise(var, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, var: usize) {
        self.activity[var] += self.step;
        if self.places[var] != ABSENT {
            self.rise(var, self.places[var] as usize);
        }
    }

    /// Makes all bumps so far count for less.
    pub fn age(&mut self) {
        self.step *= GROWTH;
        if self.step > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.step);
            self.step = 1.0;
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()? as usize;
        let top = self.heap.first().map_or(last, |&top| top as usize);
        if top != last {
            self.sink(last);
        }
        self.places[top] = ABSENT;
        Some(top)
    }

    fn rise(&mut self, var: usize, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activity[var] {
            self.put(self.heap[(place - 1) / 2] as usize, place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    fn sink(&mut self, var: usize) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let mut child = 2 * place + 1;
            if child + 1 < self.heap.len() && self.activity_at(child + 1) > self.activity_at(child)
            {
                child += 1;
            }
            if self.activity_at(child) <= self.activity[var] {
                break;
            }
            self.put(self.heap[child] as usize, place);
            place = child;
        }
        self.put(var, place);
    }

    fn activity_at(&self, place: usize) -> f64 {
        self.activity[self.heap[place] as usize]
    }

    fn put(&mut self, var: usize, place: usize) {
        self.heap[place] = var as u32;
        self.places[var] = place as u32;
    }
}
