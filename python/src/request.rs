//! The package's `Settings`, as the library's request.

use puluc::scripting::Request;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::work::Work;

/// Keys, each with its values as they would be typed.
type Keys = Vec<(String, Vec<String>)>;

#[derive(FromPyObject)]
pub struct Settings {
    keys: Keys,
    players: Vec<(String, Player)>,
    presets: Vec<(String, Keys)>,
    games_at_once: usize,
}

#[derive(FromPyObject)]
enum Player {
    Spelling(String),
    Function(Py<PyAny>),
}

impl Settings {
    /// Its strategies can be called only during `work`.
    pub fn request(self, work: &Work) -> PyResult<Request> {
        let mut request = Request::default();
        for (key, values) in self.keys {
            request.set(&key, values).map_err(exception)?;
        }
        for (name, player) in self.players {
            match player {
                Player::Spelling(spelling) => request.add_player(&name, spelling),
                Player::Function(function) => request.add_strategy(name, work.strategy(function, self.games_at_once)),
            }
        }
        for (name, options) in self.presets {
            request.add_preset(&name, options).map_err(exception)?;
        }
        Ok(request)
    }
}
