/// A page has no folders: its assets are embedded.
pub fn list_files(_folder: &std::path::Path) -> Vec<String> {
    Vec::new()
}
