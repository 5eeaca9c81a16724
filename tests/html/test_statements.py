import html
import re

import pytest
from justhtml import JustHTML
from support import default_pack

from grader.html.prose import as_text, figures_in
from grader.html.statements import render

FIGURES = {"plan/a b.png": b"png", "arbre.svg": b"<svg onload='alert(1)'/>", "notes.txt": b"x"}
MENTION = """Renvoie la mention qui correspond à la note sur 20.

Paramètres :
    note : un entier entre 0 et 20
Résultat :
    "B" si 14 <= note < 16
    "" sinon"""
TABLE = """Le tarif :
<table border="1">
    <tr><th colspan="2" onclick="alert(1)">Prix &amp; taxe</th></tr>

    <tr><td>2*3*4</td><td>$x^2$</td></tr>
</table>
Fin."""


def rendered(prose):
    return str(render(prose, FIGURES)).strip()


def lines_of(prose):
    """Return the lines that a browser shows, in a window as wide as can be."""
    text = re.sub(r"<br>\n|</p>\n", "\0", rendered(prose)).replace("\n", " ")
    return html.unescape(re.sub("<[^>]*>", "", text)).replace("\xa0", " ").split("\0")


@pytest.mark.parametrize(
    "prose",
    [
        "a * b * c, 2*3*4 et x**2 + y**2",
        "[0]*n et (a+b)*c*(d)",
        "f(*args, **kwargs)",
        'les signes "*" et "*", "$" et "$"',
        "__init__, _x_ et k_plus_proches",
        "<None>, <class 'int'> et a < b > c",
        "<None>",
        'renvoie "<b>mot</b>", entre <p> et </p>, avec &lt; pour <',
        "Il coûte 5 $ ou 10 $, soit 5$, 10$, $5 ou $10, $5-$10.",
        r'"\n", "\\" et C:\dossier',
        "t[i](x) et ~~a~~",
        "[1]: voir",
        "***",
    ],
)
def test_signs_that_are_no_markup_are_shown_as_typed(prose):
    assert rendered(prose) == f"<p>{html.escape(prose, quote=False)}</p>"


def test_wrapped_prose_flows_in_the_whole_pack():
    for id in default_pack().signatures:
        statement = default_pack().exercise(id).statement.strip()
        assert lines_of(statement) == [x.replace("\n", " ") for x in statement.split("\n\n")]


def test_short_lines_keep_their_ends_and_their_margins():
    assert lines_of(MENTION) == [line for line in MENTION.split("\n") if line]


@pytest.mark.parametrize(
    "prose",
    [
        "tab : une liste d'entiers, triée dans l'ordre croissant et jamais vide\nx : un entier",
        "Renvoie le plus grand élément de la liste, sans la modifier du tout.\nAttention : rien",
        "Affiche ceci :\nTicket\n------\n# fin\n> 0",
    ],
)
def test_labels_and_lines_of_output_stay_apart(prose):
    assert lines_of(prose) == prose.split("\n")


@pytest.mark.parametrize(
    "drawing",
    ["  *\n ***\n*****", "* * *\n*   *", "###\n# #", "    a\n   / \\\n  b   c", ">>> f(2)\nTrue"],
)
def test_a_drawing_keeps_its_columns(drawing):
    code = f"<pre><code>{html.escape(drawing)}\n</code></pre>"
    assert rendered(f"Comme ceci :\n{drawing}") == f"<p>Comme ceci :</p>\n{code}"


def test_markdown_is_read_where_it_can_be_nothing_else():
    prose = "# Titre\n*Appeler le professeur.*\n\n* **un** `a*b`\n* m<sup>2</sup>\n\n> Cité"
    assert rendered(prose).replace("\n", "") == (
        "<h3>Titre</h3><p><em>Appeler le professeur.</em></p>"
        "<ul><li><strong>un</strong> <code>a*b</code></li><li>m<sup>2</sup></li></ul>"
        "<blockquote><p>Cité</p></blockquote>"
    )


def test_a_title_may_be_underlined_and_a_sentence_underscored():
    assert rendered("Titre\r=====\r\r_À la main._") == "<h3>Titre</h3>\n<p><em>À la main.</em></p>"


def test_a_console_ends_with_its_margin():
    assert rendered("Ainsi :\n  >>> f()\n  4\nFin.").endswith("  4\n</code></pre>\n<p>Fin.</p>")


def test_code_is_left_alone():
    code = "<table></table> $x$ ![a](arbre.svg)\n1\n2\n"
    assert rendered(f"```python\n{code}```") == f"<pre><code>{html.escape(code)}</code></pre>"


def test_tables_are_read_in_markdown_and_in_html():
    assert '<td style="text-align:right">2*3*4</td>' in rendered("| n |\n|--:|\n| 2*3*4 |")
    shown = rendered(TABLE)
    assert '<th colspan="2">Prix &amp; taxe</th>' in shown
    assert "<td>2*3*4</td><td><span><math" in shown
    assert shown.endswith("<p>Fin.</p>")


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        (r"en $\text{km/h}$,", "<mtext>km/h</mtext>"),
        (r"est $$ v = \frac{d}{t} $$", '<math display="block"><mrow><mi>v</mi><mo>=</mo><mfrac>'),
        ("$$\na_1\n- b\n$$", "<msub><mi>a</mi><mn>1</mn></msub><mo>−</mo>"),
        (r"soit $ x^2 $", "<msup><mi>x</mi><mn>2</mn></msup>"),
        ("si $a<b$", "<mi>a</mi><mo>&lt;</mo><mi>b</mi>"),
        (r"$\left( x^$", r"<code>\left( x^</code>"),
    ],
)
def test_formulas_become_mathml(prose, expected):
    assert expected in rendered(prose)


@pytest.mark.parametrize(
    "prose",
    ["![Plan](plan/a%20b.png)", "![Plan](<plan/a b.png>)", '<img alt=Plan src="plan/a b.png">'],
)
def test_a_figure_is_inside_the_html(prose):
    assert rendered(prose) == '<p><img src="data:image/png;base64,cG5n" alt="Plan"></p>'
    assert figures_in(prose) == ["plan/a b.png"]


@pytest.mark.parametrize("path", ["absent.png", "notes.txt", "https://example.org/a.png"])
def test_a_figure_that_is_not_there_shows_its_description(path):
    assert rendered(f"![Un plan]({path})") == "<p>[Figure : Un plan]</p>"


@pytest.mark.parametrize(
    "prose",
    [
        "<script>alert(1)</script>",
        "<div>\n<script>alert(1)</script><svg onload=alert(1)><iframe src=x>\n</div>",
        '<div style="background:url(//example.org)" onclick="alert(1)">a</div>',
        '<table><tr><td style="background:url(//example.org)"><a href="javascript:f()">a</table>',
        '<p><a href="data:text/html,a">a</a></p>',
        "[a](javascript:alert(1)) <javascript:alert(1)>",
        "<img src=x onerror=alert(1)>",
        "![a][b]\n\n[b]: https://example.org/a.png",
        r"$\href{javascript:alert(1)}{a} \text{<img src=//example.org onerror=f()>}$",
        "![a](arbre.svg)",
    ],
)
def test_nothing_can_run_or_be_fetched(prose):
    tags = " ".join(re.findall("<[^>]*>", rendered(prose)))
    assert not re.search(r'<(script|svg|iframe)| on\w+=|href|url\(|src="(?!data:image/)', tags)


@pytest.mark.parametrize(
    "markup",
    [
        "<table><mglyph><style><img src=x onerror=f()>",
        '<table><mglyph><style><!--</style><img title="--&gt;&lt;img src=x onerror=f()&gt;">',
        "<form><math><mtext></form><form><mglyph><style></math><img src=x onerror=f()>",
        '</mtext><annotation-xml encoding="text/html"><xmp><img src=x onerror=f()></xmp>',
        '</mtext><a href="https://example.org">a</a><mi href="javascript:f()" xlink:href="x">',
        '<svg></p><style><a alt="</style><img src=x onerror=f()>">',
        '<svg><a href="https://example.org"><image href="//example.org"></a><title><p onclick=f()>',
        '<noscript><img alt="</noscript><img src=x onerror=f()>">',
        "</mtext><![CDATA[<img src=x onerror=f()>]]><?a <img src=x onerror=f()>",
        "<template><img src=x onerror=f()><script>f()</script></template>",
        "<textarea></math><img src=x onerror=f()>",
        "<plaintext><img src=x onerror=f()>",
        "<select><button><p onclick=f()><iframe src=x></select><base href=x>",
        "<!--><img src=x onerror=f()>--><!-- --!><img src=x onerror=f()>",
        '<img alt="a',
    ],
)
def test_markup_in_a_formula_stays_harmless_when_a_browser_reads_it_again(markup):
    unspaced = markup.replace("=x ", "='x' ").replace(" ", "/")  # a formula's spaces do not break
    shown = rendered(rf"$\text{{{unspaced}}}$ fin")
    for element in JustHTML(shown, fragment=True, sanitize=False).query("*"):
        assert re.fullmatch("p|span|table|img|a|math|mrow|mtext|mi", element.name)
        assert set(element.attrs) <= {"alt", "display", "href", "rel", "target"}
        assert element.attrs.get("href") in (None, "https://example.org")


@pytest.mark.parametrize(
    "prose",
    [
        "</div>\n</details>\na",
        "<div>\n<b><i>a</b>\n\nb",
        "<table><tr><td><div>$x$</td></div></table>",
        "<details>\n<table>\n<tr><td>a",
        r"$\text{</math></p></div></main><div><table>}$",
        r"$\text{</math><li><div><button><li>a}$",
    ],
)
def test_unbalanced_tags_leave_the_rest_of_the_page_in_place(prose):
    page = JustHTML(f"<main><div>{rendered(prose)}<hr></div></main>", sanitize=False)
    assert page.query("main > div > hr")


def test_a_cell_keeps_only_its_alignment():
    cell = '<td style="color: red; text-align: center; top: 0">a</td>'
    assert '<td style="text-align:center">a</td>' in rendered(f"<table><tr>{cell}</tr></table>")


def test_a_description_cannot_end_its_attribute():
    [image] = JustHTML(rendered('![" onload="f()\' <h1>](arbre.svg)'), sanitize=False).query("img")
    assert list(image.attrs) == ["src", "alt"]


def test_a_link_opens_apart_and_a_comment_is_not_shown():
    link = '<a href="https://example.org" target="_blank" rel="noopener noreferrer">ici</a>'
    assert rendered("[ici](https://example.org)<!-- à\n\nrevoir -->") == f"<p>{link}</p>"


def test_a_docstring_describes_figures_and_lays_tables_out():
    assert as_text("Voir ![le plan](a.png), `![a](b)`") == "Voir [Figure : le plan], `![a](b)`"
    assert as_text(TABLE) == "Le tarif :\nPrix & taxe\n2*3*4 | $x^2$\nFin."
