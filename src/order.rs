//! Putting things in order, and picking the highest. Equals keep the order in which they came.
//!
//! The standard library's sort is large, and is compiled anew wherever it is called. Here it is compiled once, so only
//! loops that must be fast call it themselves.

use std::cmp::Ordering;

pub trait Order: IntoIterator + Sized {
    fn ordered_by(self, compare: impl Fn(&Self::Item, &Self::Item) -> Ordering) -> Vec<Self::Item> {
        let items = Vec::from_iter(self);
        let places = places_in_order(items.len(), &|one, other| compare(&items[one], &items[other]));
        let mut items = Vec::from_iter(items.into_iter().map(Some));
        places.into_iter().filter_map(|place| items[place].take()).collect()
    }

    fn in_order(self) -> Vec<Self::Item>
    where
        Self::Item: Ord,
    {
        self.ordered_by(Ord::cmp)
    }

    fn in_order_of<K: Ord>(self, key: impl Fn(&Self::Item) -> K) -> Vec<Self::Item> {
        self.ordered_by(|one, other| key(one).cmp(&key(other)))
    }

    fn lowest_first(self, size: impl Fn(&Self::Item) -> f64) -> Vec<Self::Item> {
        self.ordered_by(|one, other| size(one).total_cmp(&size(other)))
    }

    fn highest_first(self, size: impl Fn(&Self::Item) -> f64) -> Vec<Self::Item> {
        self.lowest_first(|item| -size(item))
    }

    /// Of several, the last.
    fn highest(self, size: impl Fn(&Self::Item) -> f64) -> Option<Self::Item> {
        self.into_iter().max_by(|one, other| size(one).total_cmp(&size(other)))
    }
}

impl<T: IntoIterator> Order for T {}

fn places_in_order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&one, &other| compare(one, other));
    places
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_a_stable_sort(items: Vec<(i8, u8)>) {
            let (mut rising, mut falling) = (items.clone(), items.clone());
            rising.sort_by_key(|&(key, _)| key / 16);
            falling.sort_by_key(|&(key, _)| -(key / 16));
            prop_assert_eq!(&items.clone().in_order_of(|&(key, _)| key / 16), &rising);
            prop_assert_eq!(items.clone().highest(|&(key, _)| f64::from(key / 16)), rising.last().copied());
            prop_assert_eq!(items.highest_first(|&(key, _)| f64::from(key / 16)), falling);
        }
    }
}
