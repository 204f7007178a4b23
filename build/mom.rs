pub fn source() -> String {
    String::new()
}
