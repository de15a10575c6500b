//! An independent oracle: a SAT solver that is told the rules and nothing else.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use sudoku::grid::Digits;

/// The number of solutions, as far as two.
pub fn solutions(puzzle: &Digits) -> usize {
    let mut solver = BasicSolver::default();
    let holds: Vec<Lit> = (0..729).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    for (a, b) in (0..9).flat_map(|a| (0..9).map(move |b| (a, b))) {
        // Candidate `9 * cell + digit`: the digits of a cell, and the places of a digit in a row, a
        // column and a box.
        let groups: [&dyn Fn(usize) -> usize; 4] =
            [&|k| 81 * a + 9 * b + k, &|k| 81 * a + 9 * k + b, &|k| 81 * k + 9 * a + b, &|k| {
                9 * (a / 3 * 27 + a % 3 * 3 + k / 3 * 9 + k % 3) + b
            }];
        for group in groups {
            solver.add_clause_reuse(&mut (0..9).map(|k| holds[group(k)]).collect());
            for (k, l) in (0..9).flat_map(|k| (0..k).map(move |l| (k, l))) {
                solver.add_clause_reuse(&mut vec![!holds[group(k)], !holds[group(l)]]);
            }
        }
    }
    for (cell, symbol) in
        puzzle.to_ascii().into_iter().enumerate().filter(|&(_, symbol)| symbol != b'.')
    {
        solver.add_clause_reuse(&mut vec![holds[9 * cell + usize::from(symbol - b'1')]]);
    }
    let mut found = 0;
    while found < 2 && solver.solve_limited(&[]) == lbool::TRUE {
        found += 1;
        let mut another = holds
            .iter()
            .filter(|&&lit| solver.value_lit(lit) == lbool::TRUE)
            .map(|&lit| !lit)
            .collect();
        solver.add_clause_reuse(&mut another);
    }
    found
}
