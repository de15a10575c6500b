//! The choice of instruction set: the only unsafe code in the project.
//!
//! The engine is scalar code that the compiler vectorises. Only moving positions across lanes
//! defeats it, so those two moves are written out for each instruction set, and tests hold them to
//! their portable twins.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod broad;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod narrow;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))))]
#[path = "plain.rs"]
mod narrow;
#[cfg(target_arch = "aarch64")]
mod neon;
mod operators;
pub(super) mod plane;
mod portable;
pub mod vector;
#[cfg(target_arch = "x86_64")]
mod wide;

use std::fmt;
use std::sync::LazyLock;

use super::state::{Block, State};
use super::word::{BLOCKS, Lanes, WIDTH};

/// An instruction set that this CPU has and the engine is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

/// Defines a function that runs a job compiled with some CPU features, and a test for those
/// features.
#[cfg(target_arch = "x86_64")]
macro_rules! instruction_set {
    ($run:ident, $detect:ident, $($feature:tt),*) => {
        $(#[target_feature(enable = $feature)])*
        fn $run<T>(job: impl FnOnce() -> T) -> T {
            job()
        }

        fn $detect() -> bool {
            $(std::is_x86_feature_detected!($feature))&&*
        }
    };
}
#[cfg(target_arch = "x86_64")]
instruction_set!(
    with_avx512,
    has_avx512,
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512vl",
    "bmi1",
    "bmi2",
    "popcnt"
);
#[cfg(target_arch = "x86_64")]
instruction_set!(with_avx2, has_avx2, "avx2", "bmi1", "bmi2", "popcnt");

impl Simd {
    /// The one in use: the widest that the CPU has, or the one that the environment variable
    /// `SUDOKU_SIMD` names (`avx2` or `baseline`) if the CPU has that.
    pub fn in_use() -> Self {
        static CHOSEN: LazyLock<Simd> = LazyLock::new(|| {
            let cap = std::env::var("SUDOKU_SIMD").unwrap_or_default();
            let available = Simd::available();
            available
                .iter()
                .copied()
                .find(|simd| cap.eq_ignore_ascii_case(simd.name()))
                .unwrap_or(available[0])
        });
        *CHOSEN
    }

    /// All that this CPU has, widest first.
    pub(crate) fn available() -> Vec<Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            has_avx512().then_some(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            has_avx2().then_some(Level::Avx2),
            Some(Level::Baseline),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// Runs `job` compiled for this instruction set. That reaches only the code inlined into it.
    #[inline(always)]
    pub(super) fn run<T>(self, job: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: only `available` makes a `Simd`, and it has detected each of these features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(job) },
            Level::Baseline => job(),
        }
    }

    /// Makes something for this instruction set's vector of sixteen lanes.
    pub(crate) fn with_vector<W: vector::WithVector>(self) -> W::Made {
        match self.0 {
            // A CPU that has AVX-512 has AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 | Level::Avx2 => W::make::<wide::Wide>(),
            Level::Baseline => W::make::<vector::Portable>(),
        }
    }

    /// Does a job with this instruction set's plane.
    pub(super) fn with_plane<W: plane::WithPlane>(self, job: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => job.run::<broad::Broad<true>>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => job.run::<broad::Broad<false>>(),
            Level::Baseline => job.run::<narrow::Narrow>(),
        }
    }

    /// Copies the position in each of `lanes`, counted through all the blocks, to its place among
    /// the `seats`.
    #[inline(always)]
    pub(super) fn gather(self, blocks: &[Block; BLOCKS], lanes: &Lanes, seats: &mut Block) {
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::gather(blocks, lanes, seats) },
            _ => portable::gather(blocks, lanes, seats),
        }
    }

    /// Copies each position of a block to a state of its own.
    #[inline(always)]
    pub(super) fn transpose(self, block: &Block, states: &mut [State; WIDTH]) {
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::transpose(block, states) },
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::transpose(block, states) },
            // SAFETY: every target for 64-bit Arm that has `std` has NEON.
            #[cfg(target_arch = "aarch64")]
            Level::Baseline => unsafe { neon::transpose(block, states) },
            #[cfg(not(target_arch = "aarch64"))]
            Level::Baseline => portable::transpose(block, states),
        }
    }

    fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            Level::Baseline => "baseline",
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
