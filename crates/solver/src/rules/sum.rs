//! Expressions, kept as sums with whole coefficients so that their linear part is plain to see.

use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, Zero, checked_pow};

use super::Function;
use crate::error::{PuzzleError, Result, exact};

pub(crate) type Fraction = Ratio<i128>;

/// `(constant + coefficient × atom + …) / divisor`, in lowest terms and with a positive divisor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sum {
    pub constant: i128,
    pub terms: Vec<(i128, Atom)>,
    pub divisor: i128,
}

/// What a sum cannot be broken into any further.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Atom {
    Unknown(usize),
    Product(Box<[Sum; 2]>),
    Quotient(Box<[Sum; 2]>),
    Power(Box<[Sum; 2]>),
    Call(Function, Vec<Sum>),
}

/// The one `i128` that cannot be negated counts as an overflow, so that all the others can be.
fn negatable(value: Option<i128>) -> Result<i128> {
    exact(value.filter(|&value| value != i128::MIN))
}

fn fraction(value: Option<Fraction>) -> Result<Fraction> {
    exact(value.filter(|value| *value.numer() != i128::MIN))
}

impl From<Fraction> for Sum {
    fn from(value: Fraction) -> Self {
        Self { constant: *value.numer(), terms: Vec::new(), divisor: *value.denom() }
    }
}

impl From<i64> for Sum {
    fn from(value: i64) -> Self {
        Fraction::from(i128::from(value)).into()
    }
}

impl From<Atom> for Sum {
    fn from(atom: Atom) -> Self {
        Self { constant: 0, terms: vec![(1, atom)], divisor: 1 }
    }
}

impl Sum {
    pub fn unknown(index: usize) -> Self {
        Atom::Unknown(index).into()
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let common = self.divisor.gcd(&other.divisor);
        let (mine, theirs) = (other.divisor / common, self.divisor / common);
        let (mut sum, other) = (self.expanded(mine, mine)?, other.expanded(theirs, theirs)?);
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
        self.plus(other.expanded(-1, 1)?)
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

    pub fn over(self, other: Self) -> Result<Self> {
        match other.as_constant().filter(|divisor| !divisor.is_zero()) {
            Some(divisor) => self.scaled(divisor.recip()),
            None => Ok(Atom::Quotient(Box::new([self, other])).into()),
        }
    }

    pub fn raised_to(self, exponent: Self) -> Result<Self> {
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

    /// The sum without its divisor, which has the same sign.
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
    pub fn is_whole(&self) -> bool {
        self.divisor == 1 && self.terms.iter().all(|(_, atom)| atom.is_whole())
    }

    pub fn unknowns(&self) -> Vec<usize> {
        let of_atom = |(_, atom): &(i128, Atom)| match atom {
            Atom::Unknown(index) => vec![*index],
            _ => atom.operands().iter().flat_map(Self::unknowns).collect(),
        };
        self.terms.iter().flat_map(of_atom).collect()
    }

    /// How many unknowns and arguments of functions it has, which is what working it out takes.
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

    /// Its exact value, or `None` if it has none, as where it divides by zero.
    pub fn value(&self, values: &[i128]) -> Result<Option<Fraction>> {
        let (mut whole, mut rest) = (self.constant, Fraction::zero());
        for (coefficient, atom) in &self.terms {
            let Some(value) = atom.value(values)? else { return Ok(None) };
            if value.is_integer() {
                whole = negatable(coefficient.checked_mul(value.numer()).and_then(|v| v.checked_add(whole)))?;
            } else {
                rest =
                    fraction(value.checked_mul(&(*coefficient).into()).and_then(|v| v.checked_add(&rest)))?;
            }
        }
        if rest.is_zero() && self.divisor == 1 {
            return Ok(Some(whole.into()));
        }
        let total = fraction(rest.checked_add(&whole.into()))?;
        fraction(total.checked_div(&self.divisor.into())).map(Some)
    }

    fn scaled(self, factor: Fraction) -> Result<Self> {
        Ok(self.expanded(*factor.numer(), *factor.denom())?.reduced())
    }

    fn expanded(mut self, above: i128, below: i128) -> Result<Self> {
        for number in self.numbers() {
            *number = negatable(number.checked_mul(above))?;
        }
        Ok(Self { divisor: exact(self.divisor.checked_mul(below))?, ..self })
    }

    fn reduced(mut self) -> Self {
        // Other atoms stay even when they cancel, because they may divide by zero.
        self.terms.retain(|(coefficient, atom)| *coefficient != 0 || !matches!(atom, Atom::Unknown(_)));
        let divisor = self.divisor;
        let common = self.numbers().fold(divisor, |common, number| common.gcd(number));
        self.numbers().for_each(|number| *number /= common);
        Self { divisor: divisor / common, ..self }
    }

    /// A constant factor, and the sum that is left.
    fn factored(mut self) -> (Fraction, Self) {
        let common = self.numbers().fold(0, |common, number| common.gcd(number)).max(1);
        self.numbers().for_each(|number| *number /= common);
        (Fraction::new(common, self.divisor), self.numerator())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut i128> {
        self.terms.iter_mut().map(|(coefficient, _)| coefficient).chain([&mut self.constant])
    }
}

impl Atom {
    pub fn is_whole(&self) -> bool {
        match self {
            Self::Unknown(_) => true,
            Self::Product(pair) => pair.iter().all(Sum::is_whole),
            Self::Quotient(_) => false,
            Self::Power(pair) => pair[0].is_whole() && pair[1].terms.is_empty() && pair[1].constant >= 0,
            Self::Call(function, arguments) => {
                !function.takes_fractions() || arguments.iter().all(Sum::is_whole)
            }
        }
    }

    fn operands(&self) -> &[Sum] {
        match self {
            Self::Unknown(_) => &[],
            Self::Product(pair) | Self::Quotient(pair) | Self::Power(pair) => &pair[..],
            Self::Call(_, arguments) => arguments,
        }
    }

    fn value(&self, values: &[i128]) -> Result<Option<Fraction>> {
        let pair = match self {
            Self::Unknown(index) => return Ok(Some(values[*index].into())),
            Self::Call(function, arguments) => return call(*function, arguments, values),
            Self::Product(pair) | Self::Quotient(pair) | Self::Power(pair) => pair,
        };
        let (Some(a), Some(b)) = (pair[0].value(values)?, pair[1].value(values)?) else { return Ok(None) };
        match self {
            Self::Power(_) => power(a, b),
            Self::Quotient(_) if b.is_zero() => Ok(None),
            Self::Quotient(_) => fraction(a.checked_div(&b)).map(Some),
            _ => fraction(a.checked_mul(&b)).map(Some),
        }
    }
}

fn call(function: Function, arguments: &[Sum], values: &[i128]) -> Result<Option<Fraction>> {
    let arguments: Option<Vec<_>> = arguments.iter().map(|sum| sum.value(values)).collect::<Result<_>>()?;
    let Some(arguments) = arguments else { return Ok(None) };
    if arguments.iter().all(Fraction::is_integer) {
        return Ok(function
            .apply(&Vec::from_iter(arguments.iter().map(|whole| *whole.numer())))?
            .map(Fraction::from));
    } else if !function.takes_fractions() {
        return Ok(None);
    }
    let below = exact(Function::Lcm.apply(&Vec::from_iter(arguments.iter().map(|value| *value.denom())))?)?;
    let above = |value: &Fraction| negatable(value.numer().checked_mul(&(below / value.denom())));
    let value = function.apply(&arguments.iter().map(above).collect::<Result<Vec<_>>>()?)?;
    Ok(value.map(|above| Fraction::new(above, below)))
}

/// `None` for a negative power of zero.
fn power(base: Fraction, exponent: Fraction) -> Result<Option<Fraction>> {
    if !exponent.is_integer() {
        return Err(PuzzleError::FractionalPower);
    }
    let inverse = *exponent.numer() < 0;
    if inverse && base.is_zero() {
        return Ok(None);
    }
    let times = exact(usize::try_from(exponent.numer().unsigned_abs()).ok())?;
    fraction(checked_pow(if inverse { base.recip() } else { base }, times)).map(Some)
}
