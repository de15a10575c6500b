//! The checker is only worth its word if it rejects what is false. Each test forges steps of every
//! technique.

use std::sync::LazyLock;

use serde_json::{Value, json};
use sudoku::grid::Digits;
use sudoku::learn::Exercise;
use sudoku::logic::Technique;
use sudoku::search;

use crate::checker::{Position, Unique, check, list};

static SAMPLES: LazyLock<Vec<(Digits, Position, Value)>> = LazyLock::new(|| {
    let sample = |exercise: Exercise| {
        (
            *exercise.position.digits(),
            crate::position_of(&exercise.position),
            crate::to_json(&exercise.steps[0]),
        )
    };
    crate::exercises(1).map(|(_, exercise)| sample(exercise)).collect()
});

#[track_caller]
fn reject(position: &Position, step: &Value, pointer: &str, forge: impl FnOnce(&mut Value)) {
    let mut forged = step.clone();
    forge(forged.pointer_mut(pointer).unwrap());
    assert!(
        check(position, &forged, Unique::Givens).is_err(),
        "accepted a change to {pointer} in {forged}"
    );
}

#[test]
fn a_step_under_another_name_is_rejected() {
    // Each of these is also a case of a more general technique.
    let is_also = |own: &str, other: &str| match other {
        "hidden-single" => own == "full-house",
        "aic" => own == "nishio",
        "xy-chain" => own == "remote-pair",
        "dynamic-forcing-chain" => {
            matches!(own, "nishio" | "cell-forcing-chain" | "region-forcing-chain")
        }
        _ => false,
    };
    for (_, position, step) in SAMPLES.iter() {
        let own = step["technique"].as_str().unwrap();
        for other in Technique::ALL
            .iter()
            .map(|other| other.name())
            .filter(|&other| other != own && !is_also(own, other))
        {
            reject(position, step, "/technique", |name| *name = json!(other));
        }
    }
}

#[test]
fn a_step_that_removes_a_true_candidate_is_rejected() {
    for (puzzle, position, step) in SAMPLES.iter() {
        let solution = search::solve(&(*puzzle).into()).unique().unwrap().to_ascii();
        for &(cell, digit) in
            position.open.iter().filter(|(cell, digit)| u64::from(solution[*cell] - b'0') == *digit)
        {
            let victim =
                json!({"cell": format!("r{}c{}", cell / 9 + 1, cell % 9 + 1), "digit": digit});
            reject(position, step, "/eliminations", |gone| {
                gone.as_array_mut().unwrap().push(victim)
            });
        }
    }
}

#[test]
fn a_proof_with_any_field_changed_is_rejected() {
    let mut kinds = std::collections::BTreeSet::new();
    for (_, position, step) in SAMPLES.iter() {
        for (field, value) in step["proof"].as_object().unwrap() {
            let pointer = format!("/proof/{field}");
            match value {
                Value::Number(digit) => reject(position, step, &pointer, |own| {
                    *own = json!(digit.as_u64().unwrap() % 9 + 1)
                }),
                Value::Array(items) if !items.is_empty() => {
                    reject(position, step, &pointer, |own| {
                        drop(own.as_array_mut().unwrap().remove(0))
                    })
                }
                Value::Object(_) => reject(position, step, &pointer, |own| *own = Value::Null),
                _ => continue,
            }
            kinds.insert(step["proof"]["kind"].to_string());
        }
    }
    assert_eq!(kinds.len(), 11, "only {kinds:?}");
}

#[test]
fn a_chain_with_one_link_changed_or_removed_is_rejected() {
    let spoilers: [fn(&mut Vec<Value>, usize); 3] = [
        |links, place| drop(links.remove(place)),
        |links, place| links[place]["holds"] = json!(links[place]["holds"] == false),
        |links, place| {
            links[place]["digit"] = json!(links[place]["digit"].as_u64().unwrap() % 9 + 1)
        },
    ];
    let mut forged = 0;
    for (_, position, step) in
        SAMPLES.iter().filter(|(_, _, step)| step["difficulty"].as_f64() < Some(9.0))
    {
        let cases = (0..list(&step["proof"]["branches"]).len())
            .map(|case| format!("/proof/branches/{case}"));
        for branch in cases.chain(step["proof"].get("links").map(|_| "/proof/links".to_owned())) {
            for place in 0..list(step.pointer(&branch).unwrap()).len() {
                for spoil in spoilers {
                    reject(position, step, &branch, |links| {
                        spoil(links.as_array_mut().unwrap(), place)
                    });
                    forged += 1;
                }
            }
        }
    }
    assert!(forged > 500, "only {forged} forgeries");
}

#[test]
fn a_conclusion_that_is_true_but_does_not_follow_is_rejected() {
    let (puzzle, position, step) =
        SAMPLES.iter().find(|(_, _, step)| step["technique"] == "x-wing").unwrap();
    let solution = search::solve(&(*puzzle).into()).unique().unwrap().to_ascii();
    let is_aside = |(cell, digit): &&(usize, u64)| {
        u64::from(solution[*cell] - b'0') != *digit && step["eliminations"][0]["digit"] != *digit
    };
    let (cell, digit) = position.open.iter().find(is_aside).unwrap();
    let aside = json!([{"cell": format!("r{}c{}", cell / 9 + 1, cell % 9 + 1), "digit": digit}]);
    reject(position, step, "/eliminations", |gone| *gone = aside);
}

#[test]
fn a_uniqueness_step_needs_to_know_what_is_unique() {
    let named = |name: &str| SAMPLES.iter().find(|(_, _, step)| step["technique"] == name).unwrap();
    let (_, position, step) = named("bug");
    assert_eq!(check(position, step, Unique::Position), Ok(()));
    assert!(check(position, step, Unique::Nothing).is_err());
    let (_, position, step) = named("avoidable-rectangle");
    assert_eq!(check(position, step, Unique::Givens), Ok(()));
    assert!(check(position, step, Unique::Position).is_err());
}
