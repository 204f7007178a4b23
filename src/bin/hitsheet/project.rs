//! `hitsheet import`, and the `--project` option that other commands share.

use crate::{input, print, repeats};
use hitsheet::rmxp::{Project, ProjectFiles};
use hitsheet::{Error, Tables};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// One byte past the limit is enough to have a file refused.
const READ_LIMIT: u64 = Project::MAX_BYTES as u64 + 1;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder, or its Data folder. Nothing in it is changed
    folder: PathBuf,
}

#[derive(clap::Args)]
pub struct Choice {
    /// An RPG Maker XP project's folder, or a database saved by `import`
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> io::Result<ExitCode> {
    print(&open(&arguments.folder)?.to_json())?;
    Ok(ExitCode::SUCCESS)
}

impl Choice {
    pub fn open(&self) -> io::Result<Option<Project>> {
        self.project.as_deref().map(open).transpose()
    }
}

pub fn tables(project: Option<&Project>) -> &Tables {
    project.map_or(Tables::built_in(), Project::tables)
}

/// Reads a folder or a saved database, and prints its warnings to standard error.
pub fn open(path: &Path) -> io::Result<Project> {
    let named =
        |cause: &dyn std::fmt::Display| io::Error::other(format!("{}: {cause}", path.display()));
    let project = read(path).map_err(|error| named(&error))?.map_err(|error| named(&error))?;
    for warning in project.warnings() {
        eprintln!("warning: {}", warning.message);
    }
    Ok(project)
}

fn read(path: &Path) -> io::Result<Result<Project, Error>> {
    if path != Path::new("-") && fs::metadata(path)?.is_dir() {
        return import(path);
    }
    let ending = path.extension().unwrap_or_default();
    if ending.eq_ignore_ascii_case("rxproj") || ending.eq_ignore_ascii_case("rxdata") {
        return import(path.parent().filter(|up| *up != Path::new("")).unwrap_or(Path::new(".")));
    }
    let mut bytes = Vec::new();
    input::open(path)?.take(READ_LIMIT).read_to_end(&mut bytes)?;
    let saved = Project::check_size(bytes.len()).and_then(|()| {
        let text = input::decode(&bytes);
        text.parse().map_err(|error| repeats::locate(error, &text, 1))
    });
    // Its name may say what it is instead: an encrypted game, an archive, another engine's file.
    let is_json = bytes.trim_ascii_start().starts_with(b"{") || ending.eq_ignore_ascii_case("json");
    Ok(saved.map_err(|error| match ProjectFiles::choose(&[path.to_string_lossy()]) {
        Err(known) if !is_json => known,
        _ => error,
    }))
}

fn import(folder: &Path) -> io::Result<Result<Project, Error>> {
    let mut files = Vec::new();
    list(folder, 2, &mut files)?;
    let names: Vec<_> = files
        .iter()
        .map(|file| file.strip_prefix(folder).unwrap_or(file).to_string_lossy())
        .collect();
    let read = |name: &str| {
        let index = names.iter().position(|known| known == name).ok_or(io::ErrorKind::NotFound)?;
        // Opening a pipe would wait for ever.
        if !fs::metadata(&files[index])?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(&files[index])?.take(READ_LIMIT).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    Ok(ProjectFiles::choose(&names).and_then(|chosen| chosen.import(read)))
}

/// The folder's files, and those of the folders inside it where any RPG Maker keeps its database.
fn list(folder: &Path, depth: u32, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default();
        if !path.is_dir() {
            files.push(path);
        } else if depth > 0 && ["data", "www"].iter().any(|known| name.eq_ignore_ascii_case(known))
        {
            list(&path, depth - 1, files)?;
        }
    }
    Ok(())
}
