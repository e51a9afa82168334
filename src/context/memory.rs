//! How much memory the system lets this process use.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The least of the machine's memory, the control group's limit and the limit on address space, in bytes.
pub fn usable_memory() -> Option<u64> {
    static USABLE: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut limits = version_2_limits();
        limits.extend(address_space_limit());
        let only_ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        if let Ok(mut system) = System::new_with_specifics(only_ram) {
            limits.push(system.total_memory());
            limits.extend(system.cgroup_limits().map(|group| group.total_memory));
            limits.extend(own_group_limit(&mut system));
        }
        limits.into_iter().filter(|&limit| limit > 0).min()
    });
    *USABLE
}

/// On Linux, the least limit of the process's control group and of those above it, under version 1 or 2.
/// `System::cgroup_limits` reads only the topmost group, and so misses the limit of a job on a cluster.
fn own_group_limit(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, no_details);
    Some(system.process(pid)?.cgroup_limits()?.total_memory)
}

/// Under version 2 a group may have no memory controller of its own, and then sysinfo reads none of those above it.
fn version_2_limits() -> Vec<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own_group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or_default();
    let limit = |group: &Path| {
        fs::read_to_string(format!("/sys/fs/cgroup{}/memory.max", group.display())).ok()?.trim().parse().ok()
    };
    Path::new(own_group).ancestors().filter_map(limit).collect()
}

/// On Linux, what `ulimit -v` sets.
fn address_space_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let columns = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    columns.split_whitespace().next()?.parse().ok()
}
