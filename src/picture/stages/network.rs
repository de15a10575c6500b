//! The small convolutional network that reads one cell. `scripts/model/train.py` makes its weights,
//! and has the same layers.

use std::sync::LazyLock;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, aview1};

/// The pixels along the side of what the network sees.
pub const SIDE: usize = 32;
/// Each 3x3 convolution's channels, and whether the picture is halved after it.
const CONVOLUTIONS: [(usize, bool); 5] =
    [(16, true), (32, true), (48, false), (48, true), (64, false)];
const HIDDEN: usize = 96;
const OUTPUTS: usize = 15;

/// A cell's brightness, row by row, from 0 to 255.
pub type View = [f32; SIDE * SIDE];

/// What the network makes of a cell. Each number is a logarithm of odds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scores {
    /// For a blank, and then for each digit.
    pub digits: [f32; 10],
    /// For handwriting against print.
    pub written: f32,
    /// For each number of quarter turns clockwise.
    pub turns: [f32; 4],
}

/// A matrix from inputs to outputs, and a bias for each output.
struct Layer {
    weights: Array2<f32>,
    biases: Vec<f32>,
}

/// The file is `SDN1` and then each layer's weights and biases, as little-endian floats.
static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let file =
        include_bytes!("weights.bin").strip_prefix(b"SDN1").expect("the weights are of version 1");
    let mut numbers = file.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    let mut layer = |inputs: usize, outputs: usize| Layer {
        weights: Array2::from_shape_simple_fn((inputs, outputs), || {
            numbers.next().expect("the weights are whole")
        }),
        biases: numbers.by_ref().take(outputs).collect(),
    };
    let mut layers = Vec::new();
    let mut channels = 1;
    let mut side = SIDE;
    for (outputs, halves) in CONVOLUTIONS {
        layers.push(layer(9 * channels, outputs));
        (channels, side) = (outputs, if halves { side / 2 } else { side });
    }
    layers.extend([layer(side * side * channels, HIDDEN), layer(HIDDEN, OUTPUTS)]);
    layers
});

impl Layer {
    /// The outputs for each run of inputs.
    fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let (width, outputs) = self.weights.dim();
        let inputs = ArrayView2::from_shape((inputs.len() / width, width), inputs)
            .expect("the runs are whole");
        let mut result = Array2::zeros((inputs.nrows(), outputs));
        result.assign(&aview1(&self.biases));
        general_mat_mul(1.0, &inputs, &self.weights, 1.0, &mut result);
        result.into_raw_vec_and_offset().0
    }
}

pub fn read(views: &[View]) -> Vec<Scores> {
    let mut patches = Vec::new();
    let features: Vec<f32> = views.iter().flat_map(|view| features(view, &mut patches)).collect();
    let mut hidden = LAYERS[CONVOLUTIONS.len()].apply(&features);
    rectify(&mut hidden);
    let scores = |outputs: &[f32]| Scores {
        digits: std::array::from_fn(|digit| outputs[digit]),
        written: outputs[10],
        turns: std::array::from_fn(|turn| outputs[11 + turn]),
    };
    LAYERS[CONVOLUTIONS.len() + 1].apply(&hidden).chunks(OUTPUTS).map(scores).collect()
}

/// What the convolutions make of a view, by row, column and channel. `patches` is room to work in.
fn features(view: &View, patches: &mut Vec<f32>) -> Vec<f32> {
    /// This many levels are added to the contrast, so that a blank cell's noise is not magnified.
    const NOISE: f32 = 4.0;
    let mean = view.iter().sum::<f32>() / view.len() as f32;
    let spread =
        (view.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / view.len() as f32).sqrt();
    let mut values: Vec<f32> = view.iter().map(|value| (value - mean) / (spread + NOISE)).collect();
    let mut side = SIDE;
    let mut channels = 1;
    for (layer, (outputs, halves)) in LAYERS.iter().zip(CONVOLUTIONS) {
        gather(&values, side, channels, patches);
        (values, channels) = (layer.apply(patches), outputs);
        if halves {
            (values, side) = (halved(&values, side, channels), side / 2);
        }
        rectify(&mut values);
    }

    values
}

/// Lists the 3x3 pixels around each pixel, with zeros beyond the edge, so that a convolution is one
/// product of matrices.
fn gather(values: &[f32], side: usize, channels: usize, patches: &mut Vec<f32>) {
    let stride = (side + 2) * channels;
    let mut padded = vec![0.0; (side + 2) * stride];
    for (row, unpadded) in padded.chunks_mut(stride).skip(1).zip(values.chunks(side * channels)) {
        row[channels..][..unpadded.len()].copy_from_slice(unpadded);
    }

    patches.clear();
    for y in 0..side {
        for x in 0..side {
            for row in y..y + 3 {
                match padded[row * stride + x * channels..][..3 * channels] {
                    // The first layer's runs are too short to be worth a call to copy them.
                    [a, b, c] => patches.extend([a, b, c]),
                    ref run => patches.extend_from_slice(run),
                }
            }
        }
    }
}

/// The greatest of each 2x2 pixels.
fn halved(values: &[f32], side: usize, channels: usize) -> Vec<f32> {
    let mut result = Vec::with_capacity(values.len() / 4);
    for rows in values.chunks(2 * side * channels) {
        let (upper, lower) = rows.split_at(side * channels);
        let greater: Vec<f32> = upper.iter().zip(lower).map(|(a, b)| a.max(*b)).collect();
        for pair in greater.chunks(2 * channels) {
            result.extend(pair.iter().zip(&pair[channels..]).map(|(a, b)| a.max(*b)));
        }
    }
    result
}

fn rectify(values: &mut [f32]) {
    for value in values {
        *value = value.max(0.0);
    }
}
