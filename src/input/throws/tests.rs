use proptest::prelude::*;

use super::*;

fn read(text: &str) -> Result<Vec<u64>> {
    let observed = Observed::parse(Sticks::STANDARD, text, "throws.csv".as_ref())?;
    Ok((1..=5).map(|throw| observed.faces.times(throw)).collect())
}

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    let tables = [
        "1,2600\n2,3700\n3,2400\n4,700\n5,600",
        "Throw;Count\n1;2.600\n2;3.700\n\n3;2.400\n;\n4;700\n5;600\nTotal;10.000\n",
        "My maize kernels, 2024\nthrow,count\n1,\"2,600\"\n2,\"3,700\"\n3,\"2,400\"\n4,700\n5,600\n,\"10,000\"",
        "10000 throws at home\nwas\twie oft\n1\t2 600\n2\t3 700\n3\t2 400\n4\t700\n0\t600",
        "1  2,600\n2  3,700\n3  2,400\n4  700\n5  600\ntotal 10,000",
        "count,throw\n2600,1\n3700,2\n2400,3\n700,4\n600,5",
        ",,\n,throw,times,share\n,1,2600.0,26%\n,2,3700.0,37%\n,3,2400.0,24%\n,4,700.0,7%\n,5,600.0,6%",
        "sep=;\n\"1\";\"2'600\"\n\"2\";\"3'700\"\n\"3\";\"2'400\"\n\"4\";\"700\"\n\"5\";\"600\"",
        "# by hand\n5: 600\n4: 700\n3: 2400\n2: 3700\n1: 2600",
    ];
    for table in tables {
        assert_eq!(read(table).map_err(|error| error.to_string()), Ok(vec![2600, 3700, 2400, 700, 600]), "{table}");
    }
}

#[test]
fn a_list_may_be_numbered_headed_or_totalled() {
    let lists = [
        "2\n2\n0\n1\n3\n2\n",
        "throw\n2\n2\n\n5\n1\n3\n2\nTotal: 6",
        "throw,note\n2\n2,off the table\n5\n1\n3\n2",
        "1,2\n2,2\n3,5\n4,1\n5,3\n6,2",
        "trial;throw\n9;2\n8;2\n7;5\n3;1\n2;3\n1;2",
    ];
    for list in lists {
        assert_eq!(read(list).unwrap(), [1, 3, 1, 0, 1], "{list}");
    }
}

#[test]
fn whatever_cannot_be_read_one_way_is_refused_with_its_line() {
    let refusals = [
        ("1\n2\n7\n", "line 3: '7' cannot be a throw"),
        ("3x\n2\n", "line 1: '3x' cannot be a throw"),
        ("throw,count\nnone,6\n1,26\n", "line 2: 'none' cannot be a throw"),
        ("throw,count\nabout 1,6\n2,26\n", "line 2: 'about 1' cannot be a throw"),
        ("throw\n#DIV/0!\n2\n", "line 2: '#DIV/0!' cannot be a throw"),
        ("throw,count\n1,\n2,\n", "line 2: '' is not a count"),
        ("four\n2\n", "line 1: 'four' cannot be a throw"),
        ("1\n2\nlost it\n3\n", "line 3: 'lost it' cannot be a throw"),
        ("1\n2.5\n", "line 2: '2.5' cannot be a throw"),
        ("1,2\n2,3\n3,2\n4,1\n5,1", "line 1: the two columns can be read in two ways"),
        ("1;2.000\n2;3.000\n", "line 1: the counts can be read in two ways"),
        ("1,26\n2,3,700\n", "line 2: there are 3 fields"),
        ("1,26\n2,-3\n", "line 2: '-3' is not a count"),
        ("1,26\n2\n", "line 2: '' is not a count"),
        ("1;0,26\n2;0,37", "line 1: '0,26' is not a count"),
        ("1,26\n2,37\n1,24\n", "line 3: the throw 1 already has a count on line 1"),
        ("1,26\n2,37\ntotal,64\n", "line 3: the total"),
        ("1,26\ntotal,26\n2,37\n", "line 3: '2,37' comes after the total"),
        ("throw,count\n", "holds no throws"),
    ];
    for (text, cause) in refusals {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in "(\\PC|[0-9]{1,21}|[0-5,;\t\n\n\"#: .]{1,6}|total|throw|count){0,16}") {
        prop_assert!(read(&text).map_or_else(|error| crate::testing::is_refusal(&error), |counts| counts.iter().sum::<u64>() > 0));
    }
}
