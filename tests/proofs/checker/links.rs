//! The part of the checker that follows chains, link by link.

use serde_json::Value;

use super::rules::*;

/// That one of some candidates is true, or that all are false.
#[derive(Clone, PartialEq)]
struct Claim {
    about: Candidates,
    holds: bool,
}

impl Claim {
    fn single(candidate: Candidate, holds: bool) -> Self {
        Self { about: [candidate].into(), holds }
    }
}

/// Checks that each link follows from its premises, with only the first assumed, and returns what
/// they claim.
fn follow(position: &Position, links: &Value) -> Verdict<Vec<Claim>> {
    let mut claims: Vec<Claim> = Vec::new();
    for link in list(links) {
        let about: Candidates = list(&link["cells"])
            .iter()
            .map(|name| (cell(name), link["digit"].as_u64().unwrap()))
            .collect();
        let holds = link["holds"].as_bool().unwrap();
        require(
            !about.is_empty() && about.is_subset(&position.open),
            "a link speaks of a candidate that is gone",
        )?;
        let premise = |place: &Value| {
            claims.get(place.as_u64().unwrap() as usize).ok_or("a premise is not an earlier link")
        };
        let premises =
            list(&link["premises"]).iter().map(premise).collect::<Result<Vec<_>, _>>()?;
        let ruled_out: Candidates = premises
            .iter()
            .filter(|claim| !claim.holds)
            .flat_map(|claim| claim.about.clone())
            .collect();
        let is_sound = match link["reason"].as_str().unwrap() {
            "assumed" => claims.is_empty(),
            "excluded" => {
                let members = position.within(&link["by"])?;
                let excludes = |claim: &&Claim| {
                    claim.holds
                        && claim.about.is_subset(&members)
                        && claim.about.is_disjoint(&about)
                };
                !holds && about.is_subset(&members) && premises.iter().any(excludes)
            }
            "remaining" => holds && (&position.within(&link["by"])? - &ruled_out).is_subset(&about),
            "set" => {
                let set = position.almost_locked(&link["by"]["cells"], &link["by"]["digits"])?;
                let lacks_a_digit = digits_of(&(&set - &ruled_out)).len() < digits_of(&set).len();
                holds
                    && lacks_a_digit
                    && about.is_disjoint(&ruled_out)
                    && about == of_digit(&set, link["digit"].as_u64().unwrap())
            }
            "step" => {
                super::check(&position.without(&ruled_out), &link["by"], Unique::Nothing)?;
                !holds && about.is_subset(&candidates(&link["by"]["eliminations"]))
            }
            _ => false,
        };
        require(is_sound, "a link does not follow")?;
        claims.push(Claim { about, holds });
    }
    require(
        list(links).first().is_some_and(|first| first["reason"] == "assumed"),
        "nothing is assumed",
    )?;
    Ok(claims)
}

pub fn check(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let claims = |field: &str, holds| {
        candidates(&step[field]).into_iter().map(move |candidate| Claim::single(candidate, holds))
    };
    let results: Vec<Claim> =
        claims("placements", true).chain(claims("eliminations", false)).collect();
    match proof["kind"].as_str().unwrap() {
        "chain" => alternating(position, proof, &follow(position, &proof["links"])?, &results),
        "contradiction" => {
            let claims = follow(position, &proof["links"])?;
            let denial = |claim: &Claim| Claim { holds: !claim.holds, ..claim.clone() };
            require(
                claims.contains(&denial(&claims[claims.len() - 1])),
                "there is no contradiction",
            )?;
            require(results == [denial(&claims[0])], "the result is not the assumption denied")
        }
        _ => {
            let branches = list(&proof["branches"])
                .iter()
                .map(|links| follow(position, links))
                .collect::<Verdict<Vec<_>>>()?;
            for case in position.within(&proof["within"])? {
                let proves = |claims: &Vec<Claim>| {
                    claims[0] == Claim::single(case, true) && results == claims[claims.len() - 1..]
                };
                require(branches.iter().any(proves), "a case does not reach the result")?;
            }
            Ok(())
        }
    }
}

/// From "if the first is false, the last is true": what clashes with both is false.
fn alternating(position: &Position, proof: &Value, claims: &[Claim], results: &[Claim]) -> Verdict {
    let (first, last) = (&claims[0], &claims[claims.len() - 1]);
    require(!first.holds && last.holds, "the chain does not run from false to true")?;
    let mut either_ors = vec![&first.about | &last.about];
    if !proof["closed"].is_null() {
        // In a loop every link implies the next, all the way round, so the same holds across each
        // weak link.
        let is_a_line = (1..claims.len())
            .all(|place| proof["links"][place]["premises"] == serde_json::json!([place - 1]));
        let closes = either_ors[0].is_subset(&position.within(&proof["closed"])?)
            && first.about.is_disjoint(&last.about);
        require(is_a_line && closes, "the loop does not close")?;
        let weak_links = claims.windows(2).filter(|pair| pair[0].holds && !pair[1].holds);
        either_ors.extend(weak_links.map(|pair| &pair[0].about | &pair[1].about));
        // Each set then lacks one of the two digits that link it, and so holds all the others.
        for pair in list(&proof["links"]).windows(2).filter(|pair| pair[1]["reason"] == "set") {
            let set = position.in_cells(&cells(&pair[1]["by"]["cells"]));
            let others = digits_of(&set)
                .into_iter()
                .filter(|&digit| pair.iter().all(|link| link["digit"] != digit));
            either_ors.extend(others.map(|digit| of_digit(&set, digit)));
        }
    }
    if let Some(sum) = remote_pair(position, list(&proof["links"])) {
        either_ors.push(either_ors[0].iter().map(|&(cell, digit)| (cell, sum - digit)).collect());
    }
    let is_victim = |&victim: &Candidate| {
        either_ors.iter().any(|ends| ends.iter().all(|&end| clash(victim, end)))
    };
    require(
        results.iter().all(|result| !result.holds && result.about.iter().all(is_victim)),
        "a result does not clash with both ends",
    )
}

/// Where the strong links are cells with the same two digits, a chain also holds with those
/// exchanged. Gives their sum.
fn remote_pair(position: &Position, links: &[Value]) -> Option<u64> {
    let digits = digits_of(
        &position.in_cells(&links.iter().flat_map(|link| cells(&link["cells"])).collect()),
    );
    let is_of_cells = links.iter().skip(1).step_by(2).all(|link| link["by"].get("cell").is_some());
    (is_of_cells && digits.len() == 2).then(|| digits.iter().sum())
}
