from toklex._language cimport kinds
from toklex._table.table cimport Table

cpdef partners_of(Table table)
cpdef paired(Table table, dict opener_of)
