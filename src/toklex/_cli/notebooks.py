"""The code cells of a Jupyter notebook."""

import json


def code_cells(data: bytes) -> list[tuple[int, str]]:
    """Return each one's number, among cells of every sort, and its source."""
    try:
        notebook = json.loads(data)
        metadata = notebook.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language")
        language = language or metadata.get("language_info", {}).get("name") or "python"
        if not language.lower().startswith(("python", "ipython")):
            return []
        return [
            (number, "".join(cell["source"]))  # a string, or a list of them
            for number, cell in enumerate(notebook["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not a notebook, as its JSON is damaged: {error}") from None
    except (AttributeError, LookupError, TypeError):
        raise ValueError("not a notebook of format 4") from None
