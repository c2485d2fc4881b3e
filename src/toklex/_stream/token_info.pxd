from toklex._stream cimport objects
