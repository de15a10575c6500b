#!/usr/bin/env bash
# Finds the positions that `sudoku learn` sets as exercises. It takes some tens of minutes of one core.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --bin sudoku --example exercises
sudoku=target/release/sudoku
{
    $sudoku generate -n 400000 --symmetry none --seed 5
    $sudoku generate -n 3 --symmetry none --seed 1 --technique nested-forcing-chain --timeout 3600
} | $sudoku rate | target/release/examples/exercises > target/exercises.txt
mv target/exercises.txt src/learn/exercises.txt
