import openpyxl
import pytest

from suchas.formats.sheets import read_rows
from suchas.formats.termlists import read_terms
from suchas.model.errors import SuchasError

COLUMNS = ["narrower", "broader"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        "narrower,broader\ncafé,shop\nNA,null\n",
        "Narrower Term;BROADER\r\ncafé;shop\r\n;\r\nNA;null",
        "My sheet, final\n\nnote\tparent\tchild\n\tshop\tcafé\nx\tnull\tNA\n",
        'sep=|\nnarrower|broader\n"café"| shop \nNA|null\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, content, encoding):
    rows = read_rows(saved("t.csv", content, encoding), COLUMNS)
    assert [(row["narrower"], row["broader"]) for row in rows] == [("café", "shop"), ("NA", "null")]


def test_rows_have_the_numbers_that_a_spreadsheet_shows(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    sheet = book.create_sheet("data")
    sheet["B3"], sheet["C3"], sheet["B5"], sheet["C5"] = "Narrower", "Broader", 747, "jet"
    book.save(tmp_path / "t.xlsx")
    (row,) = read_rows(tmp_path / "t.xlsx", COLUMNS, ["verdict"])
    assert (row.sheet, row.number, row["narrower"], row["verdict"]) == ("data", 5, "747", "")


def test_a_stray_quotation_mark_swallows_no_row(saved):
    rows = read_rows(saved("t.tsv", 'narrower\tbroader\n"big bird\tbird\nemu\tbird\n12" disc\tdisc\n'), COLUMNS)
    assert [row["narrower"] for row in rows] == ['"big bird', "emu", '12" disc']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("t.csv", "a,b\n1,2\n", "begins with a, b"), ("t.csv", "\n", "is empty"), ("t.xlsx", "x", "not a workbook")],
)
def test_a_bad_table_is_told_with_its_cause(saved, name, content, cause):
    with pytest.raises(SuchasError, match=cause):
        read_rows(saved(name, content), COLUMNS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "beans, dried\n\n name \nC++\nC++\n"),
        ("t.txt", "# my list\n- beans, dried\n- name\n- C++\n"),
        ("t.txt", "1\tbeans, dried\n2\tname\n3\tC++\n"),
        ("t.csv", '```csv\nWords,Counts\nterm,n\n"beans, dried",1\nname,2\nC++,3\nTotal,6\n```\n'),
        ("t.csv", "Term\nbeans, dried\nname\nC++\n"),
        ("t.csv", 'Food\n\nid,Label,note\n1,"beans, dried",x\n2,name,\n3,C++,\n'),
        ("t.csv", '"beans, dried"\nname\nC++\n'),
        ("t.csv", "beans, dried\nname\nC++\n"),
    ],
)
def test_term_lists(saved, name, content):
    assert read_terms(saved(name, content)) == ["beans, dried", "name", "C++"]


def test_a_term_list_with_two_unnamed_columns_is_a_real_doubt(saved):
    with pytest.raises(SuchasError, match="several columns"):
        read_terms(saved("t.csv", "emu,bird\ncod,fish\n"))
