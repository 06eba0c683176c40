use crate::runner::run;

#[test]
fn measures_four_litres_in_six_steps() {
    let output = run("jugs", &[], "");
    assert_eq!(output.status, 0);
    assert!(
        output.stdout.ends_with("B = 4\nsteps to measure 4 litres with jugs of 3 and 5: 6\n"),
        "{output:?}"
    );
}

#[test]
fn even_jugs_cannot_measure_an_odd_amount() {
    let output = run("jugs", &["4", "6", "3", "--json"], "");
    assert_eq!(output.status, 1);
    assert_eq!(output.json()[0]["status"], "unsolvable");
}
