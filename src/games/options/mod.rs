//! How a game declares its options. Flags, file keys, columns, help and chart labels all follow from the declaration.

mod domain;
mod spec;
mod value;

use std::fmt::Debug;

pub use domain::{Domain, Wording};
pub use spec::Spec;
pub(super) use value::numeric_option_types;
pub use value::{Notation, OptionType, Value};

use super::{GameKind, Space, Spaces, Variant};

/// The number of spaces between the two ends of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track(pub u8);

impl Track {
    pub(crate) fn spaces(self) -> Spaces {
        Spaces::below(Space(self.0 + 1)) & !Spaces::HOME
    }
}

/// The number of pieces that each player starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces(pub u8);

numeric_option_types!(Track, Pieces);

/// One game's options as a typed struct. [`declare_options`] implements it.
pub trait Options: Copy + Debug + Default + Send + Sync {
    const KIND: GameKind;

    /// The options, in the order of their columns.
    fn specs() -> &'static [Spec];

    /// One value for each spec.
    fn values(&self) -> Vec<Value>;

    /// From one value for each spec, each within its domain.
    fn from_values(values: &[Value]) -> Self;
}

/// A named set of rules that is built in.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// How a sentence refers to it.
    pub label: &'static str,
    pub variant: fn() -> Variant,
}

/// Declares a game's options, each once, as `pub name: Type = default => spec,`.
///
/// It writes the struct, its `Default` and its [`Options`]. The field's name is also the option's file key and
/// column, and the order of the fields is that of the columns.
macro_rules! declare_options {
    (
        $(#[$struct_doc:meta])*
        pub struct $name:ident for $kind:path {
            $( $(#[$field_doc:meta])* pub $field:ident: $type:ty = $default:expr => $spec:expr, )*
        }
    ) => {
        $(#[$struct_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $( $(#[$field_doc])* pub $field: $type, )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $( $field: $default, )* }
            }
        }

        impl $crate::games::Options for $name {
            const KIND: $crate::games::GameKind = $kind;

            fn specs() -> &'static [$crate::games::Spec] {
                static SPECS: std::sync::LazyLock<Vec<$crate::games::Spec>> = std::sync::LazyLock::new(|| {
                    vec![$( $spec.of_field(stringify!($field), $crate::games::OptionType::to_value($default)), )*]
                });
                &SPECS
            }

            fn values(&self) -> Vec<$crate::games::Value> {
                vec![$( $crate::games::OptionType::to_value(self.$field), )*]
            }

            fn from_values(values: &[$crate::games::Value]) -> Self {
                let [$( $field, )*] = values else { panic!("a variant has one value for each option") };
                Self { $( $field: $crate::games::OptionType::from_value($field), )* }
            }
        }
    };
}
pub(super) use declare_options;
