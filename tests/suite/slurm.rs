//! `scripts/slurm/submit.sh`, with stand-ins for Slurm. `scripts/slurm/test.sh` tries it on a real one.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{Desk, PULUC, assert_contains, in_project};

/// Notes its words in `submitted`, runs the job's tasks in place unless told only to queue them, and prints a job
/// number, which is that of the note's line.
const SBATCH: &str = r#"#!/usr/bin/env bash
set -eu
echo "$*" >>submitted
tasks=1
while [[ $1 == --* ]]; do
    case $1 in
    --array=1-*) tasks=${1#*1-} ;;
    --output=*) log=${1#*=} ;;
    esac
    shift
done
((tasks < $(cat max-array-size))) || { echo "Invalid job array specification" >&2; exit 1; }
if [[ ! -e only-queue ]]; then
    for ((task = 1; task <= tasks; task++)); do
        SLURM_ARRAY_TASK_ID=$task bash "$@" >"${log/\%a/$task}" 2>&1 || { cat "${log/\%a/$task}" >&2; exit 1; }
    done
fi
echo "$(grep -c '' submitted);cluster"
"#;

const SCONTROL: &str = "#!/bin/sh\necho \"MaxArraySize            = $(cat max-array-size)\"\n";

const RUN: &str = "--pieces 1 --policies careful --games 100 --seed 5 --per-game";

struct Cluster(Desk);

impl Cluster {
    fn new(max_array_size: u32) -> Self {
        let cluster = Self(Desk::new());
        cluster.0.write("max-array-size", max_array_size.to_string());
        cluster.install("sbatch", SBATCH);
        cluster.install("scontrol", SCONTROL);
        cluster
    }

    fn install(&self, name: &str, script: &str) {
        let file = format!("bin/{name}");
        self.0.write(&file, script);
        fs::set_permissions(self.0.path(&file), Permissions::from_mode(0o755)).unwrap();
    }

    #[track_caller]
    fn submit(&self, words: &str) {
        let path = format!("{}:{}", self.0.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = self.0.program("bash");
        command.arg(in_project("scripts/slurm/submit.sh")).args(shlex::split(words).unwrap());
        let output = command.env("PATH", path).env("PULUC", PULUC).env_remove("CPUS").output().unwrap();
        assert!(output.status.success(), "submit.sh {words}\n{}", String::from_utf8_lossy(&output.stderr));
    }

    /// The words of each call of `sbatch`.
    fn submitted(&self) -> Vec<String> {
        self.0.read("submitted").lines().map(str::to_owned).collect()
    }
}

#[test]
fn shards_in_several_arrays_merge_into_the_run_of_one_machine() {
    let cluster = Cluster::new(3);
    cluster.submit(&format!("5 run {RUN} --no-charts"));
    cluster.0.run(&format!("run {RUN} --no-charts --out alone"));
    cluster.0.assert_same_files("alone", "run/merged");
    assert_contains(&cluster.0.read("run/logs/shard-4+1.log"), "Shard 5/5");
}

#[test]
fn threads_set_the_cores_of_every_job() {
    for threads in ["--threads 2", "--threads=2"] {
        let cluster = Cluster::new(1001);
        cluster.submit(&format!("2 run {RUN} --no-charts {threads}"));
        for job in cluster.submitted() {
            assert_contains(&job, "--cpus-per-task=2");
            assert_contains(&job, "--threads 2");
        }
    }
}

#[test]
fn the_merge_replaces_the_old_run_and_draws_as_asked() {
    let cluster = Cluster::new(1001);
    cluster.submit("2 run --pieces 2 --policies random --games 40 --no-charts");
    let flags = format!("{RUN} --force --title '--threads of fate' --theme=print --size 200x200");
    cluster.submit(&format!("2 run {flags}"));
    cluster.0.run(&format!("run {flags} --out alone"));
    cluster.0.assert_same_files("alone", "run/merged");
}

#[test]
fn the_flags_for_memory_and_the_cache_reach_the_merge() {
    for flags in ["--memory 1GB --cache tables --cache-limit 5MB", "--memory=1GB --cache=tables --cache-limit=5MB"] {
        let cluster = Cluster::new(1001);
        cluster.submit(&format!("1 run {RUN} --no-charts --exact {flags}"));
        assert_contains(cluster.submitted().last().unwrap(), flags);
        assert!(cluster.submitted().iter().all(|job| job.contains("--mem=1253M")), "{:?}", cluster.submitted());
    }
}

#[test]
fn thousands_of_shards_fit_the_default_size_of_an_array() {
    let cluster = Cluster::new(1001);
    cluster.install("scontrol", "#!/bin/sh\nexit 1\n");
    cluster.0.write("only-queue", "");
    cluster.submit("2001 run");

    let [first, second, third, merge] = &cluster.submitted()[..] else { panic!("{:?}", cluster.submitted()) };
    for (job, array, shards_before) in [(first, "1-1000", 0), (second, "1-1000", 1000), (third, "1-1", 2000)] {
        assert_contains(job, &format!("--array={array} "));
        assert_contains(job, &format!("shard.sbatch {PULUC} 2001 run {shards_before} "));
    }
    assert_contains(merge, "--dependency=afterany:1:2:3 ");
}

#[test]
fn a_sites_limit_on_the_tasks_of_an_array_is_kept() {
    let cluster = Cluster::new(1001);
    cluster.install("scontrol", &format!("{SCONTROL}echo 'SchedulerParameters = bf_continue,max_array_tasks=2'\n"));
    cluster.0.write("only-queue", "");
    cluster.submit("3 run");
    assert_contains(&cluster.submitted()[0], "--array=1-2 ");
    assert_contains(&cluster.submitted()[1], "--array=1-1 ");
}

#[test]
fn a_requeued_shard_keeps_its_games_and_needs_no_variable_of_ours() {
    let cluster = Cluster::new(1001);
    cluster.submit("1 run --pieces 2 --policies random --games 40 --no-charts");
    // Each job runs twice, as it does if it is preempted just before its end.
    let requeuing = SBATCH.replace(
        "SLURM_ARRAY_TASK_ID=$task bash \"$@\"",
        "unset PULUC; SLURM_ARRAY_TASK_ID=$task SLURM_RESTART_COUNT=1 bash \"$@\" >/dev/null 2>&1; \
         SLURM_ARRAY_TASK_ID=$task SLURM_RESTART_COUNT=2 bash \"$@\"",
    );
    cluster.install("sbatch", &requeuing);
    cluster.submit(&format!("1 run {RUN} --no-charts --force"));
    assert_contains(&cluster.0.read("run/logs/shard-1.log"), "holds this run already");
    cluster.0.run(&format!("run {RUN} --no-charts --out alone"));
    cluster.0.assert_same_files("alone", "run/merged");
}
