//! Makes `sin`, `powf` and their kin give the same bits on every platform and in every profile.
//!
//! Rust hands those to the system's C library, and no two of these round alike. A linker prefers a
//! program's own definition to the system's, so this file defines each C function, with the `libm`
//! crate. That reaches the game, glam and every other crate, and nothing calls this file by name.
//!
//! Each `f32` function is the `f64` one, rounded. That is also how LLVM works out a call with a
//! constant, so nearly all those agree even without the flag in `.cargo/maths.toml`.
//!
//! IEEE 754 fixes the results of `sqrt`, `mul_add`, `%` and rounding, so those are left to the system
//! wherever it keeps to that.

use std::f64::consts::SQRT_2;
use std::mem::MaybeUninit;

/// Defines C functions.
macro_rules! export {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($arguments)*) $(-> $result)? $body

        // Or Linux would give them to the graphics and sound drivers too.
        #[cfg(target_os = "linux")]
        std::arch::global_asm!(concat!(".hidden ", stringify!($name)));
    )*};
}

/// Exports `libm`'s function under its own name, and under a second name for `f32`.
macro_rules! from_libm {
    ($($double:ident $single:ident ($($x:ident),+)),* $(,)?) => {$(
        export! {
            fn $double($($x: f64),+) -> f64 { libm::$double($($x),+) }
            fn $single($($x: f32),+) -> f32 { libm::$double($($x.into()),+) as f32 }
        }
    )*};
}

from_libm! {
    sin sinf(x), asin asinf(x), sinh sinhf(x),
    cos cosf(x), acos acosf(x), cosh coshf(x),
    tan tanf(x), atan atanf(x), tanh tanhf(x),
    asinh asinhf(x), acosh acoshf(x), atanh atanhf(x),
    exp expf(x), expm1 expm1f(x), cbrt cbrtf(x),
    log logf(x), log1p log1pf(x), log2 log2f(x), log10 log10f(x),
    atan2 atan2f(y, x), hypot hypotf(x, y),
}

/// Defines a power function that takes the short cuts which LLVM takes when it sees a constant
/// argument. A debug build then agrees with an optimised one.
macro_rules! power {
    ($name:ident, $float:ty) => {
        fn $name(x: $float, y: $float) -> $float {
            if let Some(n) = exact_log2(x.into()) {
                power_of_two((y * n as $float).into()) as $float
            } else if y == 0.5 && x >= 0.0 {
                x.sqrt().abs()
            } else if y.abs() <= MOST_MULTIPLIED as $float && y == y as i32 as $float {
                let (mut result, mut square, mut bits) = (1.0, x, y.abs() as u32);
                while bits > 0 {
                    if bits & 1 == 1 {
                        result *= square;
                    }
                    (square, bits) = (square * square, bits >> 1);
                }
                if y < 0.0 { 1.0 / result } else { result }
            } else {
                libm::pow(x.into(), y.into()) as $float
            }
        }
    };
}

/// A whole power up to this is multiplied out, as `powi` does. On Windows `powi` calls `pow`, so
/// this makes the two agree. For a larger power, the errors would add up.
const MOST_MULTIPLIED: u32 = 8;

/// The `n` for which `x` is 2ⁿ, within the range in which LLVM looks for one.
fn exact_log2(x: f64) -> Option<i32> {
    let (has_fraction, n) = (x.to_bits() << 12 != 0, (x.to_bits() >> 52) as i32 - 1023);
    (!has_fraction && n != 0 && n.abs() <= 62).then_some(n)
}

/// 2ˣ. `8.powf(0.5)` comes here or becomes `sqrt`, by which constant LLVM sees first. Both must agree.
fn power_of_two(x: f64) -> f64 {
    if x.fract().abs() == 0.5 {
        libm::pow(2.0, x - 0.5) * SQRT_2
    } else {
        libm::pow(2.0, x)
    }
}

power!(power_f64, f64);
power!(power_f32, f32);

// LLVM turns a power of 2 or 10 into `exp2` or `exp10`, and a sine and a cosine into `sincos`.
export! {
    fn pow(x: f64, y: f64) -> f64 { power_f64(x, y) }
    fn powf(x: f32, y: f32) -> f32 { power_f32(x, y) }
    fn exp2(x: f64) -> f64 { power_f64(2.0, x) }
    fn exp2f(x: f32) -> f32 { power_f32(2.0, x) }
    fn exp10(x: f64) -> f64 { power_f64(10.0, x) }
    fn exp10f(x: f32) -> f32 { power_f32(10.0, x) }
    fn sincos(x: f64, sine: &mut MaybeUninit<f64>, cosine: &mut MaybeUninit<f64>) {
        sine.write(libm::sin(x));
        cosine.write(libm::cos(x));
    }
    fn sincosf(x: f32, sine: &mut MaybeUninit<f32>, cosine: &mut MaybeUninit<f32>) {
        sine.write(libm::sin(x.into()) as f32);
        cosine.write(libm::cos(x.into()) as f32);
    }
}

#[cfg(target_vendor = "apple")]
#[repr(C)]
struct Pair<T>(T, T);

// Some systems have names of their own.
#[cfg(target_vendor = "apple")]
export! {
    fn __exp10(x: f64) -> f64 { power_f64(10.0, x) }
    fn __exp10f(x: f32) -> f32 { power_f32(10.0, x) }
    fn __sincos_stret(x: f64) -> Pair<f64> { Pair(libm::sin(x), libm::cos(x)) }
    fn __sincosf_stret(x: f32) -> Pair<f32> {
        Pair(libm::sin(x.into()) as f32, libm::cos(x.into()) as f32)
    }
}

#[cfg(target_env = "msvc")]
export! {
    fn _hypot(x: f64, y: f64) -> f64 { libm::hypot(x, y) }
    fn _hypotf(x: f32, y: f32) -> f32 { libm::hypot(x.into(), y.into()) as f32 }
}

// MinGW's `fma` rounds wrongly, and Windows has several libraries that `fmod` may come from.
#[cfg(windows)]
export! {
    fn fma(x: f64, y: f64, z: f64) -> f64 { libm::fma(x, y, z) }
    fn fmaf(x: f32, y: f32, z: f32) -> f32 { libm::fmaf(x, y, z) }
    fn fmod(x: f64, y: f64) -> f64 { libm::fmod(x, y) }
    fn fmodf(x: f32, y: f32) -> f32 { libm::fmodf(x, y) }
}
