"""What `lex` promises for any input."""

import re

import toklex
from tools.oracles import observe

PREFIX = re.compile(r"(?:[ \t\f]|\\\r\n|\\\r|\\\n)*")
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*\Z")


def checked(source, **options):
    """Lex a source, assert the promises, and return the tokens."""
    tokens = toklex.lex(source, **options)
    text = tokens.source
    if isinstance(source, bytes):
        assert tokens.to_bytes() == source
    else:
        assert text == source
    assert "".join(token.prefix + token.string for token in tokens) == text
    assert [token.type for token in tokens].index(toklex.ENDMARKER) == len(tokens) - 1

    row_starts = [line.start() for line in LINE.finditer(text)]
    blocks = fstrings = 0
    for index, token in enumerate(tokens):
        name = toklex.tok_name[token.type]
        assert token.string == text[token.offset : token.end_offset]
        bom = "\ufeff" if index == 0 and isinstance(source, str) else ""
        assert PREFIX.fullmatch(token.prefix.removeprefix(bom))
        assert row_starts[token.start[0] - 1] + token.start[1] == token.offset
        assert row_starts[token.end[0] - 1] + token.end[1] == token.end_offset
        blocks += (name == "INDENT") - (name == "DEDENT")
        fstrings += name.endswith("_START") - name.endswith("_END")
        assert min(blocks, fstrings) >= 0
        assert name != "ENCODING"
        assert name != "ERRORTOKEN" or tokens.diagnostics
    assert blocks == fstrings == 0
    for fault in tokens.diagnostics:
        assert 0 <= fault.offset <= fault.end_offset <= len(text)
        assert fault.message.isprintable()
    places = [(fault.offset, fault.code) for fault in tokens.diagnostics]
    assert len(set(places)) == len(places)
    assert places == sorted(places, key=lambda place: place[0])
    return tokens


def differs_from_stream(tokens, version, ask):
    """Return the first types and texts that differ, or an error that `tokenize` does not raise."""
    lines = tuple(filter(None, LINE.findall(tokens.source.removeprefix("\ufeff"))))
    streamed, error, *_ = observe.text(toklex, lines, version=version)
    if error:
        theirs = ask("text", tuple(re.sub(r"\r\Z", "\n", line) for line in lines))[1]
        return None if theirs and theirs[0] == error[0] else error
    lexed = []
    for token in tokens:
        name, text = toklex.tok_name[token.type], token.string
        is_doubled = name.endswith("_MIDDLE") and text.endswith(("{{", "}}"))
        lexed.append((name, text[:-1] if is_doubled else text))
    streamed = [token[:2] for token in streamed]
    pairs = zip([*lexed, None], [*streamed, None], strict=False)
    return next((pair for pair in pairs if pair[0] != pair[1]), None)
