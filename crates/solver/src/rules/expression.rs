//! Arithmetic expressions, and their exact evaluation in `i128` fractions.
//!
//! An expression is kept as a linear combination of atoms with integer coefficients, so that linear equations are easy
//! to recognise. Arithmetic is checked, and fails with an overflow error.

use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Zero, checked_pow};

use super::Function;
use crate::error::{PuzzleError, Result, or_overflow};

pub(crate) type Fraction = Ratio<i128>;

/// `(constant + coefficient × atom + …) / divisor`, in lowest terms and with a positive divisor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    pub constant: i128,
    pub terms: Vec<(i128, Atom)>,
    pub divisor: i128,
}

/// A term without its coefficient: an unknown, or an operation that is not linear.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Atom {
    Unknown(usize),
    Product(Box<[Expression; 2]>),
    Quotient(Box<[Expression; 2]>),
    Power(Box<[Expression; 2]>),
    Call(Function, Vec<Expression>),
}

/// Treats `i128::MIN` as an overflow too, so that every value can be negated.
fn negatable(value: Option<i128>) -> Result<i128> {
    or_overflow(value.filter(|&value| value != i128::MIN))
}

fn negatable_fraction(value: Option<Fraction>) -> Result<Fraction> {
    or_overflow(value.filter(|value| *value.numer() != i128::MIN))
}

impl From<Fraction> for Expression {
    fn from(value: Fraction) -> Self {
        Self { constant: *value.numer(), terms: Vec::new(), divisor: *value.denom() }
    }
}

impl From<i64> for Expression {
    fn from(value: i64) -> Self {
        Fraction::from(i128::from(value)).into()
    }
}

impl From<Atom> for Expression {
    fn from(atom: Atom) -> Self {
        Self { constant: 0, terms: vec![(1, atom)], divisor: 1 }
    }
}

impl Expression {
    pub fn unknown(index: usize) -> Self {
        Atom::Unknown(index).into()
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let common = self.divisor.gcd(&other.divisor);
        let (self_factor, other_factor) = (other.divisor / common, self.divisor / common);
        let (mut sum, other) = (
            self.multiplied_through(self_factor, self_factor)?,
            other.multiplied_through(other_factor, other_factor)?,
        );
        sum.constant = negatable(sum.constant.checked_add(other.constant))?;
        for (coefficient, atom) in other.terms {
            match sum.terms.iter_mut().find(|term| term.1 == atom) {
                Some(term) => term.0 = negatable(term.0.checked_add(coefficient))?,
                None => sum.terms.push((coefficient, atom)),
            }
        }
        Ok(sum.reduced())
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        self.plus(other.multiplied_through(-1, 1)?)
    }

    pub fn times(self, other: Self) -> Result<Self> {
        match (self.as_constant(), other.as_constant()) {
            (Some(factor), _) => other.scaled(factor),
            (_, Some(factor)) => self.scaled(factor),
            _ => {
                // Factors move to the front, so that `38% * w*l` is a multiple of a whole number.
                let ((a, left), (b, right)) = (self.factored(), other.factored());
                let product = if left == right {
                    Atom::Power(Box::new([left, 2.into()]))
                } else {
                    Atom::Product(Box::new([left, right]))
                };
                Self::from(product).scaled(a)?.scaled(b)
            }
        }
    }

    pub fn divided_by(self, other: Self) -> Result<Self> {
        match other.as_constant().filter(|divisor| !divisor.is_zero()) {
            Some(divisor) => self.scaled(divisor.recip()),
            None => Ok(Atom::Quotient(Box::new([self, other])).into()),
        }
    }

    pub fn pow(self, exponent: Self) -> Result<Self> {
        let folded = match (self.as_constant(), exponent.as_constant()) {
            (_, Some(exponent)) if !exponent.is_integer() => return Err(PuzzleError::FractionalPower),
            // A power that overflows is left to be worked out in large numbers.
            (Some(base), Some(exponent)) => power(base, exponent).unwrap_or(None),
            _ => None,
        };
        Ok(folded.map_or_else(|| Atom::Power(Box::new([self, exponent])).into(), Self::from))
    }

    pub fn call(function: Function, arguments: Vec<Self>) -> Self {
        let is_constant = arguments.iter().all(|argument| argument.terms.is_empty());
        let call = Atom::Call(function, arguments);
        let folded = is_constant.then(|| call.value(&[]).ok().flatten()).flatten();
        folded.map_or_else(|| call.into(), Self::from)
    }

    /// The expression without its divisor. It has the same sign.
    pub fn numerator(self) -> Self {
        Self { divisor: 1, ..self }
    }

    pub fn as_constant(&self) -> Option<Fraction> {
        self.terms.is_empty().then(|| Fraction::new(self.constant, self.divisor))
    }

    pub fn as_unknown(&self) -> Option<usize> {
        match (self.constant, &self.terms[..], self.divisor) {
            (0, &[(1, Atom::Unknown(index))], 1) => Some(index),
            _ => None,
        }
    }

    pub fn is_linear(&self) -> bool {
        self.terms.iter().all(|(_, atom)| matches!(atom, Atom::Unknown(_)))
    }

    /// Whether its value is sure to be a whole number.
    pub fn is_integer(&self) -> bool {
        self.divisor == 1 && self.terms.iter().all(|(_, atom)| atom.is_integer())
    }

    pub fn unknowns(&self) -> Vec<usize> {
        let of_atom = |(_, atom): &(i128, Atom)| match atom {
            Atom::Unknown(index) => vec![*index],
            _ => atom.operands().iter().flat_map(Self::unknowns).collect(),
        };
        self.terms.iter().flat_map(of_atom).collect()
    }

    /// The number of unknowns and function arguments, as a measure of the cost of evaluation.
    pub fn size(&self) -> usize {
        let of_atom = |(_, atom): &(i128, Atom)| {
            let own = match atom {
                Atom::Unknown(_) => 1,
                Atom::Call(_, arguments) => arguments.len(),
                _ => 0,
            };
            own + atom.operands().iter().map(Self::size).sum::<usize>()
        };
        self.terms.iter().map(of_atom).sum()
    }

    /// Evaluates the expression at the unknowns' `values`. Returns `None` if it is undefined, as in a division by zero.
    pub fn value(&self, values: &[i128]) -> Result<Option<Fraction>> {
        let (mut integer_terms, mut fractional_terms) = (self.constant, Fraction::zero());
        for (coefficient, atom) in &self.terms {
            let Some(value) = atom.value(values)? else { return Ok(None) };
            if value.is_integer() {
                integer_terms = negatable(
                    coefficient.checked_mul(value.numer()).and_then(|v| v.checked_add(integer_terms)),
                )?;
            } else {
                fractional_terms = negatable_fraction(
                    value.checked_mul(&(*coefficient).into()).and_then(|v| v.checked_add(&fractional_terms)),
                )?;
            }
        }
        if fractional_terms.is_zero() && self.divisor == 1 {
            return Ok(Some(integer_terms.into()));
        }
        let total = negatable_fraction(fractional_terms.checked_add(&integer_terms.into()))?;
        negatable_fraction(total.checked_div(&self.divisor.into())).map(Some)
    }

    fn scaled(self, factor: Fraction) -> Result<Self> {
        Ok(self.multiplied_through(*factor.numer(), *factor.denom())?.reduced())
    }

    /// Multiplies the numerator and the divisor each by its own factor, without reducing.
    fn multiplied_through(mut self, numerator_factor: i128, divisor_factor: i128) -> Result<Self> {
        for number in self.coefficients_mut() {
            *number = negatable(number.checked_mul(numerator_factor))?;
        }
        Ok(Self { divisor: or_overflow(self.divisor.checked_mul(divisor_factor))?, ..self })
    }

    /// Drops cancelled unknowns, and reduces to lowest terms.
    fn reduced(mut self) -> Self {
        // Other atoms stay even when they cancel, because they may divide by zero.
        self.terms.retain(|(coefficient, atom)| *coefficient != 0 || !matches!(atom, Atom::Unknown(_)));
        let divisor = self.divisor;
        let common = self.coefficients_mut().fold(divisor, |common, number| common.gcd(number));
        self.coefficients_mut().for_each(|number| *number /= common);
        Self { divisor: divisor / common, ..self }
    }

    /// Splits the expression into a constant factor and the rest.
    fn factored(mut self) -> (Fraction, Self) {
        let common = self.coefficients_mut().fold(0, |common, number| common.gcd(number)).max(1);
        self.coefficients_mut().for_each(|number| *number /= common);
        (Fraction::new(common, self.divisor), self.numerator())
    }

    /// The coefficients and the constant.
    fn coefficients_mut(&mut self) -> impl Iterator<Item = &mut i128> {
        self.terms.iter_mut().map(|(coefficient, _)| coefficient).chain([&mut self.constant])
    }
}

impl Atom {
    pub fn is_integer(&self) -> bool {
        match self {
            Self::Unknown(_) => true,
            Self::Product(pair) => pair.iter().all(Expression::is_integer),
            Self::Quotient(_) => false,
            Self::Power(pair) => pair[0].is_integer() && pair[1].terms.is_empty() && pair[1].constant >= 0,
            Self::Call(function, arguments) => {
                !function.accepts_fractions() || arguments.iter().all(Expression::is_integer)
            }
        }
    }

    fn operands(&self) -> &[Expression] {
        match self {
            Self::Unknown(_) => &[],
            Self::Product(pair) | Self::Quotient(pair) | Self::Power(pair) => &pair[..],
            Self::Call(_, arguments) => arguments,
        }
    }

    fn value(&self, values: &[i128]) -> Result<Option<Fraction>> {
        let pair = match self {
            Self::Unknown(index) => return Ok(Some(values[*index].into())),
            Self::Call(function, arguments) => return evaluate_call(*function, arguments, values),
            Self::Product(pair) | Self::Quotient(pair) | Self::Power(pair) => pair,
        };
        let (Some(a), Some(b)) = (pair[0].value(values)?, pair[1].value(values)?) else { return Ok(None) };
        match self {
            Self::Power(_) => power(a, b),
            Self::Quotient(_) if b.is_zero() => Ok(None),
            Self::Quotient(_) => negatable_fraction(a.checked_div(&b)).map(Some),
            _ => negatable_fraction(a.checked_mul(&b)).map(Some),
        }
    }
}

fn evaluate_call(function: Function, arguments: &[Expression], values: &[i128]) -> Result<Option<Fraction>> {
    let arguments: Option<Vec<_>> =
        arguments.iter().map(|expression| expression.value(values)).collect::<Result<_>>()?;
    let Some(arguments) = arguments else { return Ok(None) };
    if arguments.iter().all(Fraction::is_integer) {
        let integers: Vec<_> = arguments.iter().map(|argument| *argument.numer()).collect();
        return Ok(function.apply(&integers)?.map(Fraction::from));
    } else if !function.accepts_fractions() {
        return Ok(None);
    }
    let denominators: Vec<_> = arguments.iter().map(|value| *value.denom()).collect();
    let common_denominator = or_overflow(Function::Lcm.apply(&denominators)?)?;
    let scaled_numerator =
        |value: &Fraction| negatable(value.numer().checked_mul(&(common_denominator / value.denom())));
    let value = function.apply(&arguments.iter().map(scaled_numerator).collect::<Result<Vec<_>>>()?)?;
    Ok(value.map(|scaled_numerator| Fraction::new(scaled_numerator, common_denominator)))
}

/// Raises `base` to an integer exponent. Returns `None` for a negative power of zero.
fn power(base: Fraction, exponent: Fraction) -> Result<Option<Fraction>> {
    if !exponent.is_integer() {
        return Err(PuzzleError::FractionalPower);
    }
    let is_negative = *exponent.numer() < 0;
    if is_negative && base.is_zero() {
        return Ok(None);
    }
    let abs_exponent = or_overflow(usize::try_from(exponent.numer().unsigned_abs()).ok())?;
    negatable_fraction(checked_pow(if is_negative { base.recip() } else { base }, abs_exponent)).map(Some)
}
