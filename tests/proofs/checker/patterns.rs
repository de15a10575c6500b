//! Proofs that are not chains.

use serde_json::Value;

use super::rules::*;

/// Checks that no elimination can be true, nor any placement false, while each of `needs` has a
/// true candidate.
fn follows_from(needs: &[Candidates], step: &Value) -> Verdict {
    // The largest pattern is a Sue de Coq, whose cells hold the nine digits and may hold some of
    // them twice.
    require(needs.len() <= 12, "that is a search, not a pattern")?;
    require(needs.iter().all(|need| !need.is_empty()), "the pattern uses a filled cell")?;
    for gone in candidates(&step["eliminations"]) {
        require(!can_choose(needs, &mut vec![gone]), "the pattern allows an eliminated candidate")?;
    }
    for placed in candidates(&step["placements"]) {
        let without: Vec<Candidates> = needs.iter().map(|need| need - &[placed].into()).collect();
        require(
            !can_choose(&without, &mut Vec::new()),
            "the pattern does not need the placed digit",
        )?;
    }
    Ok(())
}

fn each_cell(position: &Position, names: &Value) -> Vec<Candidates> {
    cells(names).into_iter().map(|cell| position.in_cell(cell)).collect()
}

/// The candidates of each constraint in a field, which may be a list, one constraint or null.
fn each_constraint(position: &Position, field: &Value) -> Verdict<Vec<Candidates>> {
    let constraints = if field.is_object() { std::slice::from_ref(field) } else { list(field) };
    constraints.iter().map(|constraint| position.within(constraint)).collect()
}

fn union(sets: &[Candidates]) -> Candidates {
    sets.iter().flatten().copied().collect()
}

pub fn single(position: &Position, step: &Value) -> Verdict {
    follows_from(&[position.within(&step["proof"]["within"])?], step)
}

pub fn cover(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let (base, cover) =
        (each_constraint(position, &proof["base"])?, each_constraint(position, &proof["cover"])?);
    require(base.len() == cover.len(), "the cover is not the size of the base")?;
    require(
        &union(&base) - &union(&cover) == candidates(&proof["fins"]),
        "the cover and fins are not the base",
    )?;
    follows_from(&[base, each_constraint(position, &proof["single"])?].concat(), step)
}

pub fn wing(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let set = position.almost_locked(&proof["set"], &proof["set_digits"])?;
    let pair = position.in_cell(cell(&proof["pair"]));
    require(
        pair.len() == 2 && digits_of(&pair) == digits(&proof["pair_digits"]),
        "those are not the pair's digits",
    )?;
    let shared =
        pair.iter().filter(|&&own| clashes_with_all(own, &of_digit(&set, own.1))).map(|own| own.1);
    require(
        shared.collect::<Digits>() == digits(&proof["shared"]),
        "those are not the shared digits",
    )?;
    follows_from(&[vec![pair], each_cell(position, &proof["set"])].concat(), step)
}

pub fn exclusion(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let filled = cells(&proof["pair"]);
    for excluder in cells(&proof["excluders"]) {
        let sees_all = filled.iter().all(|&cell| clash((cell, 1), (excluder, 1)));
        require(
            sees_all && position.in_cell(excluder).len() <= filled.len(),
            "an excluder cannot be emptied",
        )?;
    }
    follows_from(
        &[each_cell(position, &proof["pair"]), each_cell(position, &proof["excluders"])].concat(),
        step,
    )
}

pub fn deadly(position: &Position, step: &Value, unique: Unique) -> Verdict {
    let proof = &step["proof"];
    let (present, absent) = (candidates(&proof["pattern"]), candidates(&proof["absent"]));
    let needed = if absent.is_empty() { Unique::Position } else { Unique::Givens };
    require(unique >= needed, "the step assumes one solution, which is not known")?;
    let pattern = &present | &absent;
    require(
        !present.is_empty() && present == &pattern & &position.open,
        "the pattern is not in the position",
    )?;
    for &(cell, digit) in &pattern {
        let own: Candidates = pattern.iter().copied().filter(|other| other.0 == cell).collect();
        require(own.len() == 2, "a cell has not two digits")?;
        let is_usable = !position.in_cell(cell).is_empty() || !own.is_disjoint(&position.entries);
        require(is_usable, "a cell is a given, or holds another digit")?;
        for house in houses(cell) {
            let places =
                pattern.iter().filter(|other| other.1 == digit && houses(other.0).contains(&house));
            require(places.count() == 2, "a digit has not two places in a house")?;
        }
    }
    // One of the extras is true, lest the pattern's cells could all swap their two digits.
    let extras = &position.in_cells(&cells_of(&pattern)) - &pattern;
    require(extras == candidates(&proof["extras"]), "the extras are not those of the pattern")?;
    let (locked, confined) = (
        each_constraint(position, &proof["locked"])?,
        each_constraint(position, &proof["confined"])?,
    );
    require(cells_of(&union(&locked)).is_subset(&cells_of(&extras)), "the digit is not locked")?;
    require(union(&confined).is_subset(&pattern), "the digit is not confined")?;
    follows_from(
        &[vec![extras], each_cell(position, &proof["subset"]), locked, confined].concat(),
        step,
    )
}

pub fn tridagon(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let (cells, digits) = (cells(&proof["cells"]), digits(&proof["digits"]));
    require(cells.len() == 12 && digits.len() == 3, "that is not twelve cells and three digits")?;
    require(cells_of(&position.in_cells(&cells)) == cells, "the pattern uses a filled cell")?;
    let ways: Vec<Candidates> =
        cells.iter().map(|&cell| digits.iter().map(|&digit| (cell, digit)).collect()).collect();
    require(!can_choose(&ways, &mut Vec::new()), "the digits can fill the cells")?;
    let extras = &position.in_cells(&cells) - &union(&ways);
    require(extras == candidates(&proof["extras"]), "the extras are not those of the pattern")?;
    follows_from(&[extras], step)
}

pub fn coloring(position: &Position, step: &Value) -> Verdict {
    let digit = step["proof"]["digit"].as_u64().unwrap();
    // Each way to take one colour of each cluster as true.
    let mut worlds = vec![Candidates::new()];
    for cluster in list(&step["proof"]["clusters"]) {
        let colours: Vec<Candidates> = list(cluster)
            .iter()
            .map(|names| cells(names).into_iter().map(|cell| (cell, digit)).collect())
            .collect();
        require(
            colours.len() == 2 && is_one_cluster(position, &colours),
            "strong links do not give those colours",
        )?;
        worlds = worlds
            .iter()
            .flat_map(|world| colours.iter().map(move |colour| world | colour))
            .collect();
    }
    worlds.retain(|world| world.iter().all(|&one| world.iter().all(|&other| !clash(one, other))));
    let is_false =
        |&gone: &Candidate| worlds.iter().all(|world| world.iter().any(|&held| clash(gone, held)));
    let holds = candidates(&step["placements"]).is_empty()
        && candidates(&step["eliminations"]).iter().all(is_false);
    require(holds, "the colours allow an eliminated candidate")
}

/// Whether strong links, each from one colour to the other, lead from one candidate to all the
/// rest.
fn is_one_cluster(position: &Position, colours: &[Candidates]) -> bool {
    let is_strong = |one: Candidate, other: Candidate| {
        houses(one.0).iter().any(|house| {
            let places = position
                .open
                .iter()
                .filter(|place| place.1 == one.1 && houses(place.0).contains(house));
            places.copied().collect::<Candidates>() == [one, other].into()
        })
    };
    let mut reached: Vec<(Candidate, usize)> =
        colours[0].iter().take(1).map(|&first| (first, 0)).collect();
    let mut next = 0;
    while let Some(&(one, colour)) = reached.get(next) {
        for &other in &colours[1 - colour] {
            if one != other && is_strong(one, other) && !reached.contains(&(other, 1 - colour)) {
                reached.push((other, 1 - colour));
            }
        }
        next += 1;
    }
    reached.len() > 1
        && reached.len() == union(colours).len()
        && colours[0].is_disjoint(&colours[1])
}

pub fn blossom(position: &Position, step: &Value) -> Verdict {
    let proof = &step["proof"];
    let (stem, digit) = (cell(&proof["stem"]), proof["digit"].as_u64().unwrap());
    let (mut cases, mut holders) = (Candidates::new(), Candidates::new());
    for petal in list(&proof["petals"]) {
        let set = position.almost_locked(&petal["cells"], &petal["digits"])?;
        let lost = petal["lost"].as_u64().unwrap();
        require(
            clashes_with_all((stem, lost), &of_digit(&set, lost)),
            "the stem does not lock a set",
        )?;
        require(
            lost != digit && digits_of(&set).contains(&digit),
            "a set would not hold the digit",
        )?;
        cases.insert((stem, lost));
        holders.extend(of_digit(&set, digit));
    }
    require(cases == position.in_cell(stem), "the petals are not the stem's candidates")?;
    follows_from(&[holders], step)
}
