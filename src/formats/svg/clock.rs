//! The loop that every animation keeps to: a breath, the run, and time to take in how it ended.

/// In seconds.
const BEFORE: f64 = 0.7;
const AFTER: f64 = 2.8;

pub struct Clock {
    ticks: usize,
    run: f64,
}

impl Clock {
    /// A long run goes faster, though not so much that it is over as soon.
    pub fn new(ticks: usize, speed: f64) -> Clock {
        let run = (ticks as f64 * 0.22).min((ticks as f64).sqrt()).clamp(0.5, 15.0);
        Clock { ticks, run: run / speed }
    }

    /// Takes its element's `attribute` evenly from one value to another during the run.
    pub fn sweep(&self, attribute: &str, from: usize, to: usize) -> String {
        let values = format!("{from};{from};{to};{to}");
        self.animate(attribute, &values, &[0.0, BEFORE, self.end_of(self.ticks), self.seconds()])
    }

    /// Shows its element once `tick` has ended.
    pub fn reveal(&self, tick: usize) -> String {
        let time = self.end_of(tick);
        self.animate("opacity", "0;0;1;1", &[0.0, time, time + 0.15, self.seconds()])
    }

    /// Fades its element out as the loop ends.
    pub fn fade(&self) -> String {
        self.animate("opacity", "1;1;0", &[0.0, self.seconds() - 0.4, self.seconds()])
    }

    /// Moves its element up by `height` at the end of each of `ticks`.
    pub fn scroll(&self, ticks: &[usize], height: usize) -> String {
        let places: Vec<_> =
            (0..=ticks.len()).map(|step| format!("0 -{}", step * height)).collect();
        let times: Vec<_> =
            [0.0].into_iter().chain(ticks.iter().map(|&tick| self.end_of(tick))).collect();
        format!(
            r#"<animateTransform attributeName="transform" type="translate" calcMode="discrete" {}/>"#,
            self.schedule(&places.join(";"), &times)
        )
    }

    fn animate(&self, attribute: &str, values: &str, times: &[f64]) -> String {
        format!(r#"<animate attributeName="{attribute}" {}/>"#, self.schedule(values, times))
    }

    fn schedule(&self, values: &str, times: &[f64]) -> String {
        let seconds = self.seconds();
        let shares: Vec<_> =
            times.iter().map(|time| ((time / seconds * 1e4).round() / 1e4).to_string()).collect();
        let shares = shares.join(";");
        format!(
            r#"values="{values}" keyTimes="{shares}" dur="{seconds:.2}s" repeatCount="indefinite""#
        )
    }

    fn end_of(&self, tick: usize) -> f64 {
        BEFORE + self.run * tick as f64 / self.ticks as f64
    }

    fn seconds(&self) -> f64 {
        BEFORE + self.run + AFTER
    }
}
