//! Prints the broker's address, and runs until standard input closes. The one argument is the ping
//! to add between players, in milliseconds.

use std::{env, error::Error, io, time::Duration};
use tickquad_broker::Broker;

fn main() -> Result<(), Box<dyn Error>> {
    let ping = env::args().nth(1).map_or(Ok(0), |text| text.parse())?;
    let broker = Broker::start(Duration::from_millis(ping) / 2)?;
    println!("{}", broker.url());
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
