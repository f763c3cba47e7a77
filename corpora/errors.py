class InputError(Exception):
    """Something that the user gave cannot be used. The message is one line with the cause."""


class UnreadableError(Exception):
    """Bytes hold no usable text. The message is the reason; the caller knows the file's name."""


def input_error(path: object, cause: object) -> InputError:
    """One printable line, whatever characters the file's name holds."""
    line = f"{path}: {cause}"
    return InputError("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
