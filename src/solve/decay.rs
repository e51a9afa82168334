//! Foreseeing how far something that shrinks with each sweep will get.

/// How fast a quantity has been shrinking.
#[derive(Clone, Copy)]
pub struct Decay {
    /// The share that was left after `sweeps`.
    share_left: f64,
    sweeps: u64,
}

impl Decay {
    pub fn between(before: f64, after: f64, sweeps: u64) -> Self {
        Self { share_left: if after < before { after / before } else { 1.0 }, sweeps }
    }

    /// The share that will be left after so many more sweeps at this rate.
    pub fn share_left_after(self, sweeps: u64) -> f64 {
        // Decisions rest on this, and `powi` may round differently from one system to another.
        let mut exponent = sweeps.div_ceil(self.sweeps);
        let mut square = self.share_left;
        let mut power = 1.0;
        while exponent > 0 {
            if exponent % 2 == 1 {
                power *= square;
            }
            square *= square;
            exponent /= 2;
        }
        power
    }
}
