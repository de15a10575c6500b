//! The small convolutional networks. `scripts/model/` makes their weights, and has the same layers.

use std::sync::LazyLock;

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, aview1};

use super::geometry::Quad;
use super::gray::{Gray, View};

/// Reads a cell's large symbol.
pub static CELL: LazyLock<Network> = LazyLock::new(|| {
    let convolutions = &[(16, true), (32, true), (48, false), (48, true), (64, false)];
    Network::new(include_bytes!("weights/cell.bin"), 32, convolutions, [96, 32])
});

/// Reads the small number in a cell's corner.
pub static SUM: LazyLock<Network> = LazyLock::new(|| {
    let convolutions = &[(16, true), (32, false), (32, true), (48, true), (64, false)];
    Network::new(include_bytes!("weights/sum.bin"), 32, convolutions, [96, 21])
});

/// Tells what is drawn at the side between two cells.
pub static SIDE: LazyLock<Network> = LazyLock::new(|| {
    let convolutions = &[(8, true), (16, true), (24, true)];
    Network::new(include_bytes!("weights/side.bin"), 24, convolutions, [32, 2])
});

/// Reads an app's pencil marks.
pub static NOTES: LazyLock<Network> = LazyLock::new(|| {
    let convolutions = &[(12, true), (24, true), (40, false), (48, true), (48, true)];
    Network::new(include_bytes!("weights/notes.bin"), 48, convolutions, [96, 9])
});

/// What a network makes of a view. Each number is a logarithm of odds.
pub type Scores = Vec<f32>;

pub struct Network {
    /// The pixels along the side of what it sees.
    pub side: usize,
    /// Each 3x3 convolution, and whether the picture is halved after it.
    convolutions: Vec<(Layer, bool)>,
    hidden: Layer,
    last: Layer,
}

/// A matrix from inputs to outputs, and a bias for each output.
struct Layer {
    weights: Array2<f32>,
    biases: Vec<f32>,
}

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

impl Network {
    /// The file is `SDN2`, and then each layer's weights and biases as the upper halves of floats.
    fn new(
        file: &[u8],
        side: usize,
        channels: &[(usize, bool)],
        [hidden, outputs]: [usize; 2],
    ) -> Self {
        let halves =
            file.strip_prefix(b"SDN2").expect("the weights are of version 2").as_chunks().0;
        let mut numbers = halves.iter().map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        let mut layer = |inputs: usize, outputs: usize| Layer {
            weights: Array2::from_shape_simple_fn((inputs, outputs), || {
                numbers.next().expect("the weights are whole")
            }),
            biases: numbers.by_ref().take(outputs).collect(),
        };

        let mut convolutions = Vec::new();
        let mut inputs = 1;
        let mut pixels = side * side;
        for &(outputs, halves) in channels {
            convolutions.push((layer(9 * inputs, outputs), halves));
            inputs = outputs;
            if halves {
                pixels /= 4;
            }
        }
        Self {
            side,
            convolutions,
            hidden: layer(pixels * inputs, hidden),
            last: layer(hidden, outputs),
        }
    }

    /// The scores of some parts of a picture.
    pub fn look_at(&self, picture: &Gray, parts: impl IntoIterator<Item = Quad>) -> Vec<Scores> {
        let views: Vec<View> =
            parts.into_iter().map(|part| picture.view(&part, self.side)).collect();
        self.read(&views)
    }

    pub fn read<'a>(&self, views: impl IntoIterator<Item = &'a View>) -> Vec<Scores> {
        let mut patches = Vec::new();
        let mut features = Vec::new();
        for view in views {
            features.extend(self.features(view, &mut patches));
        }

        let mut hidden = self.hidden.apply(&features);
        rectify(&mut hidden);
        self.last.apply(&hidden).chunks(self.last.biases.len()).map(<[f32]>::to_vec).collect()
    }

    /// What the convolutions make of a view, by row, column and channel. `patches` is room to work in.
    fn features(&self, view: &View, patches: &mut Vec<f32>) -> Vec<f32> {
        /// This many levels are added to the contrast, so that a blank view's noise is not magnified.
        const NOISE: f32 = 4.0;
        let mean = view.iter().sum::<f32>() / view.len() as f32;
        let variance =
            view.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / view.len() as f32;
        let scale = 1.0 / (variance.sqrt() + NOISE);
        let mut values: Vec<f32> = view.iter().map(|value| (value - mean) * scale).collect();

        let mut side = self.side;
        let mut channels = 1;
        for (layer, halves) in &self.convolutions {
            gather(&values, side, channels, patches);
            values = layer.apply(patches);
            channels = layer.biases.len();
            if *halves {
                values = halved(&values, side, channels);
                side /= 2;
            }
            rectify(&mut values);
        }
        values
    }
}

/// The chance of each of some rival readings.
pub fn chances(scores: &[f32]) -> Vec<f32> {
    let highest = best(scores).1;
    let odds: Vec<f32> = scores.iter().map(|score| (score - highest).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|share| share / total).collect()
}

/// The place of the greatest value, and that value.
pub fn best(values: &[f32]) -> (u8, f32) {
    let numbered = (0..).zip(values.iter().copied());
    numbered.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}

/// The mean of several looks at one thing.
pub fn mean_of(looks: &[Scores]) -> Scores {
    let mean =
        |output: usize| looks.iter().map(|look| look[output]).sum::<f32>() / looks.len() as f32;
    (0..looks[0].len()).map(mean).collect()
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
