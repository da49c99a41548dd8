use statrs::function::beta::beta_reg;

use super::Z;
use super::ranks::Ranks;

pub(crate) struct Correlation {
    pub rho: f64,
    pub interval: [f64; 2],
    pub p: f64,
}

/// Spearman's rank correlation; `None` for fewer than four pairs, or if one side never varies.
pub(crate) fn spearman(pairs: &[[f64; 2]]) -> Option<Correlation> {
    let n = pairs.len() as f64;
    let [xs, ys] = [0, 1].map(|side| Ranks::of(pairs.iter().map(|pair| pair[side])).ranks);
    let middle = (n + 1.0) / 2.0;
    let product = |xs: &[f64], ys: &[f64]| -> f64 {
        xs.iter().zip(ys).map(|(x, y)| (x - middle) * (y - middle)).sum()
    };
    let rho = (product(&xs, &ys) / (product(&xs, &xs) * product(&ys, &ys)).sqrt()).clamp(-1.0, 1.0);
    (pairs.len() >= 4 && !rho.is_nan()).then(|| {
        // Fisher's transformation, with Bonett and Wright's variance for ranks.
        let reach = Z * ((1.0 + rho * rho / 2.0) / (n - 3.0)).sqrt();
        let interval = [-reach, reach].map(|reach| (rho.atanh() + reach).tanh());
        Correlation { rho, interval, p: beta_reg((n - 2.0) / 2.0, 0.5, 1.0 - rho * rho) }
    })
}
