cimport cython
from toklex._language cimport kinds
from toklex._scanner cimport primitives
from toklex._stream cimport objects
from toklex._stream.writing.loose cimport LooseWriter
from toklex._stream.writing.placed cimport PlacedWriter

cdef const unsigned char* _KINDS
cdef int _MOST_PARTS

@cython.locals(loose=LooseWriter)
cdef _write(iterable, PlacedWriter placed)
@cython.locals(index=cython.longlong)
cdef int _kind_of(number) except -1
