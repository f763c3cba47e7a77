"""Where the text that was typed onto a page belongs among its printed lines."""

from collections import defaultdict

from corpora.formats.layout.lines import Line

_SHORTEST_ANSWER = 8  # words: less is a name or a date
_LONGEST_QUESTION = 120


def with_typed(printed: list[Line], typed: list[Line]) -> list[Line]:
    """Each typed text follows the nearest line that is above it or level with it."""
    if not typed:
        return printed
    after: dict[int, list[Line]] = defaultdict(list)
    for answer in sorted(typed, key=lambda line: (-round(line.baseline), line.left)):
        above = [
            (-line.baseline, number)
            for number, line in enumerate(printed)
            if line.baseline > answer.baseline - line.points / 2 and line.left < answer.right
        ]
        after[max(above, default=(0, -1))[1]].append(answer)
    return [*after[-1], *(one for n, line in enumerate(printed) for one in (line, *after[n]))]


def without_questions(blocks: list[list[Line]]) -> list[list[Line]]:
    """The paragraph above an answer is the teacher's, and the same in every student's file.

    An essay with a few remarks typed onto it is no worksheet, and keeps all its paragraphs.
    """
    if not any(block[0].typed_into for block in blocks):
        return blocks
    sizes = [sum(len(line.text.split()) for line in block) for block in blocks]
    typed = sum(size for size, block in zip(sizes, blocks, strict=True) if block[0].typed_into)
    answering = ("field", "box") if 3 * typed >= sum(sizes) else ("field",)
    questions = {
        number - 1
        for number, block in enumerate(blocks)
        if block[0].typed_into in answering and sizes[number] >= _SHORTEST_ANSWER
    }
    return [
        block
        for number, block in enumerate(blocks)
        if number not in questions or block[0].typed_into or sizes[number] > _LONGEST_QUESTION
    ]
