//! A scratch folder to run the command in, and pictures to give it.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::{fs, process};

use assert_cmd::Command;
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridcount");

/// A grid of 2×2 cells: 5 squares and 9 rectangles.
pub const TYPED: &str = "+--+--+\n|  |  |\n+--+--+\n|  |  |\n+--+--+\n";

/// The side of a cell of [`grid`], and the paper around it, in pixels.
pub const CELL: u32 = 60;

/// A black grid on white paper.
pub fn grid(columns: u32, rows: u32) -> RgbImage {
    let on_line = |at: u32| (at + 1) % CELL < 3;
    let within = |at: u32, cells: u32| (CELL - 1..=(cells + 1) * CELL + 1).contains(&at);
    RgbImage::from_fn((columns + 2) * CELL, (rows + 2) * CELL, |x, y| {
        let is_ink = within(x, columns) && within(y, rows) && (on_line(x) || on_line(y));
        Rgb([if is_ink { 0 } else { 255 }; 3])
    })
}

pub fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(columns: u32, rows: u32) -> Vec<u8> {
    saved(&grid(columns, rows), ImageFormat::Png)
}

/// A grid of 3×3 cells with a gap that puts one inner edge in doubt: 14 squares with it, 10 without.
///
/// Between a nick and a missing edge there must be such a gap; its width depends on the reader, so it is searched for.
pub fn doubtful_png() -> Vec<u8> {
    let with_gap = |gap: u32| {
        let mut picture = grid(3, 3);
        let eraser = RgbImage::from_pixel(3, gap, Rgb([255; 3]));
        image::imageops::replace(&mut picture, &eraser, (2 * CELL - 1).into(), ((5 * CELL - gap) / 2).into());
        saved(&picture, ImageFormat::Png)
    };
    let is_in_doubt = |png: &Vec<u8>| !gridcount::answer(png, &Default::default()).unwrap().is_sure();
    (1..CELL - 3).map(with_gap).find(is_in_doubt).expect("a widening gap is in doubt at some point")
}

pub fn blank_png() -> Vec<u8> {
    saved(&RgbImage::from_pixel(200, 150, Rgb([240; 3])), ImageFormat::Png)
}

/// The figure file of a grid of square cells.
pub fn grid_file(side: u32) -> String {
    let segments: Vec<_> = (0..=side).flat_map(|at| [[0, at, side, at], [at, 0, at, side]]).collect();
    serde_json::json!({"version": 1, "segments": segments}).to_string()
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)).unwrap()
}

/// A temporary folder in which the command runs.
pub struct TestDir(TempDir);

/// What a run printed, and how it ended.
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl TestDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgb8()
    }

    /// Every file under a folder, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries =
            walkdir::WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.relative_path().to_string_lossy().replace('\\', "/")).collect()
    }

    /// The command, with arguments split at spaces.
    pub fn command(&self, arguments: &str) -> process::Command {
        let mut command = process::Command::new(PROGRAM);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments), b"")
    }
}

impl Run {
    pub fn of(command: process::Command, input: &[u8]) -> Self {
        let output = Command::from_std(command).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line of JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    /// One key of every line of JSON.
    pub fn column(&self, key: &str) -> Vec<String> {
        self.lines().iter().map(|line| line[key].as_str().unwrap_or("null").to_owned()).collect()
    }
}
