use jiff::civil::date;

use super::*;
use crate::game::library::{CatalogPlace, Generated, Pack, PackEntry, PackKind};
use crate::game::play::{Help, Progress};
use crate::generator::PuzzleKind;
use crate::rules::Pos;
use crate::rules::testing::board;

/// Its par is 4.
const OPEN: &str = "> . . W / # . . #";
const SHORT: &str = "> ─ ─ W / # . . #";
const LONG: &str = "> ┐ ┌ W / # └ ┘ #";

fn puzzle(par: Option<usize>) -> Arc<Puzzle> {
    Arc::new(Puzzle::new(Level { par, ..Level::new("", board(OPEN)) }, None))
}

fn solved(par: Option<usize>, progress: &Rc<Progress>) -> Attempt {
    let mut attempt = Attempt::open(Origin::Trial, puzzle(par), progress.clone());
    attempt.learn(crate::solver::solve(&attempt.par_search().unwrap(), &|| false, &mut |_| {}));
    attempt
}

fn run(attempt: &mut Attempt, laid: &str) -> Delivery {
    attempt.change(|work| work.adopt(&board(laid)));
    attempt.open_valve().unwrap()
}

fn ask_for_a_hint(attempt: &mut Attempt) {
    if let Some(hint) = attempt.hint_work(Pos::new(0, 0)).unwrap()(&|| false) {
        attempt.show_hint(hint);
    }
}

#[test]
fn a_spill_earns_nothing_and_a_delivery_is_kept() {
    let progress = Rc::default();
    let mut attempt = solved(None, &progress);
    assert!(attempt.open_valve().is_none() && attempt.best().is_none());
    let short = run(&mut attempt, SHORT);
    assert_eq!(attempt.against_par(&short), AgainstPar::ShortOfPar(2));
    let long = run(&mut attempt, LONG);
    assert_eq!(attempt.against_par(&long), AgainstPar::Par);
    assert_eq!(long.earlier_best.unwrap().score, 2);
    run(&mut attempt, SHORT);
    let again = Attempt::open(Origin::Trial, puzzle(None), progress);
    assert!(again.is_just_resumed() && again.work().board() == &board(SHORT));
    assert_eq!((again.best().unwrap().score, again.par()), (4, Par::Proven(4)));
}

#[test]
fn a_wrong_par_in_the_file_gives_the_same_stars_in_play_and_in_a_list() {
    let with_a_dead_cell = |par| {
        let level = Level { par: Some(par), ..Level::new("", board("> . . W . / # . . # #")) };
        Arc::new(Puzzle::new(level, None))
    };
    for (claimed, laid, stars) in [(2, "> ─ ─ W . / # . . # #", 1), (5, "> ┐ ┌ W . / # └ ┘ # #", 3)]
    {
        let progress = Rc::new(Progress::default());
        let mut attempt = Attempt::open(Origin::Trial, with_a_dead_cell(claimed), progress.clone());
        let search = attempt.par_search().unwrap();
        let delivery = run(&mut attempt, laid);
        attempt.learn(crate::solver::solve(&search, &|| false, &mut |_| {}));
        assert_eq!(attempt.par().stars(delivery.score), stars);
        assert_eq!(progress.stars(&with_a_dead_cell(claimed)), stars);
        assert_eq!(attempt.snapshot().level.par, Some(4));
    }
}

#[test]
fn whatever_tells_of_a_solution_is_help_and_nothing_else_is() {
    let is_help = |act: fn(&mut Attempt)| {
        let progress = Rc::default();
        act(&mut solved(None, &progress));
        let mut attempt = Attempt::open(Origin::Trial, puzzle(None), progress);
        run(&mut attempt, LONG);
        attempt.best().unwrap().helped
    };
    assert!(is_help(ask_for_a_hint));
    assert!(is_help(|attempt| drop(attempt.reveal_solution())));
    assert!(is_help(|attempt| attempt.take_over(&board(LONG), Whose::Given)));
    assert!(!is_help(|attempt| {
        run(attempt, SHORT);
        assert!(matches!(attempt.climb(), Climb::Shown) && attempt.shown().is_some());
    }));
    assert!(!is_help(|attempt| {
        run(attempt, LONG);
        ask_for_a_hint(attempt);
        attempt.take_over(&board(LONG), Whose::YourBest);
    }));
    assert!(!is_help(|attempt| drop(attempt.fill_work().unwrap()())));
}

#[test]
fn any_daily_extends_the_streak_but_only_on_its_day() {
    let progress = Rc::new(Progress::default());
    let streaks = [1, 2, 4].map(|day| {
        let origin = Origin::Generated(Generated::Daily(
            date(2027, 1, day),
            PuzzleKind::ALL[day as usize % 4],
        ));
        let mut attempt = Attempt::open(origin, puzzle(Some(4)), progress.clone())
            .opened_on(|| date(2027, 1, day));
        run(&mut attempt, SHORT);
        attempt.streak().unwrap()
    });
    assert_eq!(streaks, [1, 2, 1]);
    let missed = Origin::Generated(Generated::Daily(date(2027, 1, 3), PuzzleKind::Logic));
    let mut late =
        Attempt::open(missed, puzzle(Some(4)), progress.clone()).opened_on(|| date(2027, 1, 4));
    run(&mut late, LONG);
    assert_eq!((late.streak(), progress.records().finishes.streak(date(2027, 1, 4))), (None, 1));
}

#[test]
fn the_campaign_ends_with_its_last_level_and_with_the_last_one_left() {
    let lengths = ["> . W", "> . . W", "> . . . W"];
    let entry =
        |text| PackEntry::Level(Arc::new(Puzzle::new(Level::new("", board(text)), None)), None);
    let pack = Pack {
        entries: lengths.map(entry).into(),
        kind: PackKind::Chapter { course: 3, lessons: Vec::new() },
        ..Pack::default()
    };
    let first = CatalogPlace::first_in(pack);
    let progress = Rc::new(Progress::default());
    let ends = [0, 2, 1, 1].map(|entry| {
        let place = CatalogPlace { entry, ..first.clone() };
        let puzzle = place.puzzle();
        let mut attempt = Attempt::open(Origin::Listed(place), puzzle, progress.clone());
        run(&mut attempt, &lengths[entry].replace('.', "─")).milestone == Some(Milestone::Campaign)
    });
    assert_eq!(ends, [false, true, true, false]);
}

#[test]
fn a_key_that_a_lesson_names_is_free_there() {
    let first = CatalogPlace::first_in(crate::game::library::campaign::catalog());
    let is_help = |name: &str| {
        let place = first.onwards().find(|place| place.puzzle().level.name == name).unwrap();
        let puzzle = place.puzzle();
        let mut attempt =
            Attempt::open(Origin::Listed(place), Arc::clone(&puzzle), Rc::new(Progress::default()));
        attempt.change(|work| work.lay(Pos::new(0, 1), Some(crate::rules::Pipe::ALL[0]))).unwrap();
        ask_for_a_hint(&mut attempt);
        attempt.work().is_helped()
    };
    assert_eq!(["Dead heat", "Closed-off piece"].map(is_help), [false, true]);
}

#[test]
fn help_with_the_same_level_on_another_screen_counts_even_under_other_pipes() {
    for laid in [None, Some(board(SHORT))] {
        let progress = Rc::new(Progress::default());
        let mut beneath = solved(Some(4), &progress);
        let pasted = Arc::new(Puzzle::new(beneath.level().clone(), laid));
        let mut above = Attempt::open(Origin::Trial, pasted, progress);
        above.learn(crate::solver::solve(&above.par_search().unwrap(), &|| false, &mut |_| {}));
        beneath.catch_up();
        assert!(!beneath.work().is_helped());
        above.reveal_solution().unwrap();
        beneath.catch_up();
        assert!(beneath.work().is_helped() && beneath.work().effort().help == Help::Solution);
    }
}
