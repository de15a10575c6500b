#!/usr/bin/env bash
# From x86-64 Linux: checks that everything compiles for Windows and for macOS on Arm, and runs the
# tests for 64-bit Arm Linux under emulation. On Debian or Ubuntu it needs:
#
#     apt install gcc-aarch64-linux-gnu qemu-user
#     rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-msvc aarch64-apple-darwin
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    cargo check --locked --all-features --all-targets --target "$target"
done

# An emulated test cannot start an Arm program itself, so it is given a script that does.
arm=aarch64-unknown-linux-gnu
emulator="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export SUDOKU_UNDER_TEST=$CARGO_TARGET_DIR/$arm/emulated/sudoku
mkdir -p "$(dirname "$SUDOKU_UNDER_TEST")"
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$emulator" "$CARGO_TARGET_DIR/$arm/debug/sudoku" >"$SUDOKU_UNDER_TEST"
chmod +x "$SUDOKU_UNDER_TEST"

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$emulator
# QEMU 7 lacks the TCGETS2 call that the board needs of a real terminal, and does not itself fit under
# the memory limit of one test.
cargo test --locked --no-fail-fast --target "$arm" -- --skip edit:: --skip more_puzzles_pass_through
