from dataclasses import replace

import pytest

from suchas.formats.changes import Revision, VocabularyChanges
from suchas.formats.obo_changes import write_changed
from suchas.formats.reading import read_taxonomy
from suchas.model.errors import SuchasError

ODD = r"""format-version: 1.2
! made by hand \
date: some day
import: other.obo


[Term] ! the top
id: T:1
name: N-{2-amino}rock\! {source="x", by="y"} ! a comment
xref: BOOK:Field Guide 2003
made_up_tag: anything
[Term]
name: igneous \
rock
id: T:2 ! ids need not come first

def: "Made by \"fire\"! It cools." [BOOK:Field Guide, http://a.org/x y]
synonym: "magmatic rock" []
synonym: "fire rock" EXACT
exact_synonym: "lava rock" []
narrow_synonym: "basalt" []
creation_date: yesterday
is_a:T:1{is_inferred="true"}
is_a: T:9 {gci_relation="part_of", gci_filler="T:8"}

! the next is gone
[Term]
id: T:3
is_obsolete: true
use_term: T:2

[Unknown]
x: y
"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_oddities_cost_nothing(saved, edges, end):
    taxonomy = read_taxonomy(saved("t.obo", ODD.replace("\n", end)))
    assert edges(taxonomy) == {("igneous rock", "N-{2-amino}rock!")}
    assert len(taxonomy) == 2
    assert taxonomy["igneous rock"].other_labels == ("fire rock", "lava rock")
    assert taxonomy["igneous rock"].notes == {"definition": 'Made by "fire"! It cools.'}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_only_the_changed_lines_change(saved, tmp_path, end):
    old = read_taxonomy(source := saved("t.obo", ODD.replace("\n", end))).by_id["T:2"]
    changes = VocabularyChanges([Revision(old, replace(old, other_labels=(*old.other_labels, "pyrolith"), broader=[]))])
    write_changed(source, changes, tmp_path / "out.obo", "https://example.org/", False)
    expected = ODD.replace('is_a:T:1{is_inferred="true"}\n', "")
    expected = expected.replace('"T:8"}\n', '"T:8"}\nsynonym: "pyrolith" EXACT []\n')
    assert (tmp_path / "out.obo").read_bytes() == expected.replace("\n", end).encode()


@pytest.mark.parametrize(
    ("lines", "cause"), [("is_a T:2", "line 3 has no colon after is_a"), ("\nid: T:2", "line 4 is a second id")]
)
def test_a_slip_that_would_cost_a_link_is_named(saved, lines, cause):
    with pytest.raises(SuchasError, match=cause):
        read_taxonomy(saved("t.obo", f"[Term]\nid: T:1\n{lines}\n"))
