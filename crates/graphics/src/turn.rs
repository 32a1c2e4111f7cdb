//! A sine and cosine for drawing. The exact ones would take a quarter of a turned sprite's time.

use std::f64::consts::TAU;

const STEPS: usize = 64;
const STEP: f64 = TAU / STEPS as f64;

/// The sine and cosine of each step, by turning one step at a time.
const TABLE: [(f32, f32); STEPS] = {
    let (step_sin, step_cos) = (0.098_017_140_329_560_6, 0.995_184_726_672_196_9);
    let (mut table, mut sin, mut cos, mut index) = ([(0.0, 1.0); STEPS], 0.0_f64, 1.0, 1);
    while index < STEPS {
        (sin, cos) = (
            sin * step_cos + cos * step_sin,
            cos * step_cos - sin * step_sin,
        );
        table[index] = (sin as f32, cos as f32);
        index += 1;
    }
    table
};

/// It is off by about as much as `radians` itself is rounded.
#[inline(always)]
pub fn sin_cos(radians: f32) -> (f32, f32) {
    // Adding this rounds to a whole number, which is then in the sum's low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let steps = radians * (1.0 / STEP) as f32;
    let nearest = steps + ROUNDER;
    let (sin, cos) = TABLE[nearest.to_bits() as usize % STEPS];
    let rest = (steps - (nearest - ROUNDER)) * STEP as f32;
    let square = rest * rest;
    let (rest_sin, rest_cos) = (rest - rest * (1.0 / 6.0) * square, 1.0 - 0.5 * square);
    (
        sin * rest_cos + cos * rest_sin,
        cos * rest_cos - sin * rest_sin,
    )
}

#[test]
fn it_agrees_with_the_exact_functions() {
    for angle in (-5000..5000).flat_map(|n| [n as f32 / 300.0, n as f32 * 7.7]) {
        let (sin, cos) = sin_cos(angle);
        let miss = (sin - angle.sin()).hypot(cos - angle.cos());
        assert!(miss < 1e-6 + 2.0 * f32::EPSILON * angle.abs(), "{angle}");
    }
}
