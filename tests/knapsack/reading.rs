use statewalk::puzzles::knapsack::{Decimal, Item, Knapsack};

use crate::read;
use crate::support::strategies::check;

#[test]
fn every_form_gives_the_same_knapsack() {
    let items = [(31, 3), (17, 2)].map(|(value, weight)| Item { value, weight });
    for text in [
        "2 4\n3.1 3\n1.7 2",
        "\u{feff}My bag\r\n\r\n2\t4\r\n3.10\t3\r\n17e-1\t2.0\r\n1 0\r\n",
        "2,4,\r3.1, 3\r1.7,2 # light\r",
        "２，４\n３．１，３\n１．７，２",
        "2;4\n3,1;3\n1,7;2\n",
        "\n2\n4\n\n3.1 3\n1.7 2\n",
        "2\n0 3.1 3\n1 1.7 2\n4\n",
        "bag\nn 2\nc 4\nz 3.1\ntime 0.00\n1,3.1,3,1\n2,1.7,2,0\n-----\n\n",
        "capacity,4\nname,Weight (kg),VALUE\n\"tent, small\",3,3.1\n,,\n#2,2,1.7\n",
        "Value and weight of my things\nvalue;weight;capacity\n3,1;3;4\n1,7;2;\n",
        "Budget 2027\ncapacity,4\nid,value,weight,qty,colour\n1,3.1,3,1,red\n2,1.7,2,1,\n",
        "# Capacity: 4\nprofit   weight\n3.1  3\n1.7  2\n",
        "value\tweight\n3.1\t3\n1.7\t2\ncapacity\t4\n",
    ] {
        let [Ok(listing)] = &read(text, None)[..] else { panic!("{text}: {:?}", read(text, None)) };
        assert_eq!(listing.knapsack(), &Knapsack::new(items, 4).unwrap(), "{text}");
        assert_eq!(listing.value(48).to_string(), "4.8");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, line, cause) in [
        ("", 1, "no knapsack"),
        ("3 4\n1 2\n", 1, "given as 3, but 1 follow"),
        ("1 4\n1 2\n3 4\n", 1, "given as 1, but 2 follow"),
        ("1 4\n\n1 -2\n", 3, "weight \"-2\" is negative"),
        ("capacity,4\nvalue,weight\n#N/A,2\n1,1\n", 3, "\"#N/A\" is not a number"),
        ("1 4\nNaN 2\n", 2, "not a number"),
        ("1 4\n1 2 3\n", 2, "expected `value weight`"),
        ("1 4\n1,234 2\n", 2, "ambiguous"),
        ("1 4\n1.234 2,5\n", 2, "ambiguous"),
        ("capacity;4\nvalue;weight\n1.200;2\n", 3, "ambiguous"),
        ("1 4\n1e30 2\n", 2, "overflow"),
        ("2 4\n1e18 2\n0.01 2\n", 2, "overflow"),
        ("1\n0 1 2\n", 2, "expected `capacity`"),
        ("value,weight\n1,2\n", 1, "no capacity"),
        ("capacity,4\nvalue,weight\n1,2\n\n\n1,\n", 6, "weight \"\" is not a number"),
        ("capacity,4\nvalue,weight\n1,5,2\n", 3, "more fields"),
        ("value,weight,capacity\n1,2,4\n1,2,5\n", 3, "both 4 and 5"),
        ("capacity,11\nname,value,weight,quantity\nrope,6,3,3\nanvil,9,9,1\n", 2, "\"quantity\""),
        ("capacity,11\nname,value,weight,litres\nrope,6,3,3\n", 2, "\"litres\""),
        ("capacity,11\nname,value,weight,fragile\nrope,6,3,yes\n", 2, "\"fragile\""),
        ("capacity,11\nmax items,1\nvalue,weight\n6,3\n", 2, "\"max items\""),
        ("value,weight,weight\n1,2,4\n", 1, "more than one column"),
    ] {
        let error = read(text, None).remove(0).expect_err(text);
        assert!(error.line() == line && error.to_string().contains(cause), "{text}: {error:?}");
    }
}

#[test]
fn decimals_print_as_they_were_read() {
    for text in ["0", "0.05", "120", "481.069368", "18446744073709551615"] {
        assert_eq!(text.parse::<Decimal>().unwrap().to_string(), text);
    }
}

#[test]
fn any_text_gives_a_knapsack_or_a_fault() {
    check("(value|weight|capacity|n |c |---|[0-3]|[ ,;\n\n\"#.e−-]){0,30}", |text| {
        assert!(!read(&text, None).is_empty());
    });
}
