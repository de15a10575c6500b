use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Cell, Digit, House};

/// Defines a set that keeps one bit for each member, at the member's index.
macro_rules! bit_set {
    ($(#[$doc:meta])* $set:ident, $iter:ident, $member:ty, $bits:ty, $size:literal) => {
        $(#[$doc])*
        ///
        /// `|` is union, `&` intersection and `-` difference.
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set($bits);

        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);
            /// The set with every member.
            pub const ALL: Self = Self((1 << $size) - 1);

            /// Whether there are at least two members, which is quicker to tell than their number.
            pub(crate) const fn has_several(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            /// Whether there are no members.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether this is a member.
            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            /// Whether every member is also in `other`.
            pub const fn is_subset(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// The lowest member.
            pub const fn first(self) -> Option<$member> {
                if self.0 == 0 { None } else { Some(<$member>::at(self.0.trailing_zeros() as usize)) }
            }

            /// The member, if there is exactly one.
            pub const fn only(self) -> Option<$member> {
                if self.has_several() { None } else { self.first() }
            }

            /// The members, lowest first.
            pub const fn iter(self) -> $iter {
                $iter(self)
            }

            pub(crate) const fn from_bits(bits: $bits) -> Self {
                Self(bits & Self::ALL.0)
            }

            pub(crate) const fn bits(self) -> $bits {
                self.0
            }
        }

        #[doc = concat!("The members of a [`", stringify!($set), "`], lowest first.")]
        #[derive(Clone, Debug)]
        pub struct $iter($set);

        impl Iterator for $iter {
            type Item = $member;

            #[inline]
            fn next(&mut self) -> Option<$member> {
                let member = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(member)
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = $iter;

            fn into_iter(self) -> $iter {
                $iter(self)
            }
        }

        impl<T: Into<$set>> Extend<T> for $set {
            fn extend<I: IntoIterator<Item = T>>(&mut self, parts: I) {
                *self |= Self::from_iter(parts);
            }
        }

        impl<'de> serde::Deserialize<'de> for $set {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Vec::<$member>::deserialize(deserializer).map(Self::from_iter)
            }
        }

        impl From<$member> for $set {
            fn from(member: $member) -> Self {
                Self(1 << member.index())
            }
        }

        impl<T: Into<$set>> FromIterator<T> for $set {
            fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
                parts.into_iter().fold(Self::EMPTY, |set, part| set | part)
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter().map(|member| member.to_string())).finish()
            }
        }

        impl serde::Serialize for $set {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.iter())
            }
        }

        bit_set!(@operator $set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        bit_set!(@operator $set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        bit_set!(@operator $set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
    };
    (@operator $set:ident, $trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<$set>> $trait<T> for $set {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let ($a, $b) = (self.0, other.into().0);
                Self($result)
            }
        }

        impl<T: Into<$set>> $assign_trait<T> for $set {
            fn $assign(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

bit_set!(
    /// A set of digits, such as the candidates of a cell. It displays as `159`.
    DigitSet, DigitIter, Digit, u16, 9
);
bit_set!(
    /// A set of cells. It displays as `r1c1, r1c5 and r2c3`.
    CellSet, CellIter, Cell, u128, 81
);

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&listed(self.iter(), "and"))
    }
}

/// Items as English lists them: `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        few => few.concat(),
    }
}

impl DigitSet {
    /// The number of members.
    pub const fn len(self) -> usize {
        // A build for any x86-64 has no instruction to count bits, and a table beats what stands in
        // for it.
        static COUNTS: [u8; 512] = {
            let (mut counts, mut bits) = ([0; 512], 0);
            while bits < 512 {
                counts[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            counts
        };
        COUNTS[self.0 as usize % 512] as usize
    }
}

impl CellSet {
    /// The number of members.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells that are peers of every member.
    pub(crate) fn common_peers(self) -> Self {
        self.iter().fold(Self::ALL, |seen, cell| seen & cell.peers())
    }

    /// Every subset but the empty one.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        let next = move |subset: &Self| Some(Self(subset.0.wrapping_sub(1) & self.0));
        std::iter::successors(Some(self), next).take_while(|subset| !subset.is_empty())
    }

    /// The houses that hold every member.
    pub(crate) fn common_houses(self) -> impl Iterator<Item = House> {
        self.first()
            .into_iter()
            .flat_map(Cell::houses)
            .filter(move |house| self.is_subset(house.cells()))
    }
}
