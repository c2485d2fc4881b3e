- id: toklex
  name: toklex check
  description: Report every lexical fault in Python files and notebooks. It is not a parser.
  entry: toklex check
  language: python
  types_or: [python, pyi, jupyter]
