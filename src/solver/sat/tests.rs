//! The SAT core against trying every assignment.

use proptest::prelude::*;

use super::*;
use crate::rules::Dice;
use crate::rules::testing::seeded;

const VARIABLES: usize = 12;

/// At most one of some literals holds, which stands in for the rules that are checked by code.
#[derive(Clone, Default)]
struct AtMostOne {
    lits: Vec<Lit>,
    /// The one that holds, and its place on the trail.
    chosen: Option<(Lit, usize)>,
}

impl Theory for AtMostOne {
    fn assert(&mut self, lit: Lit, place: usize, trail: &mut Trail) -> Result<(), Conflict> {
        if !self.lits.contains(&lit) {
            return Ok(());
        }
        let others = || self.lits.iter().copied().filter(move |&other| other != lit);
        if let Some(rival) = others().find(|&other| trail.holds(other)) {
            return Err(vec![!lit, !rival]);
        }
        others().for_each(|other| trail.imply(!other));
        self.chosen = Some((lit, place));
        Ok(())
    }

    fn check(&mut self, _: &Trail) -> Result<(), Conflict> {
        Ok(())
    }

    fn retract(&mut self, place: usize) {
        self.chosen.take_if(|&mut (_, since)| since >= place);
    }

    fn explain(&self, _: Lit, reasons: &mut Vec<Lit>) {
        reasons.extend(self.chosen.map(|(lit, _)| !lit));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_agrees_with_trying_every_assignment_as_clauses_are_added(seed: u64) {
        let dice = &mut Dice::new(seed);
        let mut sat = Sat::new(AtMostOne::default());
        let variables: Vec<Lit> = (0..VARIABLES).map(|_| sat.variable()).collect();
        let exclusive = variables[..dice.below(5)].to_vec();
        sat.theory.lits = exclusive.clone();
        let mut some_lits = |count: usize| -> Vec<Lit> {
            (0..count).map(|_| dice.pick(&variables).is(dice.below(2) == 0)).collect()
        };
        // Bit n of an assignment is the value of variable n.
        let holds = |assignment: usize, lit: Lit| {
            Lit::positive(lit.var()).is(assignment >> lit.var() & 1 == 1) == lit
        };
        let mut models: Vec<usize> = (0..1 << VARIABLES).map(|bits| bits << 1).collect();
        models.retain(|&model| exclusive.iter().filter(|&&lit| holds(model, lit)).count() <= 1);

        while !models.is_empty() {
            for length in [2, 3, 3, 3, 3, 3, 4, 4] {
                let clause = some_lits(length);
                models.retain(|&model| clause.iter().any(|&lit| holds(model, lit)));
                sat.require(clause);
            }
            let (assumed, mut narrowed) = (some_lits(2), sat.clone());
            assumed.iter().for_each(|&lit| narrowed.require([lit]));
            let meets = |model: usize, lits: &[Lit]| lits.iter().all(|&lit| holds(model, lit));
            for (sat, assumed) in [(&mut sat, &[][..]), (&mut narrowed, &assumed)] {
                match sat.solve(1 << 40, &|| false) {
                    Satisfiability::Possible => {
                        let bit = |&lit: &Lit| usize::from(sat.holds(lit)) << lit.var();
                        let found = variables.iter().map(bit).sum();
                        prop_assert!(models.contains(&found) && meets(found, assumed));
                    }
                    Satisfiability::Impossible => {
                        prop_assert!(!models.iter().any(|&model| meets(model, assumed)));
                    }
                    Satisfiability::Unknown => prop_assert!(false, "it was never stopped"),
                }
            }
        }
    }
}

/// Long enough to restart and to forget learnt clauses, which the small cases never do.
#[test]
fn nine_pigeons_fit_nine_holes_and_not_eight() {
    for (holes, fit) in [(9, Satisfiability::Possible), (8, Satisfiability::Impossible)] {
        let mut sat = Sat::new(AtMostOne::default());
        let pigeons: Vec<Vec<Lit>> =
            (0..9).map(|_| (0..holes).map(|_| sat.variable()).collect()).collect();
        for (number, pigeon) in pigeons.iter().enumerate() {
            sat.require(pigeon.clone());
            for earlier in &pigeons[..number] {
                pigeon.iter().zip(earlier).for_each(|(&one, &other)| sat.require([!one, !other]));
            }
        }
        assert_eq!(sat.solve(1 << 40, &|| false), fit);
        assert_eq!(sat.next_clean_up > FIRST_CLEAN_UP, holes == 8);
    }
}
