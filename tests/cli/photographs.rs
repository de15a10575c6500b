//! Pictures as input. The tests draw their own: a printed page, with a camera's skew, blur and noise.

use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma, imageops};

use crate::*;

fn printed(arguments: &str, puzzles: &[&str]) -> Vec<u8> {
    run(&format!("show --format pdf {arguments}"), puzzles).success().get_output().stdout.clone()
}

/// The puzzle's page, turned by `angle`, leaning away, in a shadow, blurred and grainy.
fn photograph(puzzle: &str, angle: f32, format: ImageFormat) -> Vec<u8> {
    let pdf = hayro::hayro_syntax::Pdf::new(printed("", &[puzzle])).unwrap();
    let bg_color = hayro::vello_cpu::color::palette::css::WHITE;
    let size = hayro::PixmapSettings { x_scale: 1.0, y_scale: 1.0, bg_color };
    let page = hayro::render(
        &pdf.pages()[0],
        &hayro::RenderCache::new(),
        &Default::default(),
        &Default::default(),
        &size,
    );
    let page = GrayImage::from_raw(
        page.width().into(),
        page.height().into(),
        page.data().iter().map(|pixel| pixel.g).collect(),
    )
    .unwrap();
    let scene = GrayImage::from_fn(800, 800, |x, y| {
        let (across, down) = (x as f32 - 400.0, y as f32 - 400.0);
        let (depth, (sin, cos)) = (1.0 + down / 3000.0, angle.sin_cos());
        let source = (
            (across * cos - down * sin) / depth + 298.0,
            (across * sin + down * cos) / depth + 355.0,
        );
        let ink =
            imageops::interpolate_bilinear(&page, source.0, source.1).map_or(90, |pixel| pixel[0]);
        Luma([(f32::from(ink) * (0.55 + x as f32 / 3000.0)) as u8 + 20])
    });
    let (mut scene, mut noise) = (imageops::blur(&scene, 0.9), 1_u32);
    for pixel in scene.pixels_mut() {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        pixel[0] = pixel[0].saturating_add((noise >> 28) as u8);
    }
    let mut file = Cursor::new(Vec::new());
    scene.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn piped(arguments: &str, file: Vec<u8>) -> Assert {
    sudoku(arguments).write_stdin(file).assert()
}

#[test]
fn a_photograph_is_read_whichever_way_up() {
    let formats = [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Jpeg];
    for (angle, format) in [0.1, 1.4, 3.3, -1.7].into_iter().zip(formats) {
        piped("solve", photograph(HARD, angle, format)).success().stdout(text(&[SOLVED]));
    }
}

#[test]
fn a_clear_digit_is_never_mended() {
    let wrong = HARD.replacen('.', "7", 1);
    let read = piped("show --json", photograph(&wrong, 0.05, ImageFormat::Png)).success();
    assert_eq!(records(&read)[0]["puzzle"], wrong);
    assert_eq!(records(&read)[0]["picture"]["corrected"], serde_json::json!([]));
    piped("check", photograph(&wrong, 0.05, ImageFormat::Png)).code(1);
}

#[test]
fn every_grid_of_a_booklet_is_read_in_order() {
    let puzzles = stdout(&sudoku("generate -n 6 --seed 3").assert());
    let puzzles: Vec<&str> = puzzles.lines().collect();
    let read = records(&piped("show --json", printed("--per-page 4", &puzzles)).success());
    assert_eq!(Vec::from_iter(read.iter().map(|own| own["puzzle"].clone())), puzzles);
    assert_eq!(
        Vec::from_iter(read.iter().map(|own| own["picture"]["page"].clone())),
        [1, 1, 1, 1, 2, 2]
    );
}

#[test]
fn printed_killers_jigsaws_and_other_sizes_are_read_whole() {
    for order in [
        "--rules killer",
        "--rules jigsaw",
        "--rules diagonal",
        "--size 6 --rules killer",
        "--size 4",
        "--size 12",
    ] {
        let puzzle =
            stdout(&sudoku(&format!("generate {order} --seed 1 --format variant")).assert());
        let read = piped("show --format variant", printed("", &[&puzzle])).success();
        assert_eq!(stdout(&read), puzzle, "{order}");
    }
}

#[test]
fn a_photograph_of_a_killer_is_solved_by_its_cages() {
    let killer = stdout(&sudoku("generate --rules killer --seed 2").assert());
    let solution = stdout(&run("solve --format line", &[&killer]));
    piped("solve --format line", photograph(&killer, 0.08, ImageFormat::Jpeg))
        .success()
        .stdout(solution);
}

#[test]
fn what_holds_no_puzzle_is_refused_by_its_cause() {
    let (mut blank, mut cut) = (Cursor::new(Vec::new()), photograph(HARD, 0.0, ImageFormat::Jpeg));
    GrayImage::new(300, 300).write_to(&mut blank, ImageFormat::Png).unwrap();
    cut.truncate(cut.len() / 2);
    let thermo = stdout(&sudoku("generate --rules thermo --seed 1").assert());
    let cases = [
        (blank.into_inner(), "no whole grid was seen"),
        (cut, "the picture is cut short or damaged"),
        (
            b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(),
            "this is a HEIC picture; convert it to JPEG or PNG",
        ),
        (printed("", &[&thermo]), "only cages, regions and diagonals are read from pictures"),
    ];
    for (file, cause) in cases {
        piped("solve", file).code(2).stderr(predicates::str::contains(cause));
    }
}
