import random

import pytest

import toklex
from tools.inputs import sources

pa = pytest.importorskip("pyarrow")


def rows(tokens):
    def row(token):
        valid = "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in token.string)
        raw = None if valid == token.string else token.string.encode("utf-8", "surrogatepass")
        names = toklex.tok_name[token.type], toklex.tok_name[token.exact_type]
        fields = *names, valid, token.prefix, *token.start, *token.end, raw
        return dict(zip(toklex.arrow.SCHEMA.names, fields, strict=True))

    return [row(token) for token in tokens]


def test_to_arrow():
    rng = random.Random(0)
    for _ in range(200):
        tokens = toklex.lex(sources.generated(rng) + sources.soup(rng))
        for part in tokens, tokens[2:5], tokens[len(tokens) :]:
            table = part.to_arrow()
            table.validate(full=True)
            assert table.to_pylist() == rows(part)


SOURCES = ["é = 1\n", None, "", "f('a\n", "b"]


@pytest.mark.parametrize(
    "name", ["string", "large_string", "string_view", "binary", "large_binary", "dictionary"]
)
@pytest.mark.parametrize("shape", ["whole", "sliced", "chunked"])
def test_lex_column(name, shape):
    column = pa.array(SOURCES)
    column = (
        column.dictionary_encode() if name == "dictionary" else column.cast(getattr(pa, name)())
    )
    sources = SOURCES[1:4] if shape == "sliced" else SOURCES
    if shape != "whole":
        parts = [column[:2], column[2:2], column[2:]]
        column = column[1:4] if shape == "sliced" else pa.chunked_array(parts)
    lexed = toklex.arrow.lex_column(column)
    lexed.validate(full=True)
    assert isinstance(lexed, pa.ChunkedArray) == (shape == "chunked")
    assert [item and item["tokens"] for item in lexed.to_pylist()] == [
        None if source is None else rows(toklex.lex(source)) for source in sources
    ]


def test_diagnostics_encodings_and_version():
    column = pa.array([b"# coding: l1\nf'\xe9'", b"a\n '\xff'"])
    clean, faulty = toklex.arrow.lex_column(column, version="3.11").to_pylist()
    assert (clean["tokens"][2]["text"], clean["diagnostics"]) == ("f'é'", [])
    (fault,) = faulty["diagnostics"]
    assert (fault["code"], fault["start_row"], fault["start_column"]) == ("undecodable-bytes", 2, 2)


def test_a_large_column_comes_in_chunks(monkeypatch):
    whole = toklex.arrow.lex_column(pa.array(SOURCES))
    monkeypatch.setattr(toklex.arrow, "_CHUNK_SIZE", 2)
    chunked = toklex.arrow.lex_column(pa.chunked_array([SOURCES]))
    assert chunked.num_chunks > 1
    assert chunked.combine_chunks() == toklex.arrow.lex_column(pa.array(SOURCES)) == whole


def test_empty_and_wrong_columns():
    assert toklex.arrow.lex_column(pa.array([], pa.string())).type == toklex.arrow.LEXED
    assert toklex.arrow.lex_column(pa.array([None])).to_pylist() == [None]
    for wrong in ["a"], pa.array([1]):
        with pytest.raises(TypeError, match="lex_column"):
            toklex.arrow.lex_column(wrong)


def test_run_end_encoded_and_fixed_size_columns():
    compute = pytest.importorskip("pyarrow.compute")
    plain = pa.array([b"a", b"a", None, b"b"])
    for column in compute.run_end_encode(plain), plain.cast(pa.binary(1)):
        assert toklex.arrow.lex_column(column) == toklex.arrow.lex_column(plain)
