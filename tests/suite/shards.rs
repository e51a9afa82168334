//! Shards merge into the run that one machine would give, and a wrong set of shards is refused.

use crate::support::Desk;

const RUN: &str = "run --pieces 2 --rule 8,8.1 --policies careful --per-game --detail --exact";

#[test]
fn three_shards_merge_into_the_bytes_of_one_machine() {
    let desk = Desk::new();
    // With 20 games the third shard has none.
    for games in [20, 1003] {
        desk.run(&format!("{RUN} --games {games} --size 300x200 --out whole"));
        for shard in 1..=3 {
            desk.run(&format!("{RUN} --games {games} --shard {shard}/3 --out {shard}"));
        }
        desk.run("merge 3 1 2 --size 300x200 --out merged");
        desk.assert_same_files("whole", "merged");
    }
}

#[test]
fn missing_repeated_unfinished_and_foreign_shards_are_refused_by_name() {
    let desk = Desk::new();
    for (folder, flags) in
        [("a", "1/3"), ("b", "2/3"), ("twin", "2/3"), ("foreign", "3/3 --seed 2"), ("halves", "1/2"), ("broken", "3/3")]
    {
        desk.run(&format!("{RUN} --games 100 --shard {flags} --out {folder}"));
    }
    desk.write("broken/run.json", desk.read("broken/run.json").replace("\"finished\": true", "\"finished\": false"));
    desk.assert_refused("merge a b --out merged", "shard 3/3 is missing");
    desk.assert_refused("merge a b twin --out merged", "shard 2/3 is given twice: b and twin");
    desk.assert_refused("merge a b broken --out merged", "the run in broken is unfinished");
    desk.assert_refused(
        "merge a b foreign --out merged",
        "foreign is not a shard of the same run as a: the seed differs",
    );
    desk.assert_refused("merge a halves --out merged", "the number of shards differs");
    desk.assert_refused("merge a b --out a --force", "a is both a shard and the --out folder");
    desk.assert_refused("report a", "holds only shard 1/3");
    assert!(!desk.path("merged").exists());
}
