//! What a game needs beyond its rules, before it can be searched, solved and learnt.
//!
//! The public trait `Game` promises all of it, so that a program which is generic over games can solve one. That makes
//! this the only file that `games/` takes from above itself.

use crate::policy::expert::Learnable;
use crate::policy::{Guess, Risk};
use crate::solve::Solvable;

pub trait Abilities: Guess + Risk + Solvable + Learnable {}

impl<G: Guess + Risk + Solvable + Learnable> Abilities for G {}
