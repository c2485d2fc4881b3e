"""Compares the stream with a reference, and excuses only the documented departures.

Where it can, a departure is checked exactly: the reference is asked about a tamed copy of the
input, such as one with LF for each lone CR, and the answers must then be the same.
"""

import io
import re
from functools import partial

import toklex
from tools.oracles import lone_cr, observe
from tools.oracles.lone_cr import as_text, has_lone_cr

FORGIVING = ("3.8", "3.9", "3.10", "3.11")
SURROGATE = re.compile("[\ud800-\udfff]")
ROW_ERRORS = ("unexpected EOF in multi-line statement", "unexpected character after line")
SOURCE_ERRORS = ("TokenError", "IndentationError", "TabError")


class DifferenceError(AssertionError):
    def __init__(self, what, ours, theirs):
        super().__init__(f"{what}\n  toklex:    {ours!a}\n  reference: {theirs!a}"[:3000])


def split(source):
    """Return the lines that a file's `readline` gives."""
    return tuple(io.BytesIO(source) if isinstance(source, bytes) else io.StringIO(source))


def judge(chunks, version, ask):
    """Check every operation on an input. Return the names of the departures that it needed."""
    excuses = set()
    is_binary = bool(chunks) and isinstance(chunks[0], bytes)
    ours = (observe.binary if is_binary else observe.text)(toklex, chunks, version=version)
    if is_binary:
        judge_detection(chunks, version, ask, excuses)
    judge_tokens("binary" if is_binary else "text", chunks, ours, version, ask, excuses)
    if ours[1] is None:
        judge_untokenize(chunks, ours[0], version, ask, excuses)
    return excuses


def map_text(value, change):
    if isinstance(value, str):
        return change(value)
    if isinstance(value, (list, tuple)):
        return type(value)(map_text(item, change) for item in value)
    return value


def judge_detection(chunks, version, ask, excuses):
    ours = observe.detect(toklex, chunks, version=version)
    if has_lone_cr(chunks):
        excuses.add("lone CR")
        theirs = lone_cr.ask_about_encoding(ask, chunks)
    else:
        theirs = ask("detect", chunks)
    if ours != theirs:
        raise DifferenceError("detect_encoding", ours, theirs)


def judge_tokens(operation, chunks, ours, version, ask, excuses):
    plain_ask = ask
    views = []  # applied to both answers before they are compared
    if version in FORGIVING and any(t[0] == "ERRORTOKEN" and t[2][0] < t[3][0] for t in ours[0]):
        excuses.add("string state")
        ask = partial(without_string_leak, ask)
    if has_lone_cr(chunks):
        excuses.add("lone CR")
        ask = partial(lone_cr.ask_about_tokens, ask, is_regex=version in FORGIVING)
    if operation == "text" and version not in FORGIVING and SURROGATE.search("".join(chunks)):
        excuses.add("surrogate")
        check_text_is_kept(ours[0])
        chunks, ours = map_text((chunks, ours), lambda s: SURROGATE.sub("\ue000", s))

    def answers():
        pair = ours, ask(operation, chunks)
        for view in views:
            pair = tuple(map(view, pair))
        return pair

    mine, theirs = answers()
    if mine == theirs:
        return
    if version in FORGIVING:
        tamed = with_plain_letters(chunks, ours[0], plain_ask)
        if tamed != chunks and not explain(mine, theirs, chunks, version, set()):
            excuses.add("identifier")
            check_text_is_kept(ours[0])
            chunks = tamed
            views += [with_words_joined, without_non_ascii]
            mine, theirs = answers()
    if not explain(mine, theirs, chunks, version, excuses):
        same = next((i for i, (a, b) in enumerate(zip(mine[0], theirs[0])) if a != b), None)  # noqa: B905
        same = min(len(mine[0]), len(theirs[0])) if same is None else same
        raise DifferenceError(operation, *[(a[0][same : same + 3], *a[1:]) for a in (mine, theirs)])


def with_words_joined(answer):
    """In `²℘` only the NAME is an identifier, but with a plain letter there is one word."""
    tokens = []
    for token in answer[0]:
        last = tokens[-1] if tokens else ("", "")
        if token[0] == "NAME" and last[0] == "OP" and not last[1].isascii() and last[3] == token[2]:
            tokens[-1] = ("OP", last[1] + token[1], last[2], *token[3:])
        else:
            tokens.append(token)
    return tokens, *answer[1:]


def without_non_ascii(answer):
    return map_text(answer, lambda s: re.sub(r"[^\0-\x7f]", "z", s))


def check_text_is_kept(tokens):
    for name, string, start, end, line, _ in tokens:
        if string and line and start[0] == end[0] and not line.startswith(string, start[1]):
            raise DifferenceError("a token is not its line's text", (name, string), line)


def with_plain_letters(chunks, tokens, ask):
    """Put a plain letter for each character of our names that the target's compiler allows."""
    in_names = {
        (start[0], column)
        for name, _, start, end, *_ in tokens
        if name == "NAME"
        for column in range(start[1], end[1])
    }

    def plain(character, place):
        if character.isascii() or place not in in_names:
            return character
        return "z" if ask("classes", character)[1][0][2] else character

    def tame(row, chunk):
        if isinstance(chunk, str):
            return "".join(plain(c, (row, column)) for column, c in enumerate(chunk))
        bom = b"\xef\xbb\xbf" if row == 1 and chunk.startswith(b"\xef\xbb\xbf") else b""
        try:
            return bom + tame(row, chunk[len(bom) :].decode(tokens[0][1])).encode(tokens[0][1])
        except (UnicodeError, LookupError, IndexError):
            return chunk

    return tuple(tame(row, chunk) for row, chunk in enumerate(chunks, 1))


def explain(ours, theirs, chunks, version, excuses):
    """Find the departures that account for all that differs. Say whether there are any."""
    if ours == theirs:
        return True
    rules = FORGIVING_RULES if version in FORGIVING else EXACTING_RULES
    for name, rule in rules.items():
        if rule(ours, theirs, chunks):
            excuses.add(name)
            return True
    return False


def lacks_final_newline(ours, theirs, chunks):
    added = [token for token in ours[0] if token[:2] == ("NEWLINE", "")]
    rest = [token for token in ours[0] if token not in added]
    if len(added) != 1 or (rest, *ours[1:]) != theirs:
        return False
    return bool(re.search(r"(^|\r)[ \t\f]*#", as_text(chunks[added[0][2][0] - 1])))


def without_string_leak(ask, operation, chunks):
    """After a broken continued string, the reference breaks the next triple-quoted one too.

    It is asked with each broken string closed, and its own error token is then put back.
    """
    chunks, broken = list(chunks), {}
    while True:
        tokens, *rest = ask(operation, tuple(chunks))
        token = next((t for t in tokens if t[0] == "ERRORTOKEN" and t[2][0] < t[3][0]), None)
        later = "".join(map(as_text, chunks[token[3][0] :])) if token else ""
        if "'''" not in later and '"""' not in later:
            break
        broken[token[2]] = token
        quote = re.search("['\"]", token[1])[0]
        chunks[token[3][0] - 1] = lone_cr.like(chunks[0], quote + "\n")
    closed_rows = {token[3][0] for token in broken.values()}
    kept = (t for t in tokens if t[0] not in ("NEWLINE", "NL") or t[2][0] not in closed_rows)
    return [broken.get(t[2], t) if t[0] == "STRING" else t for t in kept], *rest


def points_outside_row(ours, theirs, chunks):
    if not (ours[1] and theirs[1] and ours[1][0] == theirs[1][0] == "TokenError"):
        return False
    (message, (row, column)), (their_message, (their_row, their_column)) = ours[1][1], theirs[1][1]
    if not message.startswith(ROW_ERRORS) or (message, row) != (their_message, their_row):
        return False
    line = chunks[row - 1]
    if isinstance(line, bytes):
        line = line.removeprefix(b"\xef\xbb\xbf" if row == 1 else b"").decode(ours[0][0][1])
    rest_is_same = (ours[0], *ours[2:]) == (theirs[0], *theirs[2:])
    return rest_is_same and their_column > 0 and column == len(line) + (line[-1] not in "\r\n")


def replaces_bad_bytes(ours, theirs, chunks):
    if ours[1] != ("UnicodeDecodeError", ()) or ours[0] != theirs[0][: len(ours[0])]:
        return False
    for row, chunk in enumerate(chunks, 1):
        try:
            chunk.decode(ours[0][0][1])
        except UnicodeDecodeError:
            return all(token[3][0] >= row for token in theirs[0][len(ours[0]) :])
    return False


def cannot_replace(ours, theirs, chunks):
    """The idna codec refuses to replace bad bytes even where there are none."""
    refused = theirs[1] == ("UnicodeError", ()) and [t[1] for t in theirs[0]] == ["idna"]
    return refused and ours[0][:1] == theirs[0]


def crashes(ours, theirs, chunks):
    crash_names = "SystemError", "UnicodeDecodeError", "MemoryError", "ValueError"
    if not theirs[1] or theirs[1][0] not in crash_names:
        return False
    if not re.search(r"(?s)\0|['\"].*{.*=", "".join(map(as_text, chunks))):
        return False  # only a NUL or a debug field is known to crash it
    ends_well = ours[1] is None or ours[1][0] in (*SOURCE_ERRORS, "UnicodeDecodeError")
    return ends_well and ours[0][: len(theirs[0])] == theirs[0]


def holds_stale_line(ours, theirs, chunks):
    """After f"{a) the reference measures indentation against the wrong line."""
    depth = 0
    for index, token in enumerate(ours[0]):
        depth += token[0].endswith("STRING_START") - token[0].endswith("STRING_END")
        if depth and token[0] == "NEWLINE":
            rest, their_rest = ours[0][index:], theirs[0][index:]
            kept, their_kept = ([t for t in ts if t[0] != "INDENT"] for ts in (rest, their_rest))
            if ours[0][:index] != theirs[0][:index] or len(rest) != len(their_rest):
                return crashes((kept, *ours[1:]), (their_kept, *theirs[1:]), chunks)
            errors = [error and (error[0], error[1][:1]) for error in (ours[1], theirs[1])]
            is_cut_short = errors[0] and errors[0][0] == "UnicodeDecodeError"
            return kept == their_kept and (errors[0] == errors[1] or is_cut_short)
    return False


def misplaces_inner_indent(ours, theirs, chunks):
    """Indentation inside a chunk of several lines throws the reference's columns off."""
    quoted = [a[1][1][1][3] for a in (ours, theirs) if a[1] and a[1][0] in SOURCE_ERRORS[1:]]
    quotes_held_lines = len(quoted) == 2 and "\n" in quoted[0] and quoted[1].endswith(quoted[0])
    if not quotes_held_lines and not any(t[0] == "INDENT" and t[2][1] < 0 for t in theirs[0]):
        return False
    # With the columns off, a lone CR cannot be put back into the reference's line ends.
    textless = ("INDENT", "NEWLINE", "NL") if has_lone_cr(chunks) else ("INDENT",)
    mine, other = ([t[0] if t[0] in textless else t[:2] for t in a[0]] for a in (ours, theirs))
    return mine == other and (ours[1] and ours[1][1][:1]) == (theirs[1] and theirs[1][1][:1])


FORGIVING_RULES = {"final NEWLINE": lacks_final_newline}
EXACTING_RULES = {
    "error column": points_outside_row,
    "undecodable bytes": replaces_bad_bytes,
    "idna": cannot_replace,
    "reference crash": crashes,
    "stale line": holds_stale_line,
    "indent in a chunk": misplaces_inner_indent,
}


def judge_untokenize(chunks, tokens, version, ask, excuses):
    tokens = tuple(token[:5] for token in tokens)
    ours = observe.untokenize(toklex, tokens, version=version)
    theirs = ask("untokenize", tokens)
    text = "".join(token[1] for token in tokens if token[0] != "ENCODING")
    wanted = [token[:2] for token in tokens]
    # A reader that cuts lines elsewhere than a file does gives tokens that no file gives.
    is_file = split(chunks[0][:0].join(chunks)) == chunks if chunks else True
    is_file &= not any("\n" in t[4][:-1] for t in tokens if t[0] == "NEWLINE")  # as utf-7 can
    for mode, mine, other in zip(("placed", "loose"), ours, theirs, strict=True):
        comes_back = read_back(mine, version) == wanted
        if gist(mine, tokens) not in (gist(other, tokens), gist(text, tokens)):
            raise DifferenceError(f"untokenize, {mode}, is not the tokens' text", mine, tokens)
        if mine == other:
            if comes_back or not is_file:
                continue
            excuse = why_no_text_serves(mode, tokens)
        elif comes_back and mode == "placed" and has_lone_cr(chunks):
            excuse = "lone CR"  # the reference expects a new row after each line end
        elif not is_file or not comes_back:
            excuse = why_no_text_serves(mode, tokens) if is_file else "untokenize round trip"
            excuse = excuse if read_back(other, version) != wanted else None
            excuse = excuse or (not is_file and why_texts_differ(mode, mine, other, tokens))
        elif read_back(other, version) != wanted:
            excuse = "untokenize round trip"
        else:
            excuse = why_texts_differ(mode, mine, other, tokens)
        if not excuse:
            raise DifferenceError(f"untokenize, {mode}", mine, other)
        excuses.add(excuse)


def gist(source, tokens):
    """Return a text less all that spacing may change, or the class of the error in its place."""
    if isinstance(source, tuple):
        return source[:1]
    if isinstance(source, bytes):
        source = source.decode(tokens[0][1])
    source = re.sub(r"[ \t\f\r\n\\\ufeff]", "", source)
    return re.sub(r"([{}])\1+", r"\1", source)


def read_back(source, version):
    if isinstance(source, tuple):
        return None
    reads = observe.binary if isinstance(source, bytes) else observe.text
    tokens, error, *_ = reads(toklex, split(source), version=version)
    return None if error else [token[:2] for token in tokens]


def why_texts_differ(mode, ours, theirs, tokens):
    """Both texts tokenize well. Only two departures, and the lone CR, let them differ."""
    if isinstance(ours, tuple) or isinstance(theirs, tuple):
        return None
    ours, theirs = as_text(ours), as_text(theirs)
    if mode == "placed":
        joins = re.compile(r"[^\S\r\n]*\\(\r\n?|\n)")
        if joins.sub("\\\\\n", ours) == joins.sub("\\\\\n", theirs):
            return "blanks before a backslash"
        is_copied = re.search(r"[\r\n][ \t\f]+\\", theirs)  # from the line above
        if is_copied and re.sub(r"[\s\\]", "", ours) == re.sub(r"[\s\\]", "", theirs):
            return "blanks before a backslash"
    elif any(token[0].endswith("STRING_START") for token in tokens):
        is_same = re.sub("[ \t\f]", "", ours) == re.sub("[ \t\f]", "", theirs)
        if is_same and len(ours) <= len(theirs):
            return "spaces in a field"
    return None


def why_no_text_serves(mode, tokens):
    """Name the two sorts of tokens that come back from neither side's text.

    An error token, such as a lone quote, may join others once lines are respaced. Two-tuples
    cannot tell a statement of one backslash from one that the caller emptied.
    """
    names = " ".join(t[0] for t in tokens if t[0] not in ("ENCODING", "INDENT", "DEDENT", "NL"))
    if any(token[0] == "ERRORTOKEN" for token in tokens):
        return "error token"
    last_two = names.replace("COMMENT", "").split()[-3:-1]
    ends_in_bare_join = last_two in (["NEWLINE"], ["NEWLINE"] * 2)
    has_empty_statement = re.search(r"(^|NEWLINE )(COMMENT )*NEWLINE", names)
    if has_empty_statement and (mode == "loose" or (ends_in_bare_join and not tokens[-2][4])):
        return "empty statement"
    return None
