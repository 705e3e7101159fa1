import openpyxl
import pytest

from suchas import SuchasError
from suchas.formats.termlists import read_synonyms
from tests.review.zoo import STATED, links, parents, store


@pytest.fixture
def take(review, tmp_path):
    def take(**lists):
        for name, text in lists.items():
            (tmp_path / f"{name}.txt").write_text(text)
        return "\n".join(review.take_lists(**{name: tmp_path / f"{name}.txt" for name in lists}))

    return take


def test_each_list_is_one_change_that_can_be_undone(zoo, review, take):
    before = links(zoo)
    take(exclude="Mammals\nwing\n", keep="feather\n", synonyms="dog, hound, doggy\nautomobile, cars\n")
    taxonomy = zoo.taxonomy()
    assert "mammal" not in taxonomy and "wing" not in taxonomy and "feather" in taxonomy
    assert (parents(zoo, "dog"), parents(zoo, "basset")) == ({"animal"}, {"dog"})
    assert set(taxonomy["dog"].other_labels) == {"hound", "doggy"}
    assert (taxonomy["car"].label, taxonomy["car"].key) == ("automobile", "car")
    history = review.history()
    assert [change.summary for change in history][::2] == [
        "Excluded 2 terms from exclude.txt",
        "Merged 3 terms from synonyms.txt",
    ]
    for change in history:
        review.undo(change.id)
    assert links(zoo) == before


def test_a_term_that_the_corpus_lacks_is_named_and_waits(zoo, take):
    said = take(keep="dodo\nemu\n", exclude="moa\n", synonyms="kiwi, apteryx\n")
    assert "keep.txt: not found among the terms of the corpus: dodo. Kept all the same" in said
    assert "corpus: moa. Excluded all the same" in said and "corpus: kiwi; apteryx. Stored all" in said
    assert "dodo" in zoo.taxonomy() and "kiwi" not in zoo.taxonomy()
    store(zoo.folder, [*STATED, ("dodo", "bird", 0.9), ("moa", "bird", 0.9), ("apteryx", "bird", 0.9)])
    assert parents(zoo, "dodo") == {"bird"} and "moa" not in zoo.taxonomy()
    assert zoo.taxonomy()["apteryx"].label == "kiwi"


@pytest.mark.parametrize(
    ("decide", "row", "message"),
    [
        (lambda review: review.split("puma", "panther"), "puma, panther", 'ada decided "Split panther off puma"'),
        (lambda review: review.judge("emu", "bird", "right"), "bird, emu", 'decided "emu is a kind of bird"'),
        (lambda review: review.judge("emu", "bird", "right"), "owl, emu, bird", 'decided "emu is a kind of bird"'),
        (lambda review: review.remove("wing"), "bird, wing", "contradicts the removal of wing"),
        (lambda review: review.set_title("Zoo"), "mammal, beagle", "cycle of beagle < dog < mammal"),
    ],
)
def test_synonyms_that_contradict_a_decision_give_way_and_the_rest_are_taken(zoo, review, take, decide, row, message):
    decide(review)
    assert message in take(synonyms=f"{row}\ntruck, lorry\n")
    taxonomy, (first, *_, last) = zoo.taxonomy(), row.split(", ")
    assert taxonomy.get(last) is not taxonomy[first]
    assert taxonomy["lorry"].label == "truck"


def test_a_list_given_again_does_not_overrule_what_was_decided_since(zoo, review, take):
    lists = {"exclude": "wing\n", "keep": "feather\n", "synonyms": "dog, hound\n"}
    take(**lists)
    assert take(**lists).count("nothing new") == 3
    review.add("wing", "bird")
    review.remove("feather")
    review.split("dog", "hound")
    said, taxonomy = take(**lists), zoo.taxonomy()
    assert said.count("stands") == 3
    assert "wing" in taxonomy and "feather" not in taxonomy and taxonomy["hound"].label == "hound"


def test_a_term_on_both_lists_stays(zoo, take):
    assert '"emus" is on the list to keep too' in take(keep="emu\n", exclude="emus\n")
    assert "emu" in zoo.taxonomy()


def test_a_size_limit_never_drops_what_was_accepted_or_kept(zoo, review, take):
    take(keep="feather\nshark\n")
    review.judge("truck", "vehicle", "right")
    review.judge("beagle", "animal", "right")  # other links imply it
    labels = {concept.label for concept in zoo.taxonomy(max_concepts=1)}
    assert labels == {"feather", "shark", "fish", "truck", "vehicle", "beagle", "dog", "mammal", "animal"}
    assert {"shark", "beagle"} < {concept.label for concept in zoo.taxonomy(max_concepts=1, roots=["animal"])}


@pytest.mark.parametrize(
    "text",
    [
        "car, automobile, motor car\nlorry, truck\nalone\n",
        "# ours\ncar;automobile;motor car\r\n\r\nlorry;truck;\r\n",
        "car\tautomobile\tmotor car\nlorry\ttruck\n",
        "automobile, motor car => car\ntruck => lorry\n",
        "car = automobile = motor car\nlorry = truck\n",
        'Id,Term,Synonyms,Note\n1,car,"automobile, motor car",common\n2,lorry,truck,British\n',
        "Our words\n\nterm,synonym 1,synonym 2\ncar,automobile,motor car\nlorry,truck,\n",
        "prefLabel,altLabel\ncar,automobile|motor car\nlorry,truck\n",
        "term,synonyms\ncar,automobile,motor car\nlorry,truck\n",
    ],
)
def test_synonyms_as_people_write_them(tmp_path, text):
    (tmp_path / "s.csv").write_bytes(text.encode("utf-8-sig"))
    assert read_synonyms(tmp_path / "s.csv") == [["car", "automobile", "motor car"], ["lorry", "truck"]]


@pytest.mark.parametrize(("text", "message"), [("car\nlorry\n", "no row with two"), ("a => b, c\n", "row 1: one term")])
def test_a_bad_list_stores_nothing(review, take, text, message):
    with pytest.raises(SuchasError, match=message):
        take(keep="emu\n", synonyms=text)
    assert not review.history()


def test_a_build_takes_lists_and_they_outlive_it(cli, project, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["fiddle", "violin"])
    book.save(tmp_path / "synonyms.xlsx")
    (tmp_path / "keep.txt").write_text("soundboard\nsackbut\nelectric guitars\n")
    (tmp_path / "exclude.csv").write_text("term,why\nadhesives,off topic\n")
    lists = "--keep", "keep.txt", "--synonyms", "synonyms.xlsx", "--exclude", "exclude.csv"
    done = cli("build", "-p", project.folder, "--workers", "1", "--max-concepts", "10", *lists)
    assert done.returncode == 0 and "terms of the corpus: sackbut." in done.stdout
    assert (project.taxonomy()["soundboard"].documents, project.taxonomy()["sackbut"].documents) == (1, 0)
    assert "guitar" in {each.broader for each in project.taxonomy().explain("electric guitar")}
    (tmp_path / "keep.txt").unlink()
    taxonomy = project.build(workers=1, max_concepts=1000)
    assert taxonomy["violins"].label == "fiddle" and "sackbut" in taxonomy and "adhesive" not in taxonomy
    assert not project.summary.lists
    assert "nothing new" in cli("review", "-p", project.folder, "--exclude", "exclude.csv").stdout


def test_a_lists_spelling_stands_over_the_texts_and_not_over_a_persons(zoo, review, take):
    review.rename("owl", "Owl")
    take(keep="Feathers\nowls\npanther\n", synonyms="Hounds, dog\nAutomobiles, car\n")
    labels = [zoo.taxonomy()[term].label for term in ("feather", "owl", "panther", "dog", "car")]
    assert labels == ["Feathers", "Owl", "puma", "Hounds", "Automobiles"]
