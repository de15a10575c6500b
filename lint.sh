#!/usr/bin/env bash
# Formatting, lints and documentation, with every warning an error.
set -euo pipefail
cd "$(dirname "$0")"

cargo fmt --all --check
cargo clippy --locked --all-targets -- -D warnings
cargo clippy --locked --all-targets --no-default-features -- -D warnings
cargo check --locked
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --lib --document-private-items
