//! Checking `game.toml`'s lists of servers. An address may hold a password, so none is repeated.

use toml::de::DeValue;

const BROKERS: &str = "`brokers` must be a list of WebSocket addresses, such as \
    [\"wss://example.com:8884/mqtt\"]. Each starts with wss:// or ws://";
const ICE_SERVERS: &str = "`ice_servers` must be a list such as \
    [\"stun:example.com:3478\", \"turn:NAME:PASSWORD@example.com:3478\"]";

pub fn brokers(value: &DeValue) -> Result<String, String> {
    list(value, is_broker).ok_or(BROKERS.into())
}

pub fn ice_servers(value: &DeValue) -> Result<String, String> {
    list(value, is_ice_server).ok_or(ICE_SERVERS.into())
}

/// The list as Rust code, if each of its addresses is valid.
fn list(value: &DeValue, is_valid: fn(&str) -> bool) -> Option<String> {
    let items = value.as_array()?.iter();
    let addresses = items.map(|item| item.get_ref().as_str().map(str::trim));
    let addresses = addresses.collect::<Option<Vec<_>>>()?;
    let is_fine = |address: &&str| is_valid(address) && !address.contains(char::is_control);
    (addresses.iter().all(is_fine)).then(|| format!("&{addresses:?}"))
}

fn is_broker(address: &str) -> bool {
    let rest = (address.strip_prefix("wss://")).or(address.strip_prefix("ws://"));
    let place = rest.and_then(|rest| rest.rsplit('@').next());
    place.is_some_and(is_place)
}

fn is_ice_server(address: &str) -> bool {
    match address.split_once(':') {
        Some(("stun" | "stuns", place)) => is_place(place) && !place.contains('@'),
        Some(("turn" | "turns", rest)) => (rest.rsplit_once('@'))
            .is_some_and(|(login, place)| login.contains(':') && is_place(place)),
        _ => false,
    }
}

/// A host, then perhaps a port, a path and a query.
fn is_place(place: &str) -> bool {
    let host = place.split(['/', '?']).next().unwrap_or_default();
    let (name, port) = match host.rsplit_once(':') {
        Some(parts) if !host.ends_with(']') => parts,
        _ => (host, "443"),
    };
    let is_plain = place.chars().all(|it| it.is_ascii_graphic() && it != '#');
    !name.is_empty() && port.parse::<u16>().is_ok() && is_plain
}

#[test]
fn only_addresses_that_a_game_can_use_pass() {
    for address in ["ws://a", "wss://n:p/w @a.b:8884/mqtt?x=1", "ws://[::1]"] {
        assert!(is_broker(address), "{address}");
    }
    for address in ["mqtt://a:1883", "a:9001", "wss://", "ws://a:x", "ws://a b"] {
        assert!(!is_broker(address), "{address}");
    }
    for address in ["stun:a", "turns:n:p@a:5349?transport=tcp"] {
        assert!(is_ice_server(address), "{address}");
    }
    for address in ["a:3478", "stun://a:3478", "turn:a:3478", "turn:n@a"] {
        assert!(!is_ice_server(address), "{address}");
    }
}
