use statewalk::puzzles::knapsack::{Decimal, Item, Knapsack};

use crate::knapsack::read;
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

#[test]
fn a_total_is_no_item() {
    let table =
        |rows: &str| read(&format!("capacity,60\nname,value,weight\n{rows}"), None).remove(0);
    let items = [(60, 10), (100, 20)].map(|(value, weight)| Item { value, weight });
    let labels =
        ["Grand Total", "TOTAL:", "Sub-total", "Summe", "合計", "Total for March", "All items"];
    let totals = labels.map(|label| format!("rope,60,10\nlamp,100,20\n{label},160,30"));
    let others = [
        "Total,160,30\nrope,60,10\nlamp,100,20",
        "rope,60,10\nSubtotal,60,10\nlamp,100,20\nSubtotal,100,20\nTotal,160.0,30",
        "Total Recall,60,10\n# tent,5,5\n// stove,5,5\nlamp,100,20",
    ];
    for rows in totals.iter().map(String::as_str).chain(others) {
        assert_eq!(
            table(rows).expect(rows).knapsack(),
            &Knapsack::new(items, 60).unwrap(),
            "{rows}"
        );
    }
    for last in [
        "Everything,160,30",
        ",160,30",
        ",160,30\ntent,1,1",
        "Total,170,30",
        "Average,80,15",
        "Total,160,",
    ] {
        let error = table(&format!("rope,60,10\nlamp,100,20\n{last}")).expect_err(last);
        assert!(error.line() == 5 && error.to_string().contains("total"), "{last}: {error:?}");
    }
    // Sums by chance: of small bare numbers, and too heavy to be packed.
    for text in
        ["capacity,5\nvalue,weight\n1,1\n2,2\n3,3", "capacity,4\nvalue,weight\n3,2\n4,3\n7,5"]
    {
        assert_eq!(read(text, None).remove(0).expect(text).knapsack().items().len(), 3);
    }
}
