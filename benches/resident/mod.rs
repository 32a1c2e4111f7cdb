//! A process's memory, as Linux counts it.

/// The `field` of a process's status, such as `VmHWM:` for its peak.
pub fn megabytes(process: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != field);
    words.nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}
