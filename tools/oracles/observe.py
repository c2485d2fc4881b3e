"""What a tokenizer does with an input, as plain data.

Run as a script, it answers pickled questions about its own interpreter, which may be as old
as 3.8.
"""

import ast
import pickle
import sys
import warnings


class Reader:
    def __init__(self, chunks, end):
        self.chunks = iter(chunks)
        self.end = end
        self.calls = 0

    def __call__(self):
        self.calls += 1
        return next(self.chunks, self.end)


def describe(error):
    # A decoding error's arguments are the codec's business, and differ between versions.
    return type(error).__name__, () if isinstance(error, UnicodeError) else error.args


def drain(module, function, reader, options):
    """Return the tokens, each with the reads so far; the error; the warnings; and two counts."""
    names = module.tok_name
    tokens = []
    error = None
    eager_calls = None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            stream = function(reader, **options)
            eager_calls = reader.calls
            for number, string, start, end, line in stream:
                tokens.append((names[number], string, start, end, line, reader.calls))
        except Exception as raised:
            error = describe(raised)
    warned = [(str(w.message), w.filename, w.lineno) for w in caught if w.category is SyntaxWarning]
    return tokens, error, warned, (eager_calls, reader.calls)


def text(module, chunks, **options):
    return drain(module, module.generate_tokens, Reader(chunks, ""), options)


def binary(module, chunks, **options):
    return drain(module, module.tokenize, Reader(chunks, b""), options)


def detect(module, chunks, **options):
    reader = Reader(chunks, b"")
    try:
        return module.detect_encoding(reader, **options), None, reader.calls
    except Exception as error:
        return None, describe(error), reader.calls


def untokenize(module, tokens, **options):
    """Return what five-tuples give, and what two-tuples give."""
    placed = [(getattr(module, token[0]), *token[1:5]) for token in tokens]
    results = []
    for given in placed, [token[:2] for token in placed]:
        try:
            results.append(module.untokenize(given, **options))
        except Exception as error:
            results.append(describe(error))
    return results


def parse(module, source):
    """Return None if the source compiles, or else the error's message and row."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            ast.parse(source)
        except SyntaxError as error:
            return error.msg, error.lineno
        except (ValueError, MemoryError, RecursionError, SystemError) as error:
            return f"{type(error).__name__}: {error}", None
    return None


def classes(module, characters):
    """Return the Unicode version, and four facts about each character, or about all."""
    import unicodedata

    facts = [
        (unicodedata.category(c) != "Cn", c.isalnum(), ("_" + c).isidentifier(), c.isidentifier())
        for c in characters or map(chr, range(0x110000))
    ]
    return unicodedata.unidata_version.rpartition(".")[0], facts


def serve():
    import tokenize

    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    while questions.peek(1):
        operation, argument = pickle.load(questions)
        answers.write(pickle.dumps(globals()[operation](tokenize, argument), 4))
        answers.flush()


if __name__ == "__main__":
    serve()
