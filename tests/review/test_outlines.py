"""The tree as text: exported, edited and taken back."""

import os
import random
import re

import pytest

import suchas
from suchas import SuchasError
from tests.refining.scripted import ZOO, refine, serving
from tests.review.zoo import STATED, links, parents, store


class Outline:
    """An exported outline, and the edits that a person makes in an editor."""

    def __init__(self, project, path, **options):
        project.taxonomy().export(path, **options)
        self.project, self.path, self.lines = project, path, path.read_text("utf-8").splitlines()

    def at(self, label, nth=0):
        named = re.compile(rf"[\s~+]*{re.escape(label)}( \||  |$)")
        return [at for at, line in enumerate(self.lines) if named.match(line)][nth]

    def depth(self, at):
        return len(self.lines[at]) - len(self.lines[at].lstrip())

    def cut(self, label, nth=0):
        """The line, and all below it."""
        start = self.at(label, nth)
        end = next((at for at in range(start + 1, len(self.lines)) if self.depth(at) <= self.depth(start)), None)
        block = [line[self.depth(start) :] for line in self.lines[start:end]]
        del self.lines[start:end]
        return block

    def put(self, block, under=None):
        at = len(self.lines) if under is None else self.at(under) + 1
        indent = "" if under is None else " " * (self.depth(at - 1) + 2)
        self.lines[at:at] = [indent + line for line in ([block] if isinstance(block, str) else block)]

    def retype(self, label, text, nth=0):
        at = self.at(label, nth)
        self.lines[at] = re.sub(r"\S.*?(?=\s+\[c|$)", lambda _: text, self.lines[at], count=1)

    def take(self, save=str.encode, **options):
        self.path.write_bytes(save("\n".join(self.lines) + "\n"))
        return self.project.review("ada").take(self.path, **options)


@pytest.fixture
def outline(zoo, tmp_path):
    return Outline(zoo, tmp_path / "tree.outline")


def state(project):
    return {(c.id, c.label, c.other_labels, *sorted(k.broader.id for k in c.broader)) for c in project.taxonomy()}


def edit_everything(outline):
    outline.put(outline.cut("bat"), "mammal")
    outline.put(["reptile | reptilian", "  lizard"], "animal")
    outline.retype("truck", "lorry")
    outline.put(outline.cut("basset"), "dog")
    outline.cut("hound")
    outline.retype("dog", "dog | hound")
    outline.retype("puma", "puma")
    outline.put("panther", "cat")
    outline.cut("fish")
    outline.retype("wing", "~ wing")


def test_all_edits_are_one_change_that_keeps_ids_and_can_be_undone(zoo, review, outline):
    before, old_links, ids = state(zoo), links(zoo), {concept.label: concept.id for concept in zoo.taxonomy()}
    edit_everything(outline)
    change = outline.take().change
    taxonomy = zoo.taxonomy()
    assert links(zoo) - old_links == {
        *[("bat", "mammal"), ("reptile", "animal"), ("lizard", "reptile"), ("lorry", "vehicle")],
        *[("basset", "dog"), ("panther", "cat")],
    }
    assert {low for low, _ in old_links - links(zoo)} == {"bat", "truck", "basset", "hound", "fish", "whale", "shark"}
    assert [taxonomy[label].other_labels for label in ("dog", "reptile", "lorry", "puma")] == [
        ("hound",),
        ("reptilian",),
        (),
        (),
    ]
    assert taxonomy["lorry"].id == ids["truck"] and all(ids.get(c.label, c.id) == c.id for c in taxonomy)
    assert taxonomy["wing"].broader[0].relation == "topic"
    accepted = {link.narrower.label for link in taxonomy.links if link.accepted}
    assert accepted == {"bat", "reptile", "lizard", "panther", "wing"}
    assert review.history() == [change] and "Moved bat under mammal" in change.details
    assert change.summary.startswith("Took tree.outline: moved 2, added 2, renamed 1, ")
    review.undo(change.id)
    assert state(zoo) == before and zoo.pin is None


def test_an_unchanged_file_and_a_dry_run_change_nothing(zoo, review, outline, cli):
    before = state(zoo)
    assert outline.take().change is None
    edit_everything(outline)
    assert outline.take(dry_run=True).change
    said = cli("review", outline.path, "--dry-run", "-p", zoo.folder).stdout
    for line in ("Moved bat under mammal", "Merged hound into dog", "Split panther off puma", "Removed shark"):
        assert f"  {line}.\n" in said
    assert state(zoo) == before and not review.history() and zoo.pin is None
    assert "It is change 1" in cli("review", outline.path, "-p", zoo.folder).stdout
    assert outline.take().change is None
    zoo.taxonomy().export(outline.path)  # its edits are stored, so it may be replaced
    assert "Undid: Took tree.outline" in cli("review", "--undo", 1, "-p", zoo.folder).stdout and state(zoo) == before


def tabs(text):
    return re.sub(r"(?m)^(  )+", lambda found: "\t" * (len(found[0]) // 2), text)


def bullets(mark):
    return lambda text: re.sub(r"(?m)^( *)(?=[^#\s])", rf"\g<1>{mark}", text).encode()


SAVING = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: bullets("• ")(text).decode().encode("cp1252"),
    "tabs": lambda text: tabs(text).encode(),
    "a tab for four spaces": lambda text: re.sub(r"(?m)^    ", "\t", text).encode(),
    "four spaces": lambda text: re.sub(r"(?m)^ +", r"\g<0>\g<0>", text).encode(),
    "dashes": bullets("- "),
    "stars": bullets("* "),
    "Word's bullets": bullets("•\t"),
    "numbers": bullets("1. "),
    "empty lines": lambda text: text.replace("\n", "\n \n").encode(),
    "no header": lambda text: re.sub(r"(?m)^#.*\n", "", text).encode(),
}


@pytest.mark.parametrize("save", SAVING)
def test_a_file_as_editors_save_it(zoo, outline, tmp_path, save):
    assert outline.take(SAVING[save]).change is None
    clean = Outline(store(tmp_path / "clean"), tmp_path / "clean.outline")
    for each in (outline, clean):
        edit_everything(each)
    outline.take(SAVING[save])
    clean.take()
    assert state(zoo) == state(clean.project)


def test_a_tab_that_could_be_two_depths_is_refused(outline):
    outline.lines.insert(at := outline.at("bird") + 1, "\tkiwi")
    outline.lines.insert(at, "  reptile")
    for label in ("bat", "emu", "owl", "wing"):
        outline.cut(label)
    with pytest.raises(SuchasError, match=f"line {at + 2}: tabs among spaces"):
        outline.take()


def test_several_parents_survive_and_can_be_added_and_dropped(zoo, outline, tmp_path):
    assert parents(zoo, "puma") == {"cat", "car"}
    outline.put("Owls", "cat")
    outline.put(outline.lines[outline.at("emu")].strip(), "vehicle")
    outline.retype("puma", "cougar | puma | panther", nth=1)
    outline.take()
    assert [parents(zoo, each) for each in ("cougar", "owl", "emu")] == [
        {"cat", "car"},
        {"bird", "cat"},
        {"bird", "vehicle"},
    ]
    again = Outline(zoo, tmp_path / "again.outline")
    again.cut("cougar", nth=1)
    again.take()
    assert parents(zoo, "cougar") == {"cat"} and set(zoo.taxonomy()["cougar"].other_labels) == {"puma", "panther"}


def test_the_same_name_twice_survives(tmp_path):
    (own := tmp_path / "own.txt").write_text("Tools\n  Other\n    awl\nFood\n  Other\n    salt\n  Fruit\n")
    project = suchas.Project(tmp_path / "p")
    project.extend(own, ["The town is quiet in the winter."], workers=1, embeddings="none", knowledge="none")
    outline = Outline(project, tmp_path / "tree.outline")
    outline.put(outline.cut("salt"), "Fruit")
    outline.take()
    assert sorted(c.path() for c in project.taxonomy() if c.label == "Other") == [("Food", "Other"), ("Tools", "Other")]
    outline = Outline(project, tmp_path / "again.outline")
    outline.lines = [re.sub(r"\s+\[c.*", "", line) for line in outline.lines]
    assert outline.take().change is None
    outline.put("Other", "Fruit")
    with pytest.raises(SuchasError, match='several concepts are called "Other"'):
        outline.take()


@pytest.mark.parametrize(
    "label", ["a | b", "~x", "- y", "# z", "+1", "back\\slash", "[c0123456789a]", "802.11 ac", "o"]
)
def test_a_label_stays_text(zoo, review, tmp_path, label):
    review.add(label, "bird")
    assert Outline(zoo, tmp_path / "tree.outline").take().change is None


def test_a_copied_line_with_a_new_name_is_a_new_concept(zoo, outline):
    outline.put(outline.lines[outline.at("emu")].strip().replace("emu", "kiwi"), "bird")
    outline.take()
    assert parents(zoo, "emu") == parents(zoo, "kiwi") == {"bird"} and zoo.taxonomy()["emu"].other_labels == ()


def test_a_renamed_concepts_old_name_can_be_a_new_line(zoo, outline):
    id = zoo.taxonomy()["dog"].id
    outline.retype("dog", "canine")
    outline.put("dog", "canine")
    outline.take()
    assert zoo.taxonomy()["canine"].id == id and parents(zoo, "dog") == parents(zoo, "beagle") == {"canine"}


def test_an_outline_written_from_nothing_keeps_the_concepts_that_it_names(zoo, outline):
    ids = {concept.label: concept.id for concept in zoo.taxonomy()}
    outline.lines = ["Animals", "  pet", "    dog | hound", "    panther", "  feather"]
    outline.take()
    taxonomy = zoo.taxonomy()
    assert links(zoo) == {("pet", "Animals"), ("dog", "pet"), ("panther", "pet"), ("feather", "Animals")}
    assert len(taxonomy) == 5 and [taxonomy[each].id for each in ("Animals", "panther")] == [ids["animal"], ids["puma"]]


def test_a_part_of_the_tree_leaves_the_rest_alone(zoo, tmp_path):
    before = links(zoo)
    outline = Outline(zoo, tmp_path / "birds.outline", roots=["bird"])
    assert outline.take().change is None
    outline.cut("wing")
    outline.put(outline.cut("emu"), "owl")
    outline.take()
    assert links(zoo) == before - {("wing", "bird"), ("emu", "bird")} | {("emu", "owl")}


def test_changes_since_the_export_are_merged(zoo, review, outline):
    review.move("whale", "mammal")
    review.rename("bat", "flying fox")
    review.add("kiwi", "bird")
    review.remove("car")
    review.merge("beagle", "dog")
    outline.put(outline.cut("bat"), "mammal")
    outline.retype("whale", "orca")
    outline.take()
    assert parents(zoo, "flying fox") == parents(zoo, "orca") == {"mammal"} and parents(zoo, "kiwi") == {"bird"}
    assert "car" not in zoo.taxonomy() and zoo.taxonomy()["beagle"].label == "dog"


CLASHES = {
    "bat was moved in the project": (lambda r: r.move("bat", "fish"), lambda o: o.put(o.cut("bat"), "mammal"), "bat"),
    "emu was renamed to ratite": (lambda r: r.rename("emu", "ratite"), lambda o: o.retype("emu", "rhea"), "rhea"),
    "owl was merged or removed": (lambda r: r.merge("owl", "emu"), lambda o: o.retype("owl", "hooter"), "hooter"),
    "cat was merged or removed, so nothing": (lambda r: r.remove("cat"), lambda o: o.put("lynx", "cat"), "lynx"),
    "cycle: (emu < owl < emu|owl < emu < owl)": (
        lambda r: r.move("owl", "emu"),
        lambda o: o.put(o.cut("emu"), "owl"),
        "emu",
    ),
    'Another concept is called "owl"': (lambda r: None, lambda o: o.retype("emu", "emu | owl"), "emu"),
    "A label needs 1 to 200": (lambda r: None, lambda o: o.put("x" * 201, "cat"), "x" * 201),
    "truck was changed in the project": (lambda r: r.add("tipper", "truck"), lambda o: o.cut("truck"), None),
}


@pytest.mark.parametrize("message", CLASHES)
def test_a_clash_is_refused_with_its_line(zoo, review, outline, message):
    theirs, mine, line = CLASHES[message]
    theirs(review)
    before, history = state(zoo), review.history()
    mine(outline)
    outline.put("newt", "animal")
    place = rf"lines? [^:]*\b{outline.at(line) + 1}\b[^:]*" if line else "a deleted line"
    with pytest.raises(SuchasError, match=f"{place}: .*{message}"):
        outline.take()
    assert state(zoo) == before and review.history() == history


def test_an_empty_file_or_another_projects_is_refused(zoo, outline, tmp_path):
    other = store(tmp_path / "other", STATED[:5])
    with pytest.raises(SuchasError, match="was not exported from this project"):
        other.review().take(outline.path)
    outline.lines = outline.lines[:6]
    with pytest.raises(SuchasError, match="has no concept"):
        outline.take()


def test_a_rebuild_neither_refills_nor_moves_and_new_finds_wait(zoo, review, outline, tmp_path):
    outline.cut("vehicle")
    outline.take()
    before = state(zoo)
    more = [("kiwi", "ratite", 0.9), ("emu", "ratite", 0.99), ("ratite", "bird", 0.9), ("bus", "vehicle", 0.9)]
    store(zoo.folder, [each for each in STATED if "shark" not in each] + more)
    assert state(zoo) == before
    zoo.taxonomy().export(sheet := tmp_path / "new.tsv", table="new")
    header, *rows = sheet.read_text("utf-8-sig").splitlines()
    assert [row.split("\t")[:2] for row in rows] == [["bus", ""], ["kiwi", "bird"], ["ratite", "bird"]]
    sheet.write_text("\n".join([header, rows[0] + "wrong", rows[1] + "right", rows[2]]))
    review.take(sheet)
    assert parents(zoo, "kiwi") == {"bird"} and "bus" not in zoo.taxonomy() and zoo.pin.new_finds == 1


def test_earlier_decisions_stand_and_can_still_be_undone(zoo, review, tmp_path):
    changes = [review.move("bat", "mammal"), review.remove("hound"), review.merge("emu", "owl")]
    review.judge("truck", "vehicle", "wrong")
    before = links(zoo)
    outline = Outline(zoo, tmp_path / "tree.outline")
    outline.put("newt", "animal")
    assert [decision.subject.label for decision in outline.take().stored] == ["newt"] * 3
    assert links(zoo) == before | {("newt", "animal")} and "truck" not in zoo.taxonomy()
    for change in changes:
        review.undo(change.id)
    assert [parents(zoo, each) for each in ("bat", "basset", "emu")] == [{"bird"}, {"hound"}, {"bird"}]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 25))))
def test_after_any_edits_the_tree_is_the_outline(zoo, review, tmp_path, seed):
    chance = random.Random(seed)
    if seed % 2:
        with serving(ZOO) as model:
            refine(zoo, model)
    for round in range(3):
        outline, before = Outline(zoo, tmp_path / f"{round}.outline"), state(zoo)
        for step in range(4):
            names = [re.match(r"[\s~+]*(\w+)( \||  |$)", line) for line in outline.lines]
            names = [found[1] for found in names if found]
            label, *others = chance.sample(names, len(names))
            act = chance.choice(["move", "move", "add", "rename", "merge", "delete", "topic"])
            may_cut = act == "move" or (act in ("merge", "delete") and outline.depth(outline.at(label)))
            block = outline.cut(label) if may_cut else []
            left = [other for other in others if any(re.match(rf"[\s~+]*{other}( \||  |$)", e) for e in outline.lines)]
            if act == "add":
                outline.put(f"new{round}{step}", label)
            elif act in ("rename", "topic"):
                outline.retype(label, f"{label}{round}{step}" if act == "rename" else f"~ {label}")
            elif block and act == "move":
                outline.put(block, chance.choice([None, *left]))
            elif block and left and act == "merge":
                outline.put([line[2:] for line in block[1:]], left[0])
                outline.retype(left[0], f"{left[0]} | {label}")
        try:
            change = outline.take().change
        except SuchasError as error:
            assert re.search("cycle|is called", str(error)) and state(zoo) == before
            continue
        taxonomy = zoo.taxonomy()
        written, above = set(), []
        for at, line in enumerate(outline.lines):
            if line.strip() and not line.startswith("#"):
                name = re.match(r"[\s~+\\]*(.*?)( \||  |$)", line)[1]
                above[outline.depth(at) // 2 :] = [taxonomy[name]]
                written.add(tuple(above[-2:]))
        assert {way[-1] for way in written} == set(taxonomy)
        assert {(link.broader, link.narrower) for link in taxonomy.links} <= written
        assert all(way[0] in way[1].ancestors() for way in written if len(way) == 2)
        after = state(zoo)
        store(zoo.folder)
        assert state(zoo) == after
        if change:
            review.undo(change.id)
            assert state(zoo) == before
            review.restore(change.id)
