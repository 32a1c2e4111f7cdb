//! A hash of what each float function gives. It uses nothing but `std`, since
//! `tests/browser/maths.test.js` also builds it for other platforms and profiles.

use std::fmt::Write;
use std::hint::black_box;

/// A line for each function, or group of calls that an optimiser may rewrite.
pub fn report() -> String {
    let mut lines = String::new();
    f32_lines(&mut lines);
    f64_lines(&mut lines);
    lines
}

fn add_line(lines: &mut String, name: &str, results: &[f64]) {
    // Processors differ in which NaN they give, and `tickquad::hash` takes them all for one.
    let bits = |it: &f64| if it.is_nan() { 1 } else { it.to_bits() };
    let mix = |hash: u64, bits: u64| (hash.rotate_left(23) ^ bits).wrapping_mul(0x100_0000_01b3);
    let _ = writeln!(
        lines,
        "{name} {:016x}",
        results.iter().map(bits).fold(0, mix)
    );
}

/// Pairs of awkward numbers, and then of random ones, from tiny to huge.
fn inputs() -> Vec<(f64, f64)> {
    let awkward = [0.0, 0.5, 1.0, 2.0, 3.0, 8.0, 10.0, 1e-42, 1e-310, 1e300];
    let awkward = awkward.into_iter().chain([f64::INFINITY, f64::NAN]);
    let awkward = Vec::from_iter(awkward.flat_map(|it| [it, -it]));
    let pairs = awkward
        .iter()
        .flat_map(|&x| awkward.iter().map(move |&y| (x, y)));
    let mut state = 1_u64;
    let mut random = |index: usize| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let scale = [1.0, 7.0, 1e-4, 100.0, 1e5, 1e20][index % 6];
        state as i64 as f64 / i64::MAX as f64 * scale
    };
    let random = (0..3600).map(|index| (random(index), random(index / 6)));
    black_box(pairs.chain(random).collect())
}

/// An array of `$call`, written out for each constant so that the optimiser sees it.
macro_rules! with_each {
    ($name:ident: $type:ty = [$($constant:expr),*] => $call:expr) => {
        [$({ let $name: $type = $constant; $call }),*]
    };
}

macro_rules! lines {
    ($function:ident, $float:ident) => {
        lines!($function, $float,
            [sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp_m1 ln ln_1p
                log2 log10 cbrt sqrt floor ceil round round_ties_even trunc],
            [atan2 hypot powf log rem_euclid]);
    };
    ($function:ident, $float:ident, [$($unary:ident)*], [$($binary:ident)*]) => {
        fn $function(lines: &mut String) {
            let inputs = inputs();
            let mut line = |name: &str, calls: &dyn Fn($float, $float) -> Vec<$float>| {
                let results = inputs.iter().flat_map(|&(x, y)| calls(x as $float, y as $float));
                let name = format!("{}::{name}", stringify!($float));
                add_line(lines, &name, &Vec::from_iter(results.map(f64::from)));
            };
            // An optimiser moves a sign in or out of some functions.
            $(line(stringify!($unary), &|x, y| vec![x.$unary(), (-y).$unary()]);)*
            $(line(stringify!($binary), &|x, y| vec![x.$binary(y)]);)*
            line("mul_add", &|x, y| vec![x.mul_add(y, -(x * y)), x.mul_add(y, x)]);
            line("sin_cos", &|x, _| <[$float; 2]>::from(x.sin_cos()).into());
            line("powi", &|x, y| vec![x.powi(y as i32 % 9), x.powi(3), x.powi(7), x.powi(-2)]);
            line("powf, of a constant", &|x, _| {
                with_each!(base: $float = [1.0, 2.0, 8.0, 0.125, 10.0, (1_u64 << 62) as $float,
                    (1_u64 << 63) as $float] => base.powf(x)).into()
            });
            line("powf, to a constant", &|x, _| {
                with_each!(n: $float = [0.0, 0.5, -0.5, 1.0, -1.0, 2.0, 3.0, 0.25] => x.powf(n)).into()
            });
            line("exp2, of a whole number", &|x, y| {
                vec![(x as i32 as $float).exp2(), $float::powf(2.0, y as i32 as $float)]
            });
            let constants = with_each!(x: $float = [0.1, 0.23, 0.37, 0.49, 0.58, 0.66, 0.71, 0.93,
                1.7, 2.5, 3.3, 11.9] => [$(x.$unary(),)* $(x.$binary(1.3),)* x.powi(5)]);
            let constants = Vec::from_iter(constants.into_iter().flatten().map(f64::from));
            add_line(lines, concat!(stringify!($float), " constants"), &constants);
        }
    };
}

lines!(f32_lines, f32);
lines!(f64_lines, f64);
