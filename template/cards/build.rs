fn main() {
    // Reads game.toml, and embeds assets/ in release and web builds.
    tickquad_embed::build();
}
