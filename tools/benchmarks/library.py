"""The library's rows. Each is a name, our work, and the work that it is compared with."""

import ast
import collections
import io
import random
import sys
import threading
import tokenize
import warnings
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

import toklex
from tools.inputs import sources

EXPRESSIONS = ["2*x + 1"] * 20_000


def sample(texts, size=2_000_000):
    chosen = []
    for text in random.Random(0).sample(texts, len(texts)):
        chosen.append(text)
        size -= len(text)
        if size < 0:
            break
    return chosen


def drain(module, texts):
    for text in texts:
        for _ in module.generate_tokens(io.StringIO(text).readline):
            pass


def drain_bytes(module, files):
    for data in files:
        for _ in module.tokenize(io.BytesIO(data).readline):
            pass


def as_lists(module, texts):
    for text in texts:
        list(module.generate_tokens(io.StringIO(text).readline))


def untokenize_all(module, token_lists):
    for tokens in token_lists:
        module.untokenize(tokens)


def detect_all(module, files):
    for data in files:
        module.detect_encoding(io.BytesIO(data).readline)


def lex_all(texts):
    for text in texts:
        toklex.lex(text)


def lex_strings(texts):
    for text in texts:
        for token in toklex.lex(text):
            token.string  # noqa: B018


def rename(text):
    tokens = toklex.lex(text)
    edit = tokens.edit()
    for token in tokens.select(toklex.NAME):
        if token.string == "self":
            edit.replace(token, "this")
    return edit.text()


def rename_with_tokenize_rt(text):
    import tokenize_rt

    tokens = tokenize_rt.src_to_tokens(text)
    for index, token in enumerate(tokens):
        if token.name == "NAME" and token.src == "self":
            tokens[index] = token._replace(src="this")
    return tokenize_rt.tokens_to_src(tokens)


def read_stream(module, texts):
    for text in texts:
        for token in module.generate_tokens(io.StringIO(text).readline):
            _ = token.type
            _ = token.string
            _ = token.start
            _ = token.end


def read_lexed(texts):
    for text in texts:
        for token in toklex.lex(text):
            _ = token.type
            _ = token.string
            _ = token.start
            _ = token.end


def read_exact_types(module, texts):
    for text in texts:
        for token in module.generate_tokens(io.StringIO(text).readline):
            _ = token.exact_type


def each(work):
    return lambda items: collections.deque(map(work, items), 0)


def both(work, data):
    return (lambda: work(toklex, data)), (lambda: work(tokenize, data))


def against_drain(work, texts):
    return (lambda: work(texts)), (lambda: drain(tokenize, texts))


def loops(texts):
    yield "a loop over lex", lambda: read_lexed(texts), lambda: read_stream(tokenize, texts)
    yield "a loop over the stream", *both(read_stream, texts)
    yield "a loop reading exact_type", *both(read_exact_types, texts)


def tools(texts):
    """What tool authors ask for. Each of ours starts from the text, so lexing is in its time."""
    from asttokens import ASTText
    from pygments.lexers.python import PythonLexer

    from toklex.pygments import ToklexLexer

    def utf16_positions(text):
        tokens = toklex.lex(text)
        for offset in tokens.offsets:
            tokens.position(offset, "utf-16")

    def our_texts(text, tree, nodes):
        tokens = toklex.lex(text)
        for node in nodes:
            _ = tokens.covering(node).text

    def their_texts(text, tree, nodes):
        found = ASTText(text, tree)
        for node in nodes:
            found.get_text(node, padded=False)

    with_emoji = [text + "# 😀\n" for text in texts]
    yield (
        "position(offset, 'utf-16') of each token",
        *against_drain(each(utf16_positions), with_emoji),
    )
    yield (
        "lex, positions('utf-16')",
        *against_drain(each(lambda t: toklex.lex(t).positions("utf-16")), with_emoji),
    )
    yield "lex, roles", *against_drain(each(lambda text: toklex.lex(text).roles), texts)
    yield "is_incomplete", *against_drain(each(toklex.is_incomplete), texts)

    some = texts[::4]
    warnings.simplefilter("ignore")
    trees = [(text + "# é\n", ast.parse(text)) for text in some]
    parsed = [(*pair, [n for n in ast.walk(pair[1]) if hasattr(n, "lineno")]) for pair in trees]
    yield (
        "covering(node).text, against ASTText",
        lambda: [our_texts(*file) for file in parsed],
        lambda: [their_texts(*file) for file in parsed],
    )
    strings = [token for text in texts for token in toklex.lex(text).select(toklex.STRING)]
    literals = [token.string for token in strings]
    yield (
        "value, against literal_eval",
        lambda: [token.value for token in strings],
        lambda: [ast.literal_eval(literal) for literal in literals],
    )

    def highlight(lexer):  # on a new thread, so that no round gains by what an earlier one kept
        with ThreadPoolExecutor(1) as thread:
            thread.submit(
                each(lambda text: collections.deque(lexer.get_tokens(text), 0)), some
            ).result()

    yield (
        "get_tokens, against PythonLexer",
        lambda: highlight(ToklexLexer()),
        lambda: highlight(PythonLexer()),
    )


def library(texts):
    yield from loops(texts)
    files = [text.encode() for text in texts]
    yield "generate_tokens, drained", *both(drain, texts)
    yield "tokenize on bytes", *both(drain_bytes, files)
    yield "list(generate_tokens())", *both(as_lists, texts)
    kept = [list(tokenize.generate_tokens(io.StringIO(text).readline)) for text in texts[::3]]
    yield "untokenize", *both(untokenize_all, kept)
    kept = [[token[:2] for token in tokens] for tokens in kept]
    yield "untokenize, two-tuples", *both(untokenize_all, kept)
    del kept
    yield "detect_encoding", *both(detect_all, files * (20_000 // len(files)))
    yield "lex", *against_drain(lex_all, texts)
    yield "lex, reading every string", *against_drain(lex_strings, texts)
    some = texts[::3]
    yield (
        "rename, against tokenize-rt",
        lambda: list(map(rename, some)),
        lambda: list(map(rename_with_tokenize_rt, some)),
    )


def cjk_texts():
    found = sources.read_texts(sources.python_files(sources.fetch(*sources.CJK_PACKAGES)))
    return sample([text for text in found if len(text.encode()) > 1.2 * len(text)])


def expressions():
    yield "generate_tokens, drained", *both(drain, EXPRESSIONS)
    yield "list(generate_tokens())", *both(as_lists, EXPRESSIONS)
    yield "lex", *against_drain(lex_all, EXPRESSIONS)


def threads(texts):
    def on_two(work):
        pair = [threading.Thread(target=work, args=(texts,)) for _ in range(2)]
        for step in threading.Thread.start, threading.Thread.join:
            collections.deque(map(step, pair), 0)

    if not getattr(sys, "_is_gil_enabled", lambda: True)():
        for name, work in ("stream", lambda some: read_stream(toklex, some)), ("lex", read_lexed):
            yield (
                f"loops over {name}, two against one",
                lambda w=work: on_two(w),
                lambda w=work: w(texts * 2),
            )


def against_release(old, texts, small):
    files, small_files = ([text.encode() for text in some] for some in (texts, small))
    for name, given in ("str", texts), ("bytes", files), ("small files as bytes", small_files):
        yield (
            f"lex of {name}",
            lambda g=given: each(toklex.lex)(g),
            lambda g=given: each(old.lex)(g),
        )


def peers(texts):
    import parso.python.tokenize
    import pytokens
    import tokenize_rt

    version = parso.utils.parse_version_string()
    ways = {
        "pytokens": (pytokens.tokenize, attrgetter("type", "start_index", "start_line", "end_col")),
        "parso": (
            lambda text: parso.python.tokenize.tokenize(text, version_info=version),
            attrgetter("type", "string", "start_pos", "end_pos"),
        ),
        "tokenize-rt": (
            tokenize_rt.src_to_tokens,
            attrgetter("name", "src", "line", "utf8_byte_offset"),
        ),
    }
    for name, (way, fields) in ways.items():

        def loop(texts, way=way, fields=fields):
            for text in texts:
                collections.deque(map(fields, way(text)), 0)

        yield name, lambda loop=loop: loop(texts[::3]), lambda: read_stream(tokenize, texts[::3])
