"""Optional dependencies."""

from importlib import import_module
from typing import Any


class MissingExtraError(ModuleNotFoundError):
    pass


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        message = (
            f"{purpose} needs {package}: run `pip install {package}`,"
            f" or install toklex with its extra, as toklex[{extra}]"
        )
        raise MissingExtraError(message, name=package) from error
