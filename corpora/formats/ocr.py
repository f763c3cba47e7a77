"""What is known of OCR without loading it."""

from importlib.util import find_spec

ADVICE = 'install OCR with: python -m pip install ".[ocr]"'
LONG_SIDE = 2_200  # pixels, at which a page's small print is still recognised


def is_installed() -> bool:
    return find_spec("rapidocr") is not None
