use serde_json::json;

use crate::runner::run;

fn least_gap(ratings: &[i64], teams: usize) -> i64 {
    let gap_of = |mut deal: usize| {
        let (mut totals, mut sizes) = (vec![0; teams], vec![0; teams]);
        for rating in ratings {
            totals[deal % teams] += rating;
            sizes[deal % teams] += 1;
            deal /= teams;
        }
        let spread = |of: &[i64]| of.iter().max().unwrap() - of.iter().min().unwrap();
        (spread(&sizes) <= 1).then(|| spread(&totals))
    };
    (0..teams.pow(ratings.len() as u32)).filter_map(gap_of).min().unwrap()
}

#[test]
fn agrees_with_trying_every_split() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..90 {
        let teams = random.usize(2..=4);
        // Only among the larger rosters does the search beat the first split.
        let players = if round < 30 { random.usize(teams..=7) } else { [14, 9, 8][teams - 2] };
        let range = [-9..9, 0..4, 1000..2500][round % 3].clone();
        let ratings = Vec::from_iter((0..players).map(|_| random.i64(range.clone())));
        let input: String =
            ratings.iter().enumerate().map(|(at, r)| format!("p{at} {r}\n")).collect();
        let answer =
            &run("teams", &["-", "--json", "--teams", &teams.to_string()], input).json()[0];
        let gap = least_gap(&ratings, teams);
        assert_eq!(answer["gap"], gap, "{ratings:?} in {teams}");

        let names: Vec<Vec<String>> = serde_json::from_value(answer["teams"].clone()).unwrap();
        let index = |name: &String| name[1..].parse::<usize>().unwrap();
        let totals: Vec<i64> =
            names.iter().map(|team| team.iter().map(|name| ratings[index(name)]).sum()).collect();
        assert_eq!(answer["totals"], json!(totals));
        assert_eq!(totals[0] - totals[teams - 1], gap);
        let mut dealt: Vec<usize> = names.iter().flatten().map(index).collect();
        dealt.sort_unstable();
        assert_eq!(dealt, Vec::from_iter(0..ratings.len()));
    }
}

#[test]
fn reads_a_roster_however_it_was_saved() {
    for roster in [
        "Red Fox 7.5\nHare 7.2",
        "\u{feff}# Club\r\nRed Fox: 7.5\r\n\r\nHare: 7.2\r\n",
        "Red Fox;7,5\n;\nHare;7,2",
        "7.5\tRed Fox\n7.2\tHare",
        "Club night\nid,ELO,Name\n1,7.5,\"Red Fox\"\n2,7.2,Hare",
    ] {
        let expected = "team 1 (7.5): Red Fox\nteam 2 (7.2): Hare\ngap: 0.3\nno split is fairer\n";
        assert_eq!(run("teams", &["-"], roster).stdout, expected, "{roster:?}");
    }
}

#[test]
fn bad_rosters_name_their_cause() {
    for (roster, cause) in [
        ("Fox high\nHare 2\nMole 3", "line 1: expected a rating"),
        ("Fox 1\nHare NaN", "line 2"),
        ("Fox 1\nHare 1e30", "line 2"),
        ("Fox;1,500\nHare;900", "thousands"),
        ("Fox;900\nHare;1.500", "line 2: \"1.500\" may mean thousands"),
        ("Fox 1,500\nHare 1,200", "commas"),
        ("Fox,1,2\nHare,3,4", "header"),
        ("Fox 1\nHare 2\nTotal 3", "line 3: \"Total\" looks like a summary"),
        ("Fox 1", "too few players"),
    ] {
        let output = run("teams", &["-"], roster);
        assert!(output.status == 2 && output.stderr.contains(cause), "{output:?}");
    }
}

#[test]
fn one_plain_decimal_point_settles_the_others() {
    let answer = &run("teams", &["-", "--json"], "Fox;1.500\nHare;2.25").json()[0];
    assert_eq!(answer["gap"].as_f64(), Some(0.75));
}

#[test]
fn a_limit_gives_the_best_split_so_far() {
    let mut random = fastrand::Rng::with_seed(3);
    let roster: String = (0..60).map(|_| format!("{}\n", random.u32(..1_000_000_000))).collect();
    let output = run("teams", &["-", "--json", "--teams", "5", "--memory-limit", "1MB"], roster);
    assert_eq!(output.status, 3);
    assert_eq!(output.json()[0]["teams"].as_array().map(Vec::len), Some(5));
    assert_eq!(run("teams", &[], "").status, 0);
}

#[test]
fn no_player_is_lost_or_garbled_in_silence() {
    let cause = |roster: &[u8]| run("teams", &["-"], roster).stderr;
    assert!(cause(b"rating,name\n1,a\n#N/A,b\n3,c").contains("line 3: expected a rating"));
    assert!(cause(b"Ann 1\nZo\xeb 2").contains("line 2: the name is not UTF-8"));
    assert!(cause(b"Ann,1\n\"Red\nFox\",2").contains("line 2: a quoted field"));
    assert_eq!(run("teams", &["-", "--json"], "Ann １２\nBen 5").json()[0]["gap"], 7);
}

#[test]
fn comments_and_numbers_in_names_are_no_ratings() {
    let comments =
        ["# since 2019", "#2019", "// since 2019", "% since 2019", "-- since 2019", "/* 7 */"];
    let commented = comments.into_iter().flat_map(|comment| {
        [" ", ",", "\t"].map(|mark| format!("{comment}\nAnn{mark}1500 {comment}\nBob{mark}1400"))
    });
    let others = [
        "Ann 1500 # a, b: 3\nBob 1400 # c, d: 4",
        "Ann#1234 1500\nPlayer #2 1400",
        "Player 1 1500\nPlayer 2 1400",
        "1. Ann 1500\n2. Bob 1400",
        "\"Agent 47\" 1500\nBob 1400",
        "; since 2019\nAgent 47 1500\n2Pac 1400",
        "Agent 47,1500\nBob,1400",
        "1500 Red Fox\n1400 Bob",
        "name rating games\nRed Fox 1500 12\nBob 1400 9",
        "Rank Player name Games Elo rating\n1 Red Fox 12 1500\n2 Bob 9 1400",
        "#,name,elo,points\n1,Ann,1500,12\n2,Bob,1400,9",
    ];
    for roster in commented.chain(others.map(str::to_owned)) {
        let answer = &run("teams", &["-", "--json"], &roster).json()[0];
        assert_eq!(answer["totals"], json!([1500, 1400]), "{roster:?}: {answer}");
    }
}

#[test]
fn a_second_number_or_a_total_is_asked_about() {
    for (roster, cause) in [
        ("Ann 1500 12\nBob 1400 9", "line 1: two columns of numbers"),
        ("Ann 1500\nBob 1400 9", "line 2: two columns of numbers"),
        ("Ann 1500 since 2019\nBob 1400", "two columns of numbers"),
        ("Ann 1500 ; since 2019\nBob 1400", "two columns of numbers"),
        ("1500 Ann 12\n1400 Bob 9", "two columns of numbers"),
        ("Ann 1500pts 12\nBob 1400pts 9", "two columns of numbers"),
        ("1500 12\n1400 9", "two columns of numbers"),
        ("Ann 1500,5\nBob 1400,5", "commas"),
        ("name,score,level\nAnn,1500,12\nBob,1400,9", "`score` or `level`"),
        ("Ann 1500\nBob 1400\nGrand Total: 2900", "looks like a summary"),
        ("Ann 1500\nBob 1400\nEveryone 2900", "line 3: this rating is the sum"),
        ("Ann 1\nBob 2\n3", "line 3: this rating is the sum"),
    ] {
        let output = run("teams", &["-"], roster);
        assert!(output.status == 2 && output.stderr.contains(cause), "{roster:?}: {output:?}");
    }
    assert_eq!(run("teams", &["-", "--json"], "Ann 100\nBob 200\nMax 300").json()[0]["gap"], 0);
}
