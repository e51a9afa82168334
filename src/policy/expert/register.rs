//! Numbers that the compiler keeps together in a vector register.
//!
//! It takes a plain array apart into its numbers, and in a long function often fails to put them together again.

use bytemuck::{Pod, cast};

#[cfg(target_arch = "x86_64")]
type Content = std::arch::x86_64::__m256i;
#[cfg(not(target_arch = "x86_64"))]
type Content = [u8; BYTES];

pub const BYTES: usize = 32;

#[derive(Clone, Copy)]
pub struct Register(Content);

impl Register {
    #[inline(always)]
    pub fn of<T: Pod, const N: usize>(numbers: [T; N]) -> Self {
        Self(cast(numbers))
    }

    #[inline(always)]
    pub fn numbers<T: Pod, const N: usize>(self) -> [T; N] {
        cast(self.0)
    }

    /// Combines each number with the one at the same place in `other`.
    #[inline(always)]
    pub fn zip<T: Pod, const N: usize>(self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        let mut numbers: [T; N] = self.numbers();
        let others: [T; N] = other.numbers();
        for place in 0..N {
            numbers[place] = combine(numbers[place], others[place]);
        }
        Self::of(numbers)
    }

    /// Takes both as 16-bit numbers, and adds their products into four sums. In a long function the compiler does not
    /// find the instruction that is made for this.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn products(self, other: Self) -> [i32; 4] {
        use std::arch::x86_64::{__m128i, _mm_add_epi32, _mm_madd_epi16};
        let ([a, b], [c, d]): ([__m128i; 2], [__m128i; 2]) = (self.numbers(), other.numbers());
        // SAFETY: these need only SSE2, which every x86-64 processor has.
        #[expect(unsafe_code)]
        cast(unsafe { _mm_add_epi32(_mm_madd_epi16(a, c), _mm_madd_epi16(b, d)) })
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub fn products(self, other: Self) -> [i32; 4] {
        let (numbers, others): ([i16; 16], [i16; 16]) = (self.numbers(), other.numbers());
        let mut sums = [0i32; 4];
        for place in 0..16 {
            sums[place % 4] = sums[place % 4].wrapping_add(i32::from(numbers[place]) * i32::from(others[place]));
        }
        sums
    }

    #[inline(always)]
    pub fn zip_bytes(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        self.zip::<u8, BYTES>(other, combine)
    }
}

impl Default for Register {
    #[inline(always)]
    fn default() -> Self {
        Self::of([0u8; BYTES])
    }
}
