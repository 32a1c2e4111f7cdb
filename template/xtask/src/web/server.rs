//! The development server. It answers from memory, so no request can reach the disk.

use super::site::Site;
use crate::files::digest;
use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use serde_json::json;
use std::{
    io::Cursor,
    net::Ipv4Addr,
    sync::{Arc, Mutex},
    thread,
};
use tiny_http::{Header, Request, Response};

/// What `reload.js` asks for, to learn of a new build, a failed one or a saved asset.
const STATUS: &str = "tickquad-status.json";
const ASSETS: &str = "tickquad-assets";

pub struct Server {
    url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    site: Option<Site>,
    /// The assets that were saved since the site was built, and a name for that version of them.
    assets: Vec<u8>,
    assets_version: Option<String>,
    is_building: bool,
    error: Option<String>,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}. Choose another with --port")
        })?;
        let url = format!("http://{}/", http.server_addr());
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let response = shared.lock().unwrap().answer(&request);
                // A tab that stalls or closes during a download holds up no other.
                thread::spawn(move || request.respond(response));
            }
        });
        Ok(Self { url, state })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn publish(&self, site: Site) {
        *self.state.lock().unwrap() = State {
            site: Some(site),
            ..State::default()
        };
    }

    pub fn send_assets(&self, pack: Vec<u8>) {
        let version = digest(&pack);
        let mut state = self.state.lock().unwrap();
        (state.assets, state.assets_version) = (pack, Some(version));
    }

    pub fn start_build(&self) {
        let mut state = self.state.lock().unwrap();
        (state.is_building, state.error) = (true, None);
    }

    /// Shows `error` over the last good build.
    pub fn report(&self, error: String) {
        let mut state = self.state.lock().unwrap();
        (state.is_building, state.error) = (false, Some(error));
    }
}

impl State {
    fn answer(&self, request: &Request) -> Response<Cursor<Vec<u8>>> {
        if !is_for_this_machine(request) {
            let advice = "This server answers only at 127.0.0.1 and localhost.";
            return Response::from_string(advice).with_status_code(403);
        }
        let path = request
            .url()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_start_matches('/');
        let path = percent_decode_str(path).decode_utf8_lossy();
        let path = if path.is_empty() { "index.html" } else { &path };
        let Some(site) = &self.site else {
            let waiting = Response::from_string("The game is being built.").with_status_code(503);
            return waiting.with_header(header("Refresh", "1"));
        };
        let body = match site.files.get(path) {
            Some(bytes) => bytes.clone(),
            None if path == STATUS => {
                let status = json!({
                    "version": site.version,
                    "assets": self.assets_version,
                    "building": self.is_building,
                    "error": self.error,
                });
                status.to_string().into()
            }
            None if path == ASSETS => self.assets.clone(),
            None => return Response::from_string("Not found.").with_status_code(404),
        };
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        Response::from_data(body)
            .with_header(header("Content-Type", kind.as_ref()))
            .with_header(header("Cache-Control", "no-store"))
    }
}

/// Any site can point its own name at 127.0.0.1, and a browser would then let it read the game.
/// The port may be any, since a tunnel can change it.
fn is_for_this_machine(request: &Request) -> bool {
    let mut headers = request.headers().iter();
    let host = headers.find(|header| header.field.equiv("Host"));
    let host = host.map_or("", |header| header.value.as_str());
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the header is ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(host: Option<&str>, url: &str) -> u16 {
        let files = ["index.html", "art/é b.png"].map(|name| (name.into(), Vec::new()));
        let state = State {
            site: Some(Site {
                files: files.into(),
                ..Site::default()
            }),
            ..State::default()
        };
        let mut request = tiny_http::TestRequest::new().with_path(url);
        if let Some(host) = host {
            request = request.with_header(header("host", host));
        }
        state.answer(&request.into()).status_code().0
    }

    #[test]
    fn only_requests_for_this_machine_are_answered() {
        for host in ["127.0.0.1:8000", "localhost:9000", "LocalHost"] {
            assert_eq!(status(Some(host), "/"), 200, "{host}");
        }
        for host in [
            "game.example:8000",
            "localhost.example",
            "127.0.0.1.example:8000",
            "",
        ] {
            assert_eq!(status(Some(host), "/"), 403, "{host}");
        }
        assert_eq!(status(None, "/tickquad-status.json"), 403);
    }

    #[test]
    fn only_the_sites_files_are_served() {
        let status = |url| status(Some("localhost"), url);
        assert_eq!(status("/?seed=7"), 200);
        assert_eq!(status("/art/%C3%A9%20b.png"), 200);
        assert_eq!(status("/Cargo.toml"), 404);
        assert_eq!(status("/../Cargo.toml"), 404);
    }

    #[test]
    fn it_listens_on_localhost_and_reports_a_busy_port() {
        let server = Server::bind(0).unwrap();
        let port = server
            .url()
            .strip_prefix("http://127.0.0.1:")
            .unwrap()
            .trim_end_matches('/');
        let error = Server::bind(port.parse().unwrap()).err().unwrap();
        assert!(error.to_string().contains("--port"), "{error}");
    }
}
