//! The memory cap of the process's control group on Linux, in cgroup v1 and v2.

use std::fs;
use std::path::{Component, Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
enum Version {
    V1,
    V2,
}

/// A folder that shows the groups from `root` down.
struct Mount {
    version: Version,
    root: PathBuf,
    folder: PathBuf,
}

pub fn own_cap() -> Option<usize> {
    if cfg!(target_os = "linux") { cap(Path::new("/")) } else { None }
}

/// The lowest cap of the process's group and its ancestors, in the file system under `system`.
fn cap(system: &Path) -> Option<usize> {
    let read = |file| {
        fs::read(system.join(file)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    };
    let groups = read("proc/self/cgroup").unwrap_or_default();
    let mounts = read("proc/self/mountinfo").map_or_else(
        |_| Mount::usual().into(),
        |mounts| mounts.lines().filter_map(Mount::parse).collect::<Vec<_>>(),
    );
    mounts.iter().filter_map(|mount| mount.cap(system, &groups)).min()
}

fn lists_memory(controllers: &str) -> bool {
    controllers.split(',').any(|controller| controller == "memory")
}

/// Finds the group in lines such as `4:memory:/docker/1f3` for v1, and `0::/user.slice` for v2.
fn group(groups: &str, version: Version) -> Option<&Path> {
    groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let is_wanted =
            if version == Version::V1 { lists_memory(controllers) } else { controllers.is_empty() };
        is_wanted.then(|| Path::new(group))
    })
}

/// Undoes the escapes that the kernel writes in the paths of mounts.
fn unescape(path: &str) -> PathBuf {
    path.replace(r"\040", " ")
        .replace(r"\011", "\t")
        .replace(r"\012", "\n")
        .replace(r"\134", r"\")
        .into()
}

impl Mount {
    fn usual() -> [Self; 2] {
        let mounts = [(Version::V1, "/sys/fs/cgroup/memory"), (Version::V2, "/sys/fs/cgroup")];
        mounts.map(|(version, folder)| Self { version, root: "/".into(), folder: folder.into() })
    }

    /// Reads a line such as `40 36 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
    fn parse(line: &str) -> Option<Self> {
        let (place, kind) = line.split_once(" - ")?;
        let version = match kind.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup", _, options] if lists_memory(options) => Version::V1,
            ["cgroup2", ..] => Version::V2,
            _ => return None,
        };
        let mut paths = place.split(' ').skip(3).map(unescape);
        Some(Self { version, root: paths.next()?, folder: paths.next()? })
    }

    fn cap(&self, system: &Path, groups: &str) -> Option<usize> {
        let file = if self.version == Version::V1 { "memory.limit_in_bytes" } else { "memory.max" };
        let folder = system.join(self.folder.strip_prefix("/").ok()?);
        // A container may not show the process's own group. Its topmost one is then the best guess.
        let below = group(groups, self.version)
            .and_then(|group| group.strip_prefix(&self.root).ok())
            .filter(|below| below.components().all(|step| matches!(step, Component::Normal(_))))
            .unwrap_or(Path::new(""));
        // With no cap, the file says `max` or holds a huge number.
        let read =
            |group| fs::read_to_string(folder.join(group).join(file)).ok()?.trim().parse().ok();
        below.ancestors().filter_map(read).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const V2_MOUNT: (&str, &str) =
        ("proc/self/mountinfo", "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 none rw\n");

    fn cap_in(name: &str, files: &[(&str, &str)]) -> Option<usize> {
        let system =
            std::env::temp_dir().join(format!("grundy-cgroup-{name}-{}", std::process::id()));
        for (file, text) in files {
            fs::create_dir_all(system.join(file).parent().unwrap()).unwrap();
            fs::write(system.join(file), text).unwrap();
        }
        let cap = cap(&system);
        fs::remove_dir_all(system).unwrap();
        cap
    }

    #[test]
    fn the_lowest_cap_among_the_ancestors_counts() {
        let files = [
            V2_MOUNT,
            ("proc/self/cgroup", "0::/jobs/a:b/step\n"),
            ("sys/fs/cgroup/jobs/memory.max", "3000\n"),
            ("sys/fs/cgroup/jobs/a:b/memory.max", "2000\n"),
            ("sys/fs/cgroup/jobs/a:b/step/memory.max", "max\n"),
            ("sys/fs/cgroup/jobs/other/memory.max", "1000\n"),
        ];
        assert_eq!(cap_in("ancestors", &files), Some(2000));
        assert_eq!(cap_in("no-mountinfo", &files[1..]), Some(2000));
        assert_eq!(cap_in("uncapped", &[files[0], files[1], files[4], files[5]]), None);
    }

    #[test]
    fn version_1_in_a_container_whose_mount_starts_at_its_group() {
        let mounts = "37 36 0:33 /docker/1f3 /cg/cpu rw - cgroup cgroup rw,cpu\n\
                      40 36 0:36 /docker/1f3 /cg/my\\040memory rw - cgroup cgroup rw,blkio,memory\n\
                      46 36 0:42 / /cg/unified rw - cgroup2 cgroup2 rw\n";
        let files = [
            ("proc/self/mountinfo", mounts),
            ("proc/self/cgroup", "5:cpu:/docker/1f3/other\n4:blkio,memory:/docker/1f3/job\n0::/\n"),
            ("cg/my memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("cg/my memory/job/memory.limit_in_bytes", "5000\n"),
            ("cg/my memory/other/memory.limit_in_bytes", "1000\n"),
            ("cg/cpu/memory.limit_in_bytes", "1000\n"),
        ];
        assert_eq!(cap_in("v1", &files), Some(5000));
    }

    #[test]
    fn a_group_that_is_not_shown_takes_the_topmost_cap() {
        for group in ["0::/", "0::/../elsewhere", "0::/gone", "nonsense"] {
            let top = ("sys/fs/cgroup/memory.max", "7000\n");
            let files = [
                V2_MOUNT,
                ("proc/self/cgroup", group),
                top,
                ("sys/fs/elsewhere/memory.max", "1\n"),
            ];
            assert_eq!(cap_in("hidden", &files), Some(7000), "{group}");
        }
    }
}
