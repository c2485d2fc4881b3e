"""After a replacement field that is never closed.

A field may hold line ends and the string's own quote, so `f"{a" + b` looks fine for a while. The
first such place is kept as a checkpoint. When the field proves hopeless, the scan goes back there
and takes the rest for literal text.
"""

from toklex._language import faults, kinds
from toklex._language.faults import Fault
from toklex._native import primitives
from toklex._scanner import fstrings
from toklex._scanner.recovery.memory import Checkpoint, Recovery
from toklex._scanner.scan import AS_USUAL, Scan
from toklex._scanner.state.literals import FString


def mark(scan: Scan, recovery: Recovery, fstring: FString, word_start: int, pos: int) -> int:
    """Keep a checkpoint. Once too much has been scanned twice, end the field there at once."""
    checkpoint = _checkpoint(scan, recovery, fstring, word_start, pos)
    return AS_USUAL if recovery.may_rescan() else rewind(scan, recovery, checkpoint, pos)


def give_up(scan: Scan, recovery: Recovery, pos: int) -> int:
    """End the outermost doubtful field, which a statement or the end of input has shown up."""
    fstring = scan.fstrings.innermost
    assert fstring is not None
    _checkpoint(scan, recovery, fstring, pos, pos)
    return rewind(scan, recovery, recovery.checkpoints[0], pos)


def rewind(scan: Scan, recovery: Recovery, checkpoint: Checkpoint, reached: int) -> int:
    """Forget all that was scanned since a checkpoint, and go on from it in literal text."""
    while scan.fstrings.innermost is not checkpoint.fstring:
        assert scan.fstrings.innermost is not None
        recovery.drop_checkpoint(scan.fstrings.innermost)
        scan.fstrings.pop()
    recovery.rewind(checkpoint, reached)
    primitives.truncate(scan.spans, checkpoint.token_count)
    del scan.faults[checkpoint.fault_count :]
    scan.line.begin_code()
    scan.line.join(False)
    if checkpoint.word_start < checkpoint.pos:
        primitives.append(scan.spans, kinds.NAME, checkpoint.word_start, checkpoint.pos)
    close_fields(scan, recovery, checkpoint.fstring)
    return fstrings.scan_text(scan, checkpoint.fstring, checkpoint.pos)


def close_fields(scan: Scan, recovery: Recovery, fstring: FString) -> None:
    brace = scan.brackets.offset_of(fstring.base)
    if brace >= recovery.explained_before:
        scan.report(Fault(faults.UNCLOSED_FIELD, brace, brace + 1, letter=fstring.letter()))
    scan.brackets.cut_to(fstring.base)
    fstring.give_up_fields()
    recovery.drop_checkpoint(fstring)


def _checkpoint(
    scan: Scan, recovery: Recovery, fstring: FString, word_start: int, pos: int
) -> Checkpoint:
    checkpoint = recovery.checkpoint_of(fstring)
    if checkpoint is None:
        checkpoint = Checkpoint(fstring, word_start, pos, scan.spans.count, len(scan.faults))
        recovery.add_checkpoint(checkpoint)
    return checkpoint
