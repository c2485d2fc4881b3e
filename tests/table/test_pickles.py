import copy
import gzip
import pickle

import pytest
from support import faults

import toklex
from tools.oracles.record import DATA

STORED_SOURCE = b"# coding: latin-1\nif f'{\xe9}':\r\n  (1 $\n"


def summary(tokens):
    fields = [(t.type, t.exact_type, t.prefix, t.string, t.start, t.index) for t in tokens]
    return fields, tokens.diagnostics, tokens.encoding, tokens.to_bytes()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles(protocol):
    tokens = toklex.lex(STORED_SOURCE, version="3.12", split_fstrings=False)
    whole, part, one = pickle.loads(pickle.dumps((tokens, tokens[2:5], tokens[3]), protocol))
    assert (summary(whole), summary(part)) == (summary(tokens), summary(tokens[2:5]))
    assert (whole, one) == (copy.deepcopy(tokens), tokens[3])
    edit = whole.edit()
    edit.delete(one)  # they are still of one source
    assert edit.text() == tokens.source.replace("f'{é}'", "")


@pytest.mark.parametrize("number", [1, 2])
def test_a_pickle_of_each_format_opens(number):
    tokens = pickle.loads((DATA / f"format-{number}.pickle").read_bytes())
    assert tokens.to_bytes() == STORED_SOURCE
    assert [toklex.tok_name[token.exact_type] for token in tokens] == (
        "COMMENT NL NAME FSTRING_START LBRACE NAME RBRACE FSTRING_END COLON NEWLINE INDENT LPAR"
        " NUMBER ERRORTOKEN NEWLINE DEDENT ENDMARKER"
    ).split()
    assert [fault.code for fault in tokens.diagnostics] == ["unclosed-bracket", "stray-character"]
    assert tokens.partner(tokens[4]) == tokens[6]
    assert faults(tokens.source) == [("unclosed-bracket", "("), ("stray-character", "$")]


def partners(tokens):
    return [other.index if (other := tokens.partner(token)) else -1 for token in tokens]


def test_format_1_has_the_partners_that_it_had():
    """The file holds broken sources' tokens, each with what `partner` gave in release 0.1.0."""
    saved = pickle.loads(gzip.decompress((DATA / "format-1-partners.pickle.gz").read_bytes()))
    assert len(saved) > 100
    for tokens, expected in saved:
        assert partners(tokens) == partners(pickle.loads(pickle.dumps(tokens))) == expected


@pytest.mark.parametrize("is_old", [False, True])
def test_any_flipped_bit_of_an_offset_is_refused(is_old):
    tokens = toklex.lex(STORED_SOURCE)
    data = (DATA / "format-1.pickle").read_bytes() if is_old else pickle.dumps(tokens)
    for column in bytes(tokens.offsets), bytes(tokens.end_offsets):
        for bit in range(8 * data.index(column), 8 * (data.index(column) + len(column))):
            damaged = bytearray(data)
            damaged[bit // 8] ^= 1 << bit % 8
            with pytest.raises(ValueError, match="damaged"):
                pickle.loads(damaged)
