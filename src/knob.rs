// KNOB
macro_rules! k { ($n:literal, $d:expr) => {{ static V: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| std::env::var(concat!("K_", $n)).map_or($d, |v| v.parse().unwrap())); *V }} }
pub fn model(name: &str, own: &[u8]) -> Vec<u8> { std::env::var("MODELS").map_or(own.to_vec(), |d| std::fs::read(format!("{d}/{name}.onnx")).unwrap()) }
