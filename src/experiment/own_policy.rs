//! A policy that a user of the library has written.

use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use crate::games::Game;
use crate::policy::Policy;

type BoxedPolicy<G> = Box<dyn Policy<G> + Send>;

/// A user's policy, for a game that the type does not name.
#[derive(Clone)]
pub struct OwnPolicy {
    name: String,
    /// A [`BoxedPolicy`] of the experiment's game.
    policy: Arc<dyn Any + Send + Sync>,
}

impl OwnPolicy {
    pub fn new<G: Game>(policy: impl Policy<G> + Send + 'static) -> Self {
        Self { name: policy.name(), policy: Arc::new(Box::new(policy) as BoxedPolicy<G>) }
    }

    pub fn get<G: Game>(&self) -> &dyn Policy<G> {
        self.policy.downcast_ref::<BoxedPolicy<G>>().expect("the builder takes policies of one game").as_ref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

// Programs may rely on an experiment being unwind safe, which a trait object is not by itself.
impl UnwindSafe for OwnPolicy {}
impl RefUnwindSafe for OwnPolicy {}

impl fmt::Debug for OwnPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnPolicy").field(&self.name).finish()
    }
}
