"""What holds for every way in, since they share the judge and the arranger."""

import pytest

import suchas

WHALES = [
    "Sailors feared fish such as whales, sharks and eels. The whale is a fish that spouts.",
    "Large fish such as whales and sharks swim far. Whales and other fish follow the herring.",
    "Animals such as fish and mammals need food. Mammals such as whales, otters and bats give milk.",
]


def above(taxonomy, term):
    return {concept.label for concept in taxonomy[term].ancestors()} if term in taxonomy else set()


def run(way, project, tmp_path):
    (outline := tmp_path / "top.txt").write_text("animal\n  fish\n  mammal\n")
    first = {
        "build": [],
        "organize": [["animal", "fish", "mammal", "whale", "shark", "otter"]],
        "harvest": ["animals", ["whales", "otters"]],
        "extend": [outline],
    }[way]
    return getattr(project, way)(*first, WHALES, workers=1)


@pytest.mark.parametrize("way", ["build", "organize", "harvest", "extend"])
def test_rejecting_a_link_brings_in_the_next_best(way, tmp_path):
    project = suchas.Project(tmp_path / "p")
    first = run(way, project, tmp_path)["whale"].broader[0].broader.label
    (other,) = {"fish", "mammal"} - {first}
    project.review().judge("whale", first, "wrong")
    assert [(link.broader.label, link.basis) for link in project.taxonomy()["whale"].broader] == [(other, "stated")]


def test_no_word_is_refused_whatever_the_text_says(tmp_path):
    text = [
        "The shop sells furniture such as tables, chairs and sofas. A table is a piece of furniture.",
        "Tables, desks and other furniture need polish. They pack it in materials such as paper, foam and cardboard.",
        "Paper is a material that tears. An abelian group is a group whose operation commutes.",
        "We study groups such as abelian groups, cyclic groups and free groups.",
    ]
    taxonomy = suchas.Project(tmp_path / "p").build(text, workers=1)
    for narrower, broader in [("table", "furniture"), ("paper", "material"), ("abelian group", "group")]:
        assert broader in above(taxonomy, narrower)


NEGATED = {
    "non-diversifiable risk": "diversifiable risk",
    "zero-coupon bond": "coupon bond",
    "broken access control": "access control",
}


@pytest.mark.parametrize("way", ["build", "organize"])
def test_a_name_does_not_go_under_what_it_negates(way, tmp_path):
    terms, project = [*NEGATED, *NEGATED.values(), "risk", "bond", "control"], suchas.Project(tmp_path / "p")
    text = [f"We look at the {term}. A {term} matters. Every {term} is listed." for term in terms]
    text.append("Securities such as bonds and shares are traded.")
    taxonomy = project.build(text, workers=1) if way == "build" else project.organize(terms, workers=1)
    assert [name for name, negated in NEGATED.items() if negated in above(taxonomy, name)] == []
    assert "bond" in above(taxonomy, "zero-coupon bond") and "risk" in above(taxonomy, "non-diversifiable risk")


def test_a_kept_term_gets_its_obvious_parent(tmp_path):
    (keep := tmp_path / "keep.txt").write_text("default risk\nLiquidity risk\n")
    text = "Banks face risks such as fraud, inflation and theft. Firms that default on loans add to default risk."
    project = suchas.Project(tmp_path / "p")
    taxonomy = project.build([text], keep=keep, workers=1)
    assert "risk" in above(taxonomy, "default risk") & above(taxonomy, "liquidity risk")
    assert taxonomy["liquidity risk"].label == "Liquidity risk"
    assert "not found among the terms of the corpus: Liquidity risk." in " ".join(project.summary.lists)
