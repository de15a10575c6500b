use crate::*;

#[test]
fn counts_are_exact_up_to_the_limit() {
    run("count --limit 5000", &[HARD, TWO_WAYS, CLASH, EMPTY]).code(0).stdout("1\n2\n0\n5000+\n");
    run("count --limit 2", &[HARD, TWO_WAYS]).stdout("1\n2+\n");
    run("count --json", &[TWO_WAYS])
        .stdout("{\"source\":\"<stdin>\",\"line\":1,\"count\":2,\"limit_reached\":false}\n");
}

#[test]
fn an_unreadable_puzzle_keeps_its_line() {
    run("count", &[&HARD[1..], HARD])
        .code(2)
        .stdout("# <stdin>:1:1: the puzzle has 80 cells, not 81\n1\n");
}
