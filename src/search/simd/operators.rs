//! The operators that vectors and planes have in common.

/// Gives a type its operators, from what each makes of two values with these names. The type's
/// parameters come first, in brackets.
macro_rules! operators {
    (impl $parameters:tt $type:ty, $one:ident, $other:ident: $($name:ident $method:ident $result:expr;)*) => {
        $(operators! { @one $parameters $name for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: Self) -> Self {
                let $one = self;
                $result
            }
        }})*

        operators! { @one $parameters Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::FULL
            }
        }}

        operators! { @one $parameters BitAndAssign for $type {
            #[inline(always)]
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }}

        operators! { @one $parameters BitOrAssign for $type {
            #[inline(always)]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }}
    };
    (@one [$($parameter:tt)*] $name:ident for $type:ty { $($item:tt)* }) => {
        impl<$($parameter)*> std::ops::$name for $type {
            $($item)*
        }
    };
}
pub(super) use operators;
