//! Whatever the bytes, reading does not panic, errors are safe to print, and what is read can be saved.
#![no_main]

use sudoku::format::{Format, Keep, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).chain(Reader::new(bytes).interactive().keeping(Keep::Text).with_variants()) {
        match record {
            Ok(puzzle) if puzzle.variant().is_some() => {
                let saved = Format::Variant.write_variant(puzzle.variant().unwrap()).unwrap();
                assert!(Reader::new(saved.as_bytes()).with_variants().all(|record| record.is_ok()));
            }
            Ok(puzzle) => {
                puzzle.original().into_iter().flat_map(|original| original.fields()).for_each(drop);
                let saved = Format::Hodoku.write(&puzzle.grid());
                assert_eq!(Reader::new(saved.as_bytes()).next().unwrap().unwrap().grid(), puzzle.grid());
            }
            Err(error) => {
                let (excerpt, fault) = error.excerpt().unwrap_or_default();
                assert!(!format!("{error}{}{excerpt}", &excerpt[fault]).contains(char::is_control));
            }
        }
    }
});
