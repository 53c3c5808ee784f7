//! Reading what a program printed, so that its numbers and its layout are judged apart.

/// The contest wants one score a line, and nothing else.
pub struct Answers {
    /// One for each board if they can be made out in any layout, and otherwise those that stand
    /// alone.
    pub numbers: Vec<i128>,
    /// How many lines hold a number alone.
    pub plain_lines: usize,
    pub stray: Option<StrayLine>,
    pub remarks: Vec<Remark>,
}

/// The first line that is no score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrayLine {
    pub number: usize,
    pub text: String,
}

/// What passes here, and may not pass a judge that compares text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Sign { line: usize },
    LeadingZero { line: usize },
    Spaces { line: usize },
    BlankLine { line: usize },
    CarriageReturn,
    NoLastLineEnd,
}

impl Answers {
    pub fn read(output: &str, right: &[usize]) -> Answers {
        let lines = || output.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        let plain: Vec<i128> = lines().filter_map(|(line, _)| line.parse().ok()).collect();
        let stray = lines().find(|(line, _)| line.parse::<i128>().is_err());
        let stray = stray.map(|(text, number)| StrayLine { number, text: text.to_owned() });
        let plain_lines = plain.len();
        if stray.is_none() && plain_lines == right.len() {
            return Answers { numbers: plain, plain_lines, stray, remarks: remarks(output) };
        }
        let numbers = in_any_layout(output, &plain, right).unwrap_or(plain);
        Answers { numbers, plain_lines, stray, remarks: Vec::new() }
    }

    pub fn count_right(&self, right: &[usize]) -> usize {
        matches(&self.numbers, right)
    }
}

fn matches(numbers: &[i128], right: &[usize]) -> usize {
    numbers.iter().zip(right).filter(|&(&number, &right)| number == right as i128).count()
}

/// Of the usual ways to lay answers out, the one in which most are right, if half are.
fn in_any_layout(output: &str, plain: &[i128], right: &[usize]) -> Option<Vec<i128>> {
    let run_together: String = right.iter().map(usize::to_string).collect();
    if output.chars().filter(char::is_ascii_digit).eq(run_together.chars()) {
        return Some(right.iter().map(|&score| score as i128).collect());
    }
    let all: Vec<i128> = numbers_in(output).collect();
    let extra = all.len().checked_sub(right.len())?;
    let layouts = [
        plain.to_vec(),
        output.lines().filter_map(|line| numbers_in(line).next_back()).collect(),
        output.lines().filter_map(|line| numbers_in(line).next()).collect(),
        // Each after the number of its case.
        all.iter().copied().skip(1).step_by(2).collect(),
        all[extra..].to_vec(),
        all[..right.len()].to_vec(),
    ];
    let whole = layouts.into_iter().filter(|numbers| numbers.len() == right.len());
    whole
        .max_by_key(|numbers| matches(numbers, right))
        .filter(|numbers| 2 * matches(numbers, right) >= right.len())
}

/// The whole numbers in `text`, among which is `18.0`.
fn numbers_in(text: &str) -> impl DoubleEndedIterator<Item = i128> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(|word| {
        let word = word.trim_matches('.');
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
    })
}

/// The first of each kind.
fn remarks(output: &str) -> Vec<Remark> {
    let first = |is_odd: fn(&str) -> bool| output.lines().position(is_odd).map(|index| index + 1);
    let has_zero = |line: &str| line.trim().trim_start_matches('+').strip_prefix('0') > Some("");
    let all = [
        first(|line| line.contains(['+', '-'])).map(|line| Remark::Sign { line }),
        first(has_zero).map(|line| Remark::LeadingZero { line }),
        first(|line| line != line.trim()).map(|line| Remark::Spaces { line }),
        first(|line| line.trim().is_empty()).map(|line| Remark::BlankLine { line }),
        // On Windows the system adds them, and the judge's would not.
        (output.contains('\r') && !cfg!(windows)).then_some(Remark::CarriageReturn),
        (!output.ends_with('\n')).then_some(Remark::NoLastLineEnd),
    ];
    all.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: [usize; 3] = [18, 0, 7];

    #[test]
    fn right_numbers_are_found_in_any_usual_layout() {
        for output in [
            "Case 1: 18\nCase 2: 0\nCase 3: 7\n",
            "Case #1:\n18\nCase #2:\n0\nCase #3:\n7\n",
            "18 0 7 ",
            "1807",
            "[18, 0, 7]\n",
            "18.0\n0.000000\n7.0\n",
            "18 pipes in 9 ticks.\n0 pipes in 1 tick.\n7 pipes in 8 ticks.\n",
            "How many? 18\n0\n7\n",
            "side 5, inlet 1 2\n18\nside 6, inlet 3 3\n0\n7\n",
            "3\n18\n0\n7\n",
            "18\n0\n7\n7\n",
            "\u{feff}18\n0\n7\n",
        ] {
            let answers = Answers::read(output, &RIGHT);
            assert_eq!(answers.numbers, [18, 0, 7], "{output:?}");
            assert!(answers.stray.is_some() || answers.plain_lines != 3, "{output:?}");
        }
    }

    #[test]
    fn wrong_numbers_stay_wrong_in_any_layout() {
        for (output, count) in
            [("Case 1: 18\nCase 2: 1\nCase 3: 7\n", 2), ("18\n-1\n7\n", 2), ("18\n", 1), ("no", 0)]
        {
            assert_eq!(Answers::read(output, &RIGHT).count_right(&RIGHT), count, "{output:?}");
        }
    }

    #[test]
    fn what_a_strict_judge_would_refuse_gets_a_remark() {
        for (output, remarks) in [
            ("18\n0\n7\n", &[][..]),
            ("18\n0\n+7\n", &[Remark::Sign { line: 3 }]),
            ("18\n00\n007\n", &[Remark::LeadingZero { line: 2 }]),
            ("18 \n0\n7\n", &[Remark::Spaces { line: 1 }]),
            ("18\n0\n7\n\n", &[Remark::BlankLine { line: 4 }]),
            ("18\n0\n7", &[Remark::NoLastLineEnd]),
        ] {
            assert_eq!(Answers::read(output, &RIGHT).remarks, remarks, "{output:?}");
        }
    }
}
