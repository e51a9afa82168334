//! The lessons that teach the book's board from nothing.
//!
//! Each lesson starts from the file of the one before, and from nothing else that is kept in memory. So a course that
//! is stopped and goes on later gives the same bytes.

use std::io;

use xxhash_rust::xxh3::xxh3_64;

use super::lesson::Lesson;
use super::sparring::Opponents;
use super::weigher::Networks;
use super::{judge_learner, scout};
use crate::error::Result;
use crate::games::buffa::Buffa;
use crate::policy::expert::file;
use crate::policy::expert::learnable::Learnable;
use crate::policy::expert::training::Trainer;

const HIGHEST_RATE: f32 = 0.0004;
/// Over this share of the course the rate falls to nothing, so that the weights settle.
const SETTLING_SHARE: f32 = 0.7;
/// At first the judge knows too little to rank plays, and learns most from how games end.
const ROUGH_LESSONS: u32 = 2;

pub struct Course {
    lessons: u32,
    /// The networks after each lesson so far.
    taught: Vec<Networks>,
    /// A course for a challenger has all its games against these.
    champion: Option<Networks>,
}

impl Course {
    /// Those of the shipped expert.
    pub const USUAL_LESSONS: u32 = 32;
    pub const EXAMPLES_A_LESSON: u64 = 4_000_000;

    pub fn new(lessons: u32) -> Self {
        Self { lessons, taught: Vec::new(), champion: None }
    }

    /// One that learns to beat the shipped expert.
    pub fn for_challenger(lessons: u32) -> Self {
        Self { champion: Some(Networks::of(&super::shipped::buffa())), ..Self::new(lessons) }
    }

    /// Courses with the same name and seed have the same lessons.
    pub fn name(&self) -> String {
        let pupil = self.champion.as_ref().map_or("expert".to_owned(), |champion| {
            format!("challenger-of-{:016x}", xxh3_64(&file::encode(&[&champion.stored(&Buffa::default())])))
        });
        format!("{pupil}-trainer-{}-lessons-{}", Buffa::TRAINER_VERSION, self.lessons)
    }

    /// Takes the file that its next lesson once gave.
    pub fn recall(&mut self, mut content: &[u8]) -> io::Result<()> {
        self.taught.extend(file::decode(&mut content)?.iter().map(Networks::of));
        Ok(())
    }

    /// Gives the next lesson, and returns the file of the expert after it.
    pub fn go_on(&mut self, trainer: Trainer<'_>) -> Result<Vec<u8>> {
        let game = Buffa::default();
        let done = self.taught.len() as u32;
        let start = self.taught.last().cloned().unwrap_or_else(|| {
            let mut stream = trainer.stream("buffa;start");
            Networks { scout: scout::untrained(&mut stream), judge: judge_learner::untrained(&mut stream) }
        });
        // The earliest selves differ most in style from what it has become.
        let earlier_selves = (0..).map(|power| (1 << power) - 1).take_while(|&place| place + 1 < self.taught.len());
        let partners: Vec<Networks> = earlier_selves.map(|place| self.taught[place].clone()).collect();
        let opponents = self.champion.as_ref().map_or(Opponents::Partners(&partners), Opponents::Champion);

        let rate_after = |lessons: u32| {
            HIGHEST_RATE * ((self.lessons - lessons) as f32 / self.lessons as f32 / SETTLING_SHARE).min(1.0)
        };
        let is_rough = done < ROUGH_LESSONS;
        let lesson = Lesson {
            number: done + 1,
            examples: Self::EXAMPLES_A_LESSON,
            batch: 1024,
            rates: [rate_after(done), rate_after(done + 1)],
            lambda: if is_rough { 0.8 } else { 0.5 },
            rivals: if is_rough { 0 } else { 100 },
        };
        let networks = lesson.teach(&game, start, opponents, trainer)?;
        let content = file::encode(&[&networks.stored(&game)]);
        self.taught.push(networks);
        Ok(content)
    }
}
