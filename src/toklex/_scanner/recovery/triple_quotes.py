"""After a triple-quoted string that lost one of its ends.

The rest of the file is then inside out: code is in strings, and docstrings are code. The first
fault may be far below. This module guesses at the string that began it, and at where it was meant
to end. Only a scan that tries a guess, and finds less disorder, makes it a diagnostic.
"""

import re

from toklex._language import faults, keywords, kinds
from toklex._language.faults import Fault
from toklex._scanner import names
from toklex._scanner.recovery.recovering_scan import RecoveringScan

_REACH = 20_000  # how many characters of a string are read for prose
_MOST_TRIES = 24
_HEADER = (
    r"(?<![^\r\n])[ \t]*(?:(?:async |def |class |\))[^\r\n]*|[^\r\n]*(?:\)|-> \S+)):"
    r"[ \t]*(?:#[^\r\n]*)?[\r\n]"
)
_BEFORE_OPENER = r"(?:[=(]|\breturn|, )[ \t]*[rRuUbBfF]{0,2}\Z"
_CODE = (
    r"(?:async |def |class |import |from \S+ import|return\b|raise\b|pass\b|yield\b|del |assert "
    r"|await |global |try:|\.\.\.\s*[\r\n]|@\w|#|[)\]}]|\w[\w.\[\]'\", *-]*(?::[^=\r\n]+|[-+*|])?= "
    r"|[\w.]+\(|(?:if|elif|else|for|while|with|match)\b[^\r\n]*[:(\[{,\\](?: +#[^\r\n]*)?[\r\n])"
)
_TWO_WORDS = r"[^\W\d]{2},? [^\W\d]"
_OF_PROSE = (faults.STRAY_CHARACTER, faults.INVALID_NUMBER, faults.BAD_CONTINUATION)


def guesses(scan: RecoveringScan, after: int) -> list[Fault]:
    """Return the likeliest strings from an offset on, each as the fault that it would be."""
    source = scan.window.source
    places = [fault.start for fault in scan.faults if fault.start >= after]
    if not places:
        return []
    first_fault, last_fault = min(places), max(places)
    strings = [span for span in _triple_quoted(scan) if after <= span[0] <= last_fault]
    suspects = [span for span in strings if _ends_at_an_opener(source, span[1])][:1]
    suspects += [span for span in strings if span[0] <= first_fault][-1:]
    suspects += [span for span in strings if span[0] > first_fault][:1]

    found = []
    for start, end in dict.fromkeys(suspects):
        body = _body(source, start)
        quotes = source[body - 3 : body]
        opener = _lost_opener(source, body - 3)
        if opener >= after:
            fault = Fault(faults.UNCLOSED_STRING, opener, body, quotes=quotes, lacks_opener=True)
            found.append(fault)
        if (meant_end := _meant_end(scan, start, end - 3 * source.endswith(quotes, body, end))) > 0:
            found.append(Fault(faults.UNCLOSED_STRING, start, meant_end, quotes=quotes))
    return found


def disorder(scan: RecoveringScan) -> int:
    """Weigh the faults. A string that seems to hold code may hide one, so it weighs more."""
    source = scan.window.source
    guessed = {fault.start for fault in scan.faults if fault.end < len(source)}
    weight = 2 * len(scan.faults)
    for start, end in _triple_quoted(scan):
        if start not in guessed:
            is_closed = source.endswith(("'''", '"""'), _body(source, start), end)
            weight += 3 * (not is_closed or _ends_at_an_opener(source, end))
    return weight


def _triple_quoted(scan: RecoveringScan) -> list[tuple[int, int]]:
    spans, chars = scan.spans, scan.window.chars
    found = []
    depth = start = 0
    for index in range(spans.count):
        kind = spans.kinds[index]
        start = start if depth else spans.starts[index]
        depth += (kind in kinds.STARTS) - (kind in kinds.ENDS)
        ends_string: bool = not depth and (kind == kinds.STRING or kind in kinds.ENDS)
        if ends_string and spans.ends[index] > start + 2:
            quote = start
            while chars[quote] not in "'\"" and quote < start + 2:
                quote += 1
            if chars[quote] in "'\"" and chars[quote] == chars[quote + 1] == chars[quote + 2]:
                found.append((start, spans.ends[index]))
    return found


def _body(source: str, start: int) -> int:
    return start + 3 + (source[start] not in "'\"") + (source[start + 1] not in "'\"")


def _line_start(source: str, pos: int) -> int:
    floor = max(pos - 500, 0)
    return max(source.rfind("\n", floor, pos), source.rfind("\r", floor, pos), floor - 1) + 1


def _ends_at_an_opener(source: str, end: int) -> bool:
    """Do the closing quotes stand where a string would open, as after `def f():` or `x = `?"""
    if re.match(r"[^\s)\]},.;:%#+'\"\\]", source[end : end + 1]):
        return True
    return _is_place_of_opener(source, end - 3)


def _is_place_of_opener(source: str, quotes: int) -> bool:
    line_start = _line_start(source, quotes)
    before = source[line_start:quotes]
    if before.strip() not in ("", "r", "u", "f", "b"):
        return bool(re.search(_BEFORE_OPENER, before))
    above = source[max(line_start - 500, 0) : line_start].rstrip()
    above = above[_line_start(above, len(above)) :]
    return above.endswith("(") or bool(re.match(_HEADER, above + "\n"))


def _lost_opener(source: str, quotes: int) -> int:
    """If these quotes can only be meant to close a docstring, return where its text starts."""
    if _is_place_of_opener(source, quotes) or source[quotes + 3 : quotes + 4].strip():
        return -1
    floor = _line_start(source, max(quotes - _REACH, 0))
    headers = [header.end() for header in re.compile(_HEADER).finditer(source, floor, quotes)]
    start = headers[-1] if headers else floor
    blanks = re.compile(r"(?:\s|#[^\r\n]*)*").match(source, start, quotes)
    start = blanks.end() if blanks else start
    if not re.compile(_TWO_WORDS).search(source, start, quotes):
        return -1
    return -1 if source[start].isdigit() or re.compile(_CODE).match(source, start) else start


def _meant_end(scan: RecoveringScan, start: int, end: int) -> int:
    """Return the end of the last line of prose before the code in a string, or 0 if it has none."""
    source = scan.window.source
    lead = source[_line_start(source, start) : start]
    indentation = len(lead) - len(lead.lstrip())
    code = re.compile(rf"(?<=[\r\n])[ \t]{{0,{indentation}}}(?={_CODE})")
    end = min(end, start + _REACH)
    pos = start + 1
    for _ in range(_MOST_TRIES):
        line = code.search(source, pos, end)
        if line is None:
            return 0
        prose = _first_prose(RecoveringScan(source[line.start() : end], scan.dialect, True))
        if prose < 0:
            return start + len(source[start : line.start()].rstrip())
        pos = line.start() + prose + 1
    return 0


def _first_prose(scan: RecoveringScan) -> int:
    """Return the offset of the first thing that no code holds, as two names in a row; or -1."""
    scan.scan_from(0)
    found = [f.start for f in scan.faults if f.code in _OF_PROSE or len(f.quotes) == 1]
    found += [scan.first_prompt] * (scan.first_prompt >= 0)
    spans = scan.spans
    follows_name: bool = False
    for index in range(spans.count):
        keyword = names.keyword_at(scan.window.chars, spans.starts[index], spans.ends[index])
        is_name: bool = spans.kinds[index] == kinds.NAME and keyword == keywords.NO_KEYWORD
        if is_name and follows_name:
            found.append(spans.starts[index])
            break
        follows_name = is_name
    return min(found, default=-1)
