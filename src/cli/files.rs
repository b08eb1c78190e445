//! Reads files within a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use super::text;

/// The largest input, in bytes, which is held in memory whole.
/// A lower limit would refuse real pictures: a 200-megapixel photo takes under 100 MB as JPEG and 600 MB as BMP.
const MAX_BYTES: u64 = 800_000_000;

/// How many bytes are read to recognise a file's type.
const HEAD_BYTES: u64 = 1024;

/// The exit status by which shells know an interrupted program.
const INTERRUPTED: i32 = 130;

/// Writers hold this lock shared while a temporary file exists. The Ctrl-C handler takes it exclusively before exiting.
static WRITING: RwLock<()> = RwLock::new(());

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses a second `-`, which would read as an empty file.
pub fn check_standard_input<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), String> {
    if paths.into_iter().filter(|path| is_standard_input(path)).count() > 1 {
        return Err("standard input (-) can be read only once".into());
    }
    Ok(())
}

/// Reads a file, or standard input for `-`. An error is a message for the user.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = match is_standard_input(path) {
        true => read_within_limit(io::stdin(), 0),
        false => File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
    };
    let name = path.to_string_lossy().to_ascii_lowercase();
    let is_address = ["http://", "https://", "ftp://", "www."].iter().any(|start| name.starts_with(start));
    bytes.map_err(|error| match is_address && !path.exists() {
        true => "gridcount fetches nothing from the web: try curl -sL 'URL' | gridcount -".to_owned(),
        false => text::describe_error(&error),
    })
}

fn read_within_limit(source: impl Read, stated_length: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("the file is too large: the limit is {} MB", MAX_BYTES / 1_000_000));
    if stated_length > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(stated_length as usize)?;
    // A pipe states no length.
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

/// The first bytes of a file. Returns none if it cannot be read.
pub fn read_head(path: &Path) -> Vec<u8> {
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    let _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    head
}

/// Makes Ctrl-C wait for files that are being written, so that it leaves no temporary ones.
pub fn finish_writes_on_interrupt() {
    fn stop() {
        let _no_more_writes = WRITING.write();
        std::process::exit(INTERRUPTED);
    }
    // This fails where one of its signals is ignored, as under `nohup` or in the background. `kill` still works there.
    if ctrlc::try_set_handler(stop).is_err() {
        #[cfg(unix)]
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(|_| stop()));
        }
    }
}

/// Writes a file atomically: `fill` writes a hidden temporary file, which is renamed once it is complete.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), String> {
    let write = || {
        let folder = make_folder_for(path)?;
        let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        // `create_new` gives the usual permissions. tempfile's default would let only the owner read the result.
        let mut temporary =
            tempfile::Builder::new().prefix(".gridcount-").make_in(folder, |path| File::create_new(path))?;
        fill(temporary.as_file_mut())?;
        temporary.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// A nameless file on the same disk as `path`, which vanishes however the process ends.
pub fn temporary_file_beside(path: &Path) -> Result<File, String> {
    make_folder_for(path).and_then(tempfile::tempfile_in).map_err(|error| cannot_write(path, &error))
}

fn make_folder_for(path: &Path) -> io::Result<PathBuf> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    match fs::create_dir_all(&folder) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(io::ErrorKind::NotADirectory.into())
        }
        made => made.map(|()| folder),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {}", text::path_name(path), text::describe_error(error))
}
