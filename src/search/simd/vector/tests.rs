//! Each instruction set's vector against the portable one.

use super::*;
use crate::random::Random;
use crate::search::Simd;

struct EveryOperation;

impl WithVector for EveryOperation {
    type Made = Vec<[u16; LANES]>;

    fn make<V: Vector>() -> Self::Made {
        let mut random = Random::new(1, 0);
        let mut results = Vec::new();
        for _ in 0..200 {
            // Small numbers and large ones come up equally, so that lanes are often equal.
            let [one, other] = [(); 2].map(|()| {
                let words: [u16; LANES] =
                    std::array::from_fn(|_| random.below(1 << 16) as u16 >> random.below(16));
                V::by_lane(|lane| words[lane])
            });
            let table = std::array::from_fn(|place| 255 - 7 * place as u8);
            let mask = one.exceeds(other);
            let all = [
                one & other | !one ^ other,
                one + other,
                one - other,
                one.equals(other),
                one.min(other),
                one.max(other),
                one.times(300),
                one.shifted_down::<3>(),
                one.look_up(&table),
                mask,
                V::of(mask.lanes()),
                V::of_lanes(one.words()[0]),
                V::of(u16::from((one & V::of(0x8000)).is_empty())),
            ];
            results.extend(all.map(|vector| *vector.words()));
        }
        results
    }
}

#[test]
fn each_instruction_set_agrees_with_the_portable_vector() {
    for simd in Simd::available() {
        assert_eq!(
            simd.with_vector::<EveryOperation>(),
            EveryOperation::make::<Portable>(),
            "{simd}"
        );
    }
}
