//! Killers and jigsaws as programs store them.

use super::*;

/// A killer that differs from its mirror image in the diagonal.
const KILLER: &str = "size 4\ncages\naabb\nccdd\neeff\ngghh\na=3 b=7 c=7 d=3 e=4 f=6 g=6 h=4";
const SUMS: [usize; 8] = [3, 7, 7, 3, 4, 6, 6, 4];

/// Something of each cage, from its sum, its row and its first column, which are counted from 0.
fn each_cage<T>(written: impl Fn(usize, usize, usize) -> T) -> Vec<T> {
    (0..8).map(|cage| written(SUMS[cage], cage / 2, cage % 2 * 2)).collect()
}

#[test]
fn every_way_to_list_cages_gives_the_one_killer() {
    let lists = [
        each_cage(|sum, row, at| json!({"sum": sum, "cells": [[row, at], [row, at + 1]]})),
        each_cage(
            |sum, row, at| json!({"total": sum, "cells": [[row + 1, at + 1], [row + 1, at + 2]]}),
        ),
        each_cage(|sum, row, at| json!({"target": sum, "cells": [4 * row + at, 4 * row + at + 1]})),
        each_cage(
            |sum, row, at| json!({"sum": sum as f64, "cells": [[row as f64, at], [row, at + 1]]}),
        ),
        each_cage(|sum, row, at| json!([sum, [[row, at], [row, at + 1]]])),
    ];
    for cages in lists {
        assert_reads_as(&json!({"cages": cages}).to_string(), KILLER);
    }

    let map = [[0, 0, 1, 1], [2, 2, 3, 3], [4, 4, 5, 5], [6, 6, 7, 7]];
    assert_reads_as(&json!({"cages": map, "sums": SUMS}).to_string(), KILLER);
    let lines = each_cage(|sum, row, at| format!("{sum}: {row},{at} {row},{}\n", at + 1));
    assert_reads_as(&lines.concat(), KILLER);
    assert_reads_as(&lines.join("\n"), KILLER);
    assert_eq!(records(&[lines.concat(), lines.concat()].join("\n")).len(), 2);
}

#[test]
fn cages_that_do_not_tile_the_grid_are_an_error() {
    let mut cages =
        each_cage(|sum, row, at| json!({"sum": sum, "cells": [[row, at], [row, at + 1]]}));
    cages.pop();
    let error = refusal(&json!({"cages": cages}).to_string());
    assert!(error.contains("[variant]"), "{error}");
}

#[test]
fn a_grid_with_a_map_of_regions_is_a_jigsaw() {
    let grid = [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0]];
    let map = [[0, 0, 0, 1], [2, 0, 1, 1], [2, 2, 3, 1], [2, 3, 3, 3]];
    let jigsaw = "size 4\ngivens\n1...\n....\n..2.\n....\nregions\naaab\ncabb\nccdb\ncddd";
    assert_reads_as(&json!({"grid": grid, "regions": map}).to_string(), jigsaw);
}
