//! Whole runs of the command against their yardsticks.
//!
//! `PHOTO` and `FOLDER` in the environment replace the inputs that are made here.

mod turns;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use turns::compare;

const SAMPLE: &str = "samples/photo.jpg";

fn main() {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let photo = env::var_os("PHOTO").map_or_else(|| large_photo(scratch.path()), PathBuf::from);
    let folder = env::var_os("FOLDER").map_or_else(|| copies(scratch.path()), PathBuf::from);
    let out = scratch.path().join("answers");
    let run = |input: &Path, flag: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
        let output =
            command.arg(input).arg(flag).arg("--out").arg(&out).output().expect("the command starts");
        assert!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let decode = || drop(image::open(&photo).expect("the photo is sound"));
    compare("--no-image against image's decoding", 31, || run(&photo, "--no-image"), decode);
    compare("one thread against two", 9, || run(&folder, "-j1"), || run(&folder, "-j2"));
    let (page, singles) = worksheet(scratch.path());
    let whole_page = || run(&page, "--each");
    let one_by_one = || (0..12).for_each(|place| run(&singles.join(format!("{place}.png")), "--csv"));
    compare("a page of 12 figures against the 12 one by one", 9, whole_page, one_by_one);
    compare("and against the 12 as a batch", 9, whole_page, || run(&singles, "--csv"));
    let (grid, unit) = (scratch.path().join("grid.txt"), "+-+-+-+\n| | | |\n");
    fs::write(&grid, unit.repeat(3) + "+-+-+-+").expect("the grid is written");
    let move_three = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
        let output = command.arg("matches").arg(&grid).args(["--move", "3", "--squares", "7"]).output();
        assert!(output.expect("the command starts").status.success());
    };
    compare("moving 3 of 24 matches against counting a photo", 15, move_three, || run(&photo, "--csv"));
}

/// An A4 page at 200 dpi, and a folder that has each of its figures as a picture.
fn worksheet(scratch: &Path) -> (PathBuf, PathBuf) {
    let (page, singles) = (scratch.join("page.png"), scratch.join("singles"));
    fs::create_dir(&singles).expect("the folder is made");
    let figure = image::open("samples/forty-squares.png").expect("the sample is sound").into_rgb8();
    let figure = resize(&figure, 520, 520 * figure.height() / figure.width(), FilterType::Triangle);
    let mut sheet = image::RgbImage::from_pixel(1654, 2339, figure[(0, 0)]);
    for place in 0..12 {
        image::imageops::replace(&mut sheet, &figure, 30 + place % 3 * 540, 40 + place / 3 * 570);
        figure.save(singles.join(format!("{place}.png"))).expect("the figure is written");
    }
    sheet.save(&page).expect("the page is written");
    (page, singles)
}

/// The sample at 12 megapixels, with a sensor's grain.
fn large_photo(scratch: &Path) -> PathBuf {
    let sample = image::open(SAMPLE).expect("the sample is sound").into_rgb8();
    let mut photo = resize(&sample, 3024, 4032, FilterType::Triangle);
    let mut random = fastrand::Rng::with_seed(1);
    photo.iter_mut().for_each(|level| *level = level.saturating_add_signed(random.i8(-4..=4)));
    let (path, mut file) = (scratch.join("photo.jpg"), Vec::new());
    JpegEncoder::new_with_quality(&mut file, 90).encode_image(&photo).expect("memory takes every write");
    fs::write(&path, file).expect("the photo is written");
    path
}

fn copies(scratch: &Path) -> PathBuf {
    let folder = scratch.join("photos");
    fs::create_dir(&folder).expect("the folder is made");
    for number in 0..100 {
        fs::copy(SAMPLE, folder.join(format!("{number}.jpg"))).expect("the sample is copied");
    }
    folder
}
