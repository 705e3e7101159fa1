"""What is read is what a reader sees: no more, and no less."""

import pytest

BOTH = ["Emus walk.", "Cod swim."]


@pytest.mark.parametrize(
    "page",
    [
        '<p>Emus <span hidden>never </span>walk.<p style="color: red; DISPLAY: none">Owls bark.<p>Cod swim.',
        '<p>Emus walk.<span class="sr-only">Opens a window</span><p hidden="until-found">Cod swim.',
        '<div role="tabpanel">Emus walk.</div><div role="tabpanel" hidden>Cod swim.</div>',
        '<body style="display:none"><p>Emus walk.<div class="tab-pane" style="display:none">Cod swim.</div>',
        "<main hidden>Owls bark all day and all night long.</main><p>Emus walk.<p>Cod swim.",
        '<h2 id=a>Emus walk. <a href="#a"><span>🔗</span></a></h2><h2 id=b><a href="x.html#b">#</a>Cod swim.</h2>',
        '<h2 id=a><a class="header" href="#a">Emus walk.</a></h2><p>Cod swim.',
        "<h2 id=comments>Emus walk.</h2><p>Cod swim.",
        "<section id=comments><h2>Emus walk.</h2><p>Cod swim.</section>",
        "<div id=footer><h2>Emus walk.</h2></div><div id=other><h2>Cod swim.</h2></div>",
        "<p>Emus walk.<p>Cod swim.<section id=comments><h2>Comments</h2><div class=comment>Hi</div></section>",
        "<p>Emus walk.<p>Cod swim.<div id=comments><h2>Comments</h2>Hi</div>",
    ],
)
def test_html(read, page):
    assert read("a.html", page).paragraphs == BOTH


def test_hidden_text_in_word(read, tmp_path):
    import docx
    from docx.enum.style import WD_STYLE_TYPE

    file = docx.Document()
    file.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    file.styles.add_style("Guidance", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    paragraph = file.add_paragraph("Emus ")
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("ever ", "Aside")
    paragraph.add_run("walk.")
    file.add_paragraph("Owls bark.", "Guidance").add_run("Cod swim.").font.hidden = False
    file.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx").paragraphs == BOTH


def test_hidden_slides_and_shapes(read, tmp_path):
    import pptx

    deck = pptx.Presentation()
    slides = [deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(4)]
    for slide, title in zip(slides, ["Emus walk.", "Owls bark.", "Bats sing.", "Cod swim."], strict=True):
        slide.shapes.title.text = title
    slides[1].element.set("show", "0")
    slides[2].shapes.title.element.nvSpPr.cNvPr.set("hidden", "1")
    deck.save(tmp_path / "a.pptx")
    assert read(tmp_path / "a.pptx").paged == [(1, "Emus walk."), (4, "Cod swim.")]


def test_hidden_text_in_opendocument(read, odt):
    styles = "".join(
        f'<style:style style:name="H" style:family="{family}">'
        '<style:text-properties text:display="none"/></style:style>'
        for family in ("text", "paragraph")
    )
    body = (
        '<text:p>Emus <text:span text:style-name="H">never </text:span>walk.</text:p>'
        '<text:p text:style-name="H">Owls bark.</text:p>'
        '<text:section text:display="none"><text:p>Bats sing.</text:p></text:section>'
        '<text:p><text:hidden-paragraph text:is-hidden="true"/>Ants fly.</text:p>'
        '<text:p>Cod <text:hidden-text text:is-hidden="true">never </text:hidden-text>swim.</text:p>'
    )
    assert read("a.odt", odt(body, styles)).paragraphs == BOTH


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.rtf", r"{\rtf1 {\mvf Cod swim.\par}Emus {\deleted\par}walk.{\v{\footnote\plain No.}}\par{\mvt Cod swim.}}"),
        (
            "a.adoc",
            "ifdef::a[]\nOwls bark.\nendif::[]\nifndef::a[]\nEmus walk.\n// no\nendif::a[]\n\nifndef::a[Cod swim.]",
        ),
        (
            "a.adoc",
            ":a:\n:b:\n:b!:\n\nifdef::a,b[Emus walk.]\n\nifdef::a+b[Owls bark.]\nifdef::backend-html5[Cod swim.]",
        ),
        ("a.adoc", "Emus walk.\n\nifdef::a[]\nifndef::b[]\nNo.\nendif::[]\n:c:\nendif::[]\nifndef::c[Cod swim.]"),
        (
            "a.adoc",
            ":n: 10\n\nifeval::[{n} > 9]\nEmus walk.\nendif::[]\n\n"
            'ifeval::["{backend}" == "pdf"]\nNo.\nendif::[]\nCod swim.',
        ),
        ("a.rst", ".. only:: latex\n\n   Owls bark.\n\n.. only:: not latex and not text\n\n   Emus walk.\n\nCod swim."),
        ("a.rst", "Emus walk.\n\n.. todo:: Owls bark.\n\nCod swim."),
        ("a.tex", "\\iffalse Owls \\ifx a b \\else c \\fi bark.\\else Emus walk.\\fi\n\nCod swim."),
        ("a.tex", "\\newif\\ifa\\newif\\ifb\\atrue\\ifa Emus walk.\\else No.\\btrue\\fi\n\n\\ifb No.\\fi Cod swim."),
        ("a.md", "{% if a %}No.{% elsif b %}No.{% else %}Emus walk.{% endif %}\n\nCod swim."),
        ("a.md", "```{only} latex\nNo.\n```\n\n:::{only} html\nEmus walk.\n:::\n:::{only} text\nNo.\n:::\n\nCod swim."),
        ("a.md", "(top)=\n````{note} Emus\nwalk.\n```{tip}\n:class: wide\nCod swim.\n```\n```{r}\nrun()\n```\n````"),
        ("a.md", "::::{tab-set}\n:::{tab-item} Emus walk.\n:sync: a\n\nCod swim.\n:::\n::::"),
        (
            "a.md",
            "```{figure} a.png\n---\nalt: No\n---\n[Emus][e] walk.\n```\n:::{code-cell}\nno\n:::\nCod swim.\n\n[e]: x",
        ),
        ("a.md", '=== "Emus walk."\n\n    ```sh\n    no\n    ```\n\n\n    Cod swim.'),
        ("a.md", '<Tabs>\n  <Tab value="a">\n    Emus walk.\n\n    Cod *swim*.\n  </Tab>\n</Tabs>'),
        ("a.md", "Emus walk.\n\n```\n<Directory>\n</Directory>\n```\n\n    run()\n\nCod swim."),
        (
            "a.mdx",
            "import {\n  A,\n} from 'a'\nexport const b = () => {\n\n  run()\n}\n\nEmus walk.{/* no */}\n\nCod swim.",
        ),
        ("a.mdx", '<Card\n  title="Emus walk."\n  go={() => a > b}\n>\n    Cod{" "}<Select>swim</Select>.\n</Card>'),
        ("a.mdx", "<div style={{a: 1}}>\n    *Emus* walk.\n</div>\n\n<CodeBlock>\nrun()\n</CodeBlock>\n\nCod swim."),
        (
            "a.mdx",
            "## Emus walk. {#top}\n\n  ```js\n  if (a) {\n  ```\n\nCod swim.\n\n```js\n}\n```\n\n{list.map(a => <A/>)}",
        ),
        (
            "a.xml",
            '<mediawiki><page><revision><text>Emus &lt;span style="display:none">never &lt;/span>walk.\n\n'
            "Cod swim.</text></revision></page></mediawiki>",
        ),
    ],
)
def test_markup(read, name, source):
    assert read(name, source).paragraphs == BOTH


def test_a_condition_that_hides_text_is_told(save, corpus):
    save("a.adoc", "Emus walk.\n\nifdef::long[Cod swim.]")
    assert corpus().notes == ["a.adoc: text is left out under a condition that the file itself does not meet."]


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (
            "a.mdx",
            "The <Product/> has {count} birds, as `{a}` and \\{b} show.",
            "The … has … birds, as {a} and {b} show.",
        ),
        (
            "a.dita",
            '<p>The <keyword keyref="a"/> eats <ph conref="b"> </ph> and <ph keyref="c">cod</ph>.</p>',
            "The … eats … and cod.",
        ),
        ("a.dita", "<p>Press <uicontrol><shortcut>O</shortcut>pen</uicontrol>.</p>", "Press Open."),
        ("a.dbk", "<para>The <property>size</property> (<keycap>F1</keycap>) grows.</para>", "The size (F1) grows."),
        ("a.dbk", "<refpurpose><command>feed</command> <emphasis>emus</emphasis></refpurpose>", "feed emus"),
        (
            "a.dbk",
            '<para>Birds such as <simplelist type="inline">\n'
            "<member>emus</member>\n<member>owls</member>\n</simplelist> eat.</para>",
            "Birds such as emus, owls eat.",
        ),
        (
            "a.tex",
            r"\newacronym{k}{FB}{flightless bird}\Glspl{k} eat \gls{x}; \gls{k}s hide.",
            "Flightless birds (FBs) eat …; FBs hide.",
        ),
        (
            "a.tex",
            r"\acrodef{k}[FB]{flightless bird}\acl{k}, \acs{k}, \acf{k}",
            "flightless bird, FB, flightless bird (FB)",
        ),
        ("a.tex", r"\DeclareAcronym{k}{short=FB, long = flightless bird}\aclp{k}", "flightless birds"),
        (
            "a.tex",
            r"\newglossaryentry{k}{name={goose},plural=geese}\glspl{k}\glsadd{k}, \glslink{k}{one}",
            "geese, one",
        ),
    ],
)
def test_a_sentence_stays_whole(read, name, source, expected):
    source = f"<topic>{source}</topic>" if name.endswith((".dita", ".dbk")) else source
    assert read(name, source).paragraphs == [expected]


def test_a_long_paragraph_of_restructured_text_loses_nothing(read):
    sentences = [f"Emu {number} is *tall and\nshy* in ``a b``." for number in range(500)]
    expected = " ".join(f"Emu {number} is tall and shy in a b." for number in range(500))
    assert read("a.rst", " ".join(sentences)).paragraphs == [expected]
