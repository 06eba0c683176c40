//! The tutorial's later steps include the listings of its earlier ones from files.

#[test]
fn the_included_listings_are_those_that_the_reader_sees() {
    let tutorial = include_str!("../../docs/tutorial.md");
    assert!(tutorial.contains(include_str!("../../docs/tutorial/plain.rs")));
    assert!(tutorial.contains(include_str!("../../docs/tutorial/guided.rs")));
}
