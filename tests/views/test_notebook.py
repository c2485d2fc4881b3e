from html.parser import HTMLParser

import toklex


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.titles, self.text = set(), [], ""
        self.feed(toklex.lex(source)._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.titles += [value for name, value in attributes if name == "title"]

    def handle_data(self, data):
        self.text += data


def test_source_stays_text():
    source = "a  = '</pre><script>&amp;' < b  # \"><img src=x>\n"
    page = Page(source)
    assert page.text == source
    assert page.tags == {"div", "pre", "code", "span"}


def test_types_and_faults_show_on_hover():
    page = Page("if a:\n    (b)\n  \u202e\udc80\n  c")
    assert {"NAME", "OP (LPAR)"} <= set(page.titles)
    assert any(title.startswith("ERRORTOKEN\nstray-character") for title in page.titles)
    assert "\\u202e\\x80" in page.text
    assert "line 3: stray-character" in page.text


def test_long_sources_are_cut():
    for source in "a\n" * 100_000, "'" + "a" * 1_000_000 + "'", "$ " * 100_000:
        assert len(toklex.lex(source)._repr_html_()) < 1_000_000
        assert "cut:" in Page(source).text
