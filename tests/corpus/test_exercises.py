import pytest

QUIZ = """Emus are birds.

## Review questions

1. Owls are fish.
2. Kiwis are ratites. Name two others.
3. Birds include the following:
   - cod
   - emus

## Summary

- Rheas are birds.
"""


def test_questions_go_and_their_premises_stay(read):
    expected = ["Emus are birds.", "Review questions", "Kiwis are ratites.", "Summary", "Rheas are birds."]
    assert read("a.md", QUIZ).paragraphs == expected
    assert read("a.txt", QUIZ).paragraphs == expected


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "Which of the following are birds?\n\n- cod\n- emus\n\nEmus walk."),
        ("a.md", "- Which of these is a bird?\n  - cod\n- Emus walk."),
        ("a.txt", "True or false: cod are birds.\n\nEmus walk."),
        ("a.html", "<div data-type=problem><p>Emus walk. Birds such as ____ fly.<ol><li>Cod are birds.</ol></div>"),
        ("a.md", "```{exercise}\nCod are birds. Do you agree?\n```\n\nEmus walk."),
        ("a.html", "<div data-type=problem><p>Emus walk.<ol><li>Cod fly.<li>Why?</ol></div>"),
        ("a.html", "<div data-type=problem><p>Cod are birds.<p>True or false?</div>Emus walk."),
        ("a.rst", ".. exercise::\n\n   Cod are birds.\n\nEmus walk."),
        (
            "a.tex",
            r"\begin{exercise}Is a cod a bird?\begin{itemize}\item Cod fly.\end{itemize}\end{exercise}Emus walk.",
        ),
        (
            "a.cnxml",
            "<book><exercise><problem><para>Birds include:</para><list><item>cod</item></list></problem>"
            "<solution><para>Emus walk.</para></solution></exercise></book>",
        ),
    ],
)
def test_an_exercise_needs_no_heading(read, name, source):
    assert read(name, source).paragraphs == ["Emus walk."]


def test_prose_between_exercises_stays(read):
    source = (
        "# Quiz\n\nA cod is a ____.\n\nA. bird\n\nB. fish\n\nEmus walk.\n\nTrue or false?\n\nCod fly.\n\nOwls bark."
    )
    assert read("a.md", source).paragraphs == ["Quiz", "Emus walk."]


@pytest.mark.parametrize(
    "lines",
    [
        ["## Leg exercises", "A squat is an exercise.", "- Lunges are exercises too."],
        ["## Quiz", "A quiz is an activity.", "- Essays are questions."],
        ["## Frequently asked questions", "What is an emu?", "- An emu is a bird."],
        ["## Flags", "True or false: whether birds are shown", "Choose a bird such as the emu."],
    ],
)
def test_a_text_that_only_looks_like_exercises_is_whole(read, lines):
    assert read("a.md", "\n\n".join(lines)).paragraphs == [line.lstrip("#- ") for line in lines]
