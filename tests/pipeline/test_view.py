import lxml.html
import pytest
from spacy import displacy

HOSTILE = "The <script>alert(1)</script> tag, which is <b onclick='x'>old</b>, broke the page."


def test_the_page_marks_what_was_chosen_and_cut(nlp):
    text = "The bridge, which was built by a Dutch firm in 1931, will close in May.\n\nRain fell."
    summary = nlp(text)._.summarize(words=6, query="bridge")
    page = lxml.html.fromstring(summary.to_html())
    source = page.xpath("//section[@class='source']/p[not(@class)]")
    assert "\n\n".join(paragraph.text_content() for paragraph in source) == text
    assert source[0].xpath("mark/text()") == ["The bridge,", "will close in May."]
    assert source[0].xpath("del/text()") == ["which was built by a Dutch firm in 1931,"]
    assert page.xpath("//section[@class='summary']/p/text()") == [str(summary)]
    assert summary.view() in summary._repr_html_()


def test_text_stays_text_in_the_page(unitsum, tmp_path):
    path = tmp_path / "a&lt;b.txt"
    path.write_text(HOSTILE)
    page = lxml.html.fromstring(unitsum(path, "--format", "html", "--ratio", 1)[1])
    assert not page.xpath("//script | //b | //*[@src or @href or @onclick]")
    assert page.text_content().count(HOSTILE) == 2
    assert page.xpath("//h1/text()") == [str(path)]


def test_a_blank_text_has_a_page(nlp):
    assert "0 words" in nlp(" ")._.summarize().to_html()


@pytest.mark.parametrize("key", ["units", "summary"])
def test_displacy_renders_the_span_groups(nlp, article, key):
    page = displacy.render(nlp(article), style="span", options={"spans_key": key}, jupyter=False)
    assert "NEEDED" in page
