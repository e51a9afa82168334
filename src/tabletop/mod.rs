//! A game between people, or against the computer: the session behind the page of `puluc play`, the record of a game,
//! and the verdict on it.
//!
//! The page runs this as WebAssembly, and its script only draws and listens. [`Host`] is public for that module alone,
//! and is no part of the library's interface.

mod messages;
mod narration;
pub(crate) mod record;
mod session;
#[cfg(test)]
mod tests;
mod thrown;

#[cfg(feature = "cli")]
pub(crate) use self::messages::RuleSettings;
use self::messages::{Request, Setup, View};
#[cfg(feature = "cli")]
pub(crate) use self::narration::SIDES;
use self::session::{AnySession, Session};
use crate::error::{Error, Result};
use crate::games::{GameKind, with_game};
use crate::policy::Experts;

/// Answers the page's requests, and keeps its game between them.
#[derive(Default)]
pub struct Host {
    experts: Experts,
    session: Option<Box<dyn AnySession>>,
}

impl Host {
    /// Takes the content of a file of experts. The answer is the version of the messages, or an error as for [`Host::answer`].
    pub fn add_experts(&mut self, mut file: &[u8]) -> String {
        let unreadable = |error| Error::invalid(format!("the experts cannot be read: {error}"), "write the page again");
        in_json(self.experts.read(&mut file).map(|()| messages::VERSION).map_err(unreadable))
    }

    /// Takes a request in JSON. The answer is the view of the game, or an object with an `error`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request)
            .map_err(|error| Error::invalid(format!("the request cannot be read: {error}"), "start a new game"));
        in_json(request.and_then(|request| self.carry_out(request)))
    }

    fn carry_out(&mut self, request: Request) -> Result<View> {
        if let Request::Start(setup) = &request {
            self.session = Some(self.start(setup)?);
        }
        let session = self.session.as_mut().ok_or_else(|| Error::invalid("there is no game", "start one"))?;
        match request {
            Request::Start(_) => {}
            Request::Act(action) => session.act(action)?,
            Request::Undo => session.undo(),
            Request::Hint => return Ok(View { hint: session.hint(), ..session.view() }),
            Request::Review => return Ok(View { review: session.review(), ..session.view() }),
        }
        Ok(session.view())
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn AnySession>> {
        let mut variant = GameKind::parse(&setup.rules.game)?.defaults();
        for (name, value) in &setup.rules.options {
            variant = variant.with(name, value)?;
        }
        variant.check()?;
        let mut session: Box<dyn AnySession> =
            with_game!(&variant, |game| Box::new(Session::new(game, &self.experts, setup)?));
        for action in &setup.actions {
            session.act(action.clone())?;
        }
        Ok(session)
    }
}

fn in_json(answer: Result<impl serde::Serialize>) -> String {
    #[derive(serde::Serialize)]
    struct Failure {
        error: String,
    }
    let text = match answer {
        Ok(answer) => serde_json::to_string(&answer),
        Err(error) => serde_json::to_string(&Failure { error: error.to_string() }),
    };
    text.expect("an answer is plain data")
}
