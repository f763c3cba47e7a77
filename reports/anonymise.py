"""A result with numbers in place of students' names, and the key that leads back."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpora.documents import Absent, Document, Handin, Origin, Unread
from corpora.notes import sentence_and_names
from reports.findings import CheckedFile, Match
from reports.key import Key, KeyRow, read_key, respelled
from reports.names.finder import Names
from reports.result import Pair, Result
from reports.review import review
from reports.subjects import decisions_in
from reports.submissions import Submissions, digest
from reports.tables import as_text

PREFIXES: dict[Origin, str] = {"submission": "Student", "source": "Source", "archive": "Archived"}


def anonymise(result: Result, key_file: Path | None = None) -> tuple[Result, Key]:
    """Students who are in `key_file` already keep their numbers, and so their decisions."""
    files = [*result.files, *(Unread(one.submission, one.submission, "") for one in result.absent)]
    submissions = Submissions(result)
    key, rows = _extend(read_key(key_file) if key_file else [], files, submissions)
    row_of = {file.name: row for file, row in zip(files, rows, strict=True)}
    students = {row.submission: row.alias for row in rows if row.origin == "submission"}
    mask = Names(result.named, [text.document.text for text in result.texts]).mask
    known = [*(file.handin for file in result.files), *(one.handin for one in result.absent)]
    by_alias = sorted(zip((row.alias for row in rows), (one.team for one in known), strict=True))
    teams = dict.fromkeys(team for _, team in by_alias if team)
    team_aliases = {team: f"Team {number:02}" for number, team in enumerate(teams, 1)}

    def handin(old: Handin) -> Handin:
        """Without ids and times: the course site would tell whose they are."""
        team, question = team_aliases.get(old.team, ""), mask(old.question)
        return Handin(old.basis, old.guessed, (), team, old.team_guessed, question=question)

    def text(old: CheckedFile) -> CheckedFile:
        file, row = old.document, row_of[old.document.name]
        # An example may hold a name that is cut short or disguised, which no search would find.
        disguises = tuple(replace(disguise, example="") for disguise in file.disguises)
        file = replace(file, text=mask(file.text, file.submission), label=mask(file.label))
        file = replace(file, name=row.file_alias, submission=row.alias, disguises=disguises)
        file = replace(file, handin=handin(file.handin), unread_part=mask(file.unread_part))
        return replace(old, document=file)

    def unread(old: Unread, row: KeyRow) -> Unread:
        reason = mask(old.reason.replace(old.name, row.file_alias))
        return Unread(row.file_alias, row.alias, reason, old.origin, handin(old.handin))

    def match(old: Match) -> Match:
        a, b = row_of[old.passage.a].file_alias, row_of[old.passage.b].file_alias
        return replace(old, passage=replace(old.passage, a=a, b=b))

    def pair(old: Pair) -> Pair:
        a, b = (row_of[side.texts[0].document.name].alias for side in submissions.sides(old))
        return replace(old, a=a, b=b, matches=tuple(map(match, old.matches)), note=mask(old.note))

    def aliases(members: tuple[str, ...]) -> tuple[str, ...]:
        others = {row.submission: row.alias for row in rows if row.origin != "submission"}
        return tuple(sorted(students.get(name) or others[name] for name in members))

    texts = tuple(map(text, result.texts))
    if not result.is_comparison:  # the alphabetical order would give the names away
        texts = tuple(sorted(texts, key=lambda text: text.document.name))
    unread_files = map(unread, result.unread, rows[len(result.texts) :])
    gone = zip(result.absent, rows[len(result.files) :], strict=True)
    absent = (Absent(row.alias, handin(one.handin)) for one, row in gone)
    masked = replace(
        result,
        title="Anonymised submissions",
        anonymised=True,
        texts=texts,
        unread=tuple(sorted(unread_files, key=lambda file: file.name)),
        pairs=tuple(map(pair, result.pairs)),
        unchecked=tuple(map(mask, result.unchecked)),
        notes=tuple(sentence_and_names(note)[0] for note in result.notes),
        absent=tuple(sorted(absent, key=lambda one: one.submission)),
        shared_by_many=tuple(
            replace(common, text=mask(common.text), submissions=aliases(common.submissions))
            for common in result.shared_by_many
        ),
        templates=tuple(f"Template {number + 1}" for number in range(len(result.templates))),
    )
    return review(masked, decisions_in(masked)), key


def _extend(
    earlier: Key, files: list[Document | Unread], submissions: Submissions
) -> tuple[Key, list[KeyRow]]:
    """The key with a row for every file, and each file's row."""
    key = respelled(earlier, (name for file in files for name in (file.name, file.submission)))
    rows = {(as_text(row.file), row.origin, as_text(row.label)): row for row in key}
    aliases = {(as_text(row.submission), row.origin, as_text(row.label)): row.alias for row in key}
    taken = set(aliases.values())
    numbers: Counter[str] = Counter()
    files_of = Counter(row.alias for row in key)

    def shuffled(file: Document | Unread) -> tuple[str, str]:
        owner = submissions.of_file.get(file.name)
        return owner.outline if owner else digest(file.submission), file.name

    def identity(name: str, file: Document | Unread) -> tuple[str, str, str]:
        return as_text(name), file.origin, as_text(getattr(file, "label", ""))

    for file in sorted(files, key=shuffled):
        if identity(file.name, file) in rows:
            continue
        who = identity(file.submission, file)
        while who not in aliases:
            numbers[file.origin] += 1
            alias = f"{PREFIXES[file.origin]} {numbers[file.origin]:03}"
            if alias not in taken:
                aliases[who] = alias
        alias = aliases[who]
        files_of[alias] += 1
        stands_alone = file.name == file.submission and files_of[alias] == 1
        file_alias = alias if stands_alone else f"{alias}/file {files_of[alias]}"
        label = getattr(file, "label", "")
        key.append(KeyRow(alias, file.submission, file_alias, file.name, file.origin, label))
        rows[identity(file.name, file)] = key[-1]
    current = [
        rows[identity(file.name, file)]._replace(submission=file.submission) for file in files
    ]
    return sorted(key), current
