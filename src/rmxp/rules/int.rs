//! Ruby's integers, whose division rounds down even below zero: −25 / 2 is −13.

use crate::outcome::{Figure, ToFigure};
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Int(pub i64);

impl From<i32> for Int {
    #[inline]
    fn from(number: i32) -> Self {
        Self(number.into())
    }
}

impl From<Int> for f64 {
    #[inline]
    fn from(number: Int) -> Self {
        number.0 as Self
    }
}

impl ToFigure for Int {
    #[inline]
    fn figure(self) -> Figure {
        self.0.figure()
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:path) => {
        impl<T: Into<Int>> $name<T> for Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: T) -> Int {
                Int($operation(self.0, other.into().0))
            }
        }

        impl $name<Int> for i32 {
            type Output = Int;

            #[inline]
            fn $method(self, other: Int) -> Int {
                Int::from(self).$method(other)
            }
        }
    };
}

operator!(Add, add, i64::add);
operator!(Sub, sub, i64::sub);
operator!(Mul, mul, i64::mul);
// Every divisor in the rules is positive, where this is rounding down.
operator!(Div, div, i64::div_euclid);

impl Neg for Int {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
