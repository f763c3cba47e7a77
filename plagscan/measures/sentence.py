"""The preparation that all methods share: words, language, stop words and negation."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from frames.runtime import wordpieces
from plagscan.text.languages import (
    ARABIC_FUNCTION_WORDS,
    ENGLISH_STOP_WORDS,
    lemma,
    stemmer,
    stop_words,
)
from plagscan.text.splitting import Split, normalise, plain, split_words


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NEGATORS = {
    "en": word_set("no not never nobody none nothing nowhere neither nor cannot noone without"),
    "ar": word_set("لا لم لن ليس ليست ليسوا ليسا لست لسنا عدم بعدم لعدم غير بغير بدون دون بلا"),
}
_NOT_NEGATED = {("not", "only"), ("not", "just"), ("no", "doubt"), ("غير", "ان"), ("لا", "بد")}
_ARABIC_STOP_WORDS = {
    joined + word for word in ARABIC_FUNCTION_WORDS | NEGATORS["ar"] for joined in ("", "و")
}
_PERSIAN_OR_URDU = frozenset("پچژگکیےٹڈڑں")


@dataclass(frozen=True)
class Sentence:
    text: str
    language: str
    split: Split
    words: list[str]  # normalised; a lone tatweel or vowel mark leaves ""

    @cached_property
    def content(self) -> list[int]:
        """The places of the words that are not stop words; all places if there are no others."""
        skipped = _ARABIC_STOP_WORDS if self.language == "ar" else stop_words(self.language)
        places = range(len(self.words))
        kept = [place for place in places if self.words[place] and self.words[place] not in skipped]
        return kept or list(places)

    @cached_property
    def negators(self) -> list[int]:
        following = [*self.words[1:], ""]
        return [
            place
            for place, word in enumerate(self.words)
            if negates(word, self.language) and (word, following[place]) not in _NOT_NEGATED
        ]

    @cached_property
    def pieces(self) -> list[str]:
        """Gaps and words in turn, free of disguises and vowel marks, for models that read text."""
        gaps, written = self.split.gaps, self.split.written
        return [plain(piece) for pair in zip(gaps, [*written, ""], strict=True) for piece in pair][
            :-1
        ]

    @property
    def spelled(self) -> str:
        return "".join(self.pieces)


def read_sentence(text: str, language: str | None = None) -> Sentence:
    text = text.encode(errors="replace").decode()  # a terminal can pass on broken characters
    split = split_words(text)
    words = [normalise(word) for word in split.written]
    return Sentence(text, language or _language(split.written), split, words if any(words) else [])


@lru_cache(100_000)
def root(word: str, language: str) -> str:
    """One spelling for all forms of a word. The stemmer catches what the dictionary lacks."""
    stem = stemmer(language)(lemma(word, language))
    # Both leave the person marker on many Arabic verbs in the present tense.
    return stem[1:] if language == "ar" and len(stem) > 3 and stem[0] in "يت" else stem


def negates(word: str, language: str) -> bool:
    negators = NEGATORS.get(language, frozenset())
    if language == "ar" and word.startswith(("و", "ف")) and word[1:] in negators:
        return word != "فلم"  # far more often "film" than "so not"
    return word in negators or (language == "en" and word.endswith("n't"))


def _language(written: list[str]) -> str:
    """A sentence is too little for an identifier alone: it needs signs of not being English."""
    words = [plain(word).lower() for word in written]
    words = [word for word in words if any(map(str.isalpha, word))]
    latin = [word for word in words if word[0] < "ɐ"]
    # Shorter stop words, such as "a", "no" and "do", are common in other languages too.
    english = sum(word in ENGLISH_STOP_WORDS for word in latin if len(word) > 2)
    mostly_latin = 2 * len("".join(latin)) >= len("".join(words))
    if mostly_latin:
        familiar = sum(wordpieces().token_to_id(word) is not None for word in latin)
        if familiar + english >= 0.9 * len(latin):
            return "en"
        foreign = sum(not word.isascii() or word in _foreign_stop_words() for word in latin)
        if foreign <= english + max(1, len(latin) / 4):
            return "en"
    arabic = [word for word in words if "\u0600" <= word[0] <= "\u06ff"]
    if 2 * len(arabic) > len(words) and _PERSIAN_OR_URDU.isdisjoint("".join(arabic)):
        return "ar"
    import py3langid

    guess = str(py3langid.classify(" ".join(words))[0])
    return "en" if mostly_latin and stop_words(guess).isdisjoint(words) else guess


@cache
def _foreign_stop_words() -> frozenset[str]:
    lists = map(stop_words, word_set("de es fr id it nl pl pt sv tr"))
    return frozenset(word for words in lists for word in words if word[1:]) - ENGLISH_STOP_WORDS
