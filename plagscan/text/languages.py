"""Tells a text's language, and knows each language's stop words, stems and lemmas."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from plagscan.text.splitting import normalise, plain

ENGLISH_STOP_WORDS = frozenset(
    """a about above after again against all also am among an and another any are aren't as at be
    because been before being below between both but by can can't cannot could couldn't did didn't
    do does doesn't doing don't down during each either few for from further had hadn't has hasn't
    have haven't having he he's her here hers herself him himself his how however i i'd i'll i'm
    i've if in into is isn't it it's its itself just may me might more most much must my myself
    neither no nor not of off on once only onto or other our ours ourselves out over own same shall
    she she's should shouldn't so some such than that that's the their theirs them themselves then
    there there's these they they're this those though through thus to too under until up upon us
    very was wasn't we we're were weren't what when where whether which while who whom whose why
    will with within without won't would wouldn't yet you you're your yours yourself""".split()  # noqa: SIM905
)
# The general Arabic list comes from news: it lacks most pronouns, and has numbers and plain nouns.
ARABIC_FUNCTION_WORDS = frozenset(
    """في من الي علي عن مع ب ل ك و ف او ثم بل لكن ام اما حتي منذ عند لدي بين حول خلال عبر نحو
    فوق تحت امام خلف وراء داخل قبل بعد اثناء بينما حين عندما حيث اذا لو كي لكي ان انه انها بان لان
    هو هي هما هم هن انا نحن انت انتم هذا هذه هذان هاتان ذلك تلك هؤلاء اولئك هنا هناك هنالك
    الذي التي الذين اللذان اللتان اللاتي ما ماذا كل بعض اي ايضا جدا قد لقد سوف كما
    كان كانت كانوا يكون تكون تم يتم يقوم تقوم يقومون قام قامت له لها لهم به بها بهم فيه فيها
    منه منها عليه عليها عليهم اليه اليها عنه عنها معه معها لديه لديها لديهم""".split()  # noqa: SIM905
)
# About a quarter of English prose, and common words of no other language.
ONLY_ENGLISH = frozenset(
    """the and that with you they this it are have not from their which would be by or can were been
    there what when about because people should could these them than then more our your my his she
    if how who its into out up other only just get does very each some such any many but""".split()  # noqa: SIM905
)
# The identifier gives these labels to some ordinary Chinese, Arabic and English.
_VARIETIES = {"yue": "zh", "wuu": "zh", "arz": "ar", "ary": "ar", "pcm": "en"}
_SAMPLE = 400
_STEMMERS = {"LATIN": "en", "ARABIC": "ar", "CYRILLIC": "ru", "GREEK": "el", "DEVANAGARI": "hi"}
_LONGEST_STEM = 7


def language_of(words: Sequence[str]) -> str:
    """The ISO 639-1 code for these words."""
    import py3langid

    sample = " ".join(words[:: len(words) // _SAMPLE + 1])
    label = str(py3langid.classify(plain(sample).lower())[0])
    return _VARIETIES.get(label, label)


def stem(word: str) -> str:
    """From a normalised word alone, so that a copy matches whatever language is around it.

    Accents go, as capitals are often written without them.
    """
    if word.isascii():
        return stemmer("en")(word.replace("'", ""))[:_LONGEST_STEM]
    script = unicodedata.name(word[0], "").partition(" ")[0]
    if script in ("LATIN", "CYRILLIC", "GREEK", "DIGIT"):
        letters = unicodedata.normalize("NFD", word.replace("ı", "i").replace("'", ""))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return (stemmer(_STEMMERS[script])(word) if script in _STEMMERS else word)[:_LONGEST_STEM]


def is_stop_word(word: str, language: str) -> bool:
    """Without a list, shortness has to tell. Scripts that have no capitals are more compact."""
    listed = stop_words(language)
    return word in listed or (not listed and len(word) <= (3 if word.islower() else 2))


@cache
def stop_words(language: str) -> frozenset[str]:
    """Normalised function words; none for a language that has no list."""
    if language == "en":
        return ENGLISH_STOP_WORDS
    if language == "el":  # the library's list is of Ancient Greek
        return frozenset()
    from stop_words import safe_get_stop_words

    return frozenset(map(normalise, safe_get_stop_words(language)))


def lemma(word: str, language: str) -> str:
    """The normalised dictionary form, or the word itself where there is no dictionary."""
    import simplemma

    try:
        return normalise(simplemma.lemmatize(plain(word).lower(), language))
    except ValueError:
        return normalise(word)


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """Cuts a normalised word to its stem. Unlike a dictionary, it copes with misspelling."""
    import Stemmer

    try:
        stem: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        return lambda word: word[:6]
    return stem
