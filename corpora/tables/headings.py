"""What a column's heading says that it holds."""

import re
from enum import Enum, auto

from corpora.folding import fold


class Role(Enum):
    NAME = auto()
    GIVEN_NAME = auto()
    SURNAME = auto()
    ID = auto()
    EMAIL = auto()
    TEAM = auto()
    GROUP = auto()  # a team, or a section of the class
    FILE = auto()
    TIME = auto()
    GUESSED = auto()
    FEEDBACK = auto()  # the instructor's words


STUDENT = (Role.NAME, Role.GIVEN_NAME, Role.SURNAME, Role.ID, Role.EMAIL)

_HEADINGS = {
    Role.NAME: """name, names, full name, student, students, student name, sortable name,
        display name, pupil, learner, candidate, respondent, author, submission, name and surname,
        first and last name, first name surname, last name first name, nombre, nombre completo,
        nombre y apellidos, alumno, estudiante, nome, nome completo, aluno, nom complet, nom prénom,
        nom et prénom, élève, étudiant, vollständiger name, schüler, naam, volledige naam, leerling,
        navn, namn, nimi, imię i nazwisko, ad soyad, фио, الاسم, 姓名, 名前, 氏名, 이름""",
    Role.GIVEN_NAME: """first name, first, given name, forename, prénom, vorname, voornaam,
        fornavn, förnamn, etunimi, imię, имя, الاسم الأول, 名""",
    Role.SURNAME: """last name, last, surname, family name, apellido, apellidos, apellido s,
        sobrenome, cognome, nom, nom de famille, nachname, achternaam, etternavn, efternavn,
        efternamn, sukunimi, nazwisko, фамилия, 姓""",
    Role.ID: """id, ids, student id, student number, student no, id number, number, roll number,
        roll no, candidate number, registration number, matriculation number, sid, sis id, netid,
        sis user id, sis login id, login, login id, user id, canvas user id, username, user name,
        identifier, orgdefinedid, org defined id, matrícula, número de id, matricola, identifiant,
        numéro étudiant, matrikelnummer, id nummer, studentnummer, 学号, 学籍番号, 학번""",
    Role.EMAIL: "email, mail, email address, correo, courriel",
    Role.TEAM: """team, teams, team name, team number, team id, project team, project group,
        equipo, équipe, squadra""",
    Role.GROUP: "group, groups, group name, group number, grupo, groupe, gruppe, gruppo, groep",
    Role.FILE: """file, files, file name, file names, path, folder, document, archivo, arquivo,
        fichier, datei, dateiname, bestand""",
    Role.TIME: """time, timestamp, submitted, submitted at, submitted on, date submitted,
        submission time, handed in, completion time, completed, last modified submission""",
    Role.GUESSED: "guessed",
    Role.FEEDBACK: """feedback, feedback comments, feedback to learner, general feedback, comment,
        comments, note, notes, remarks, grading notes, marking notes, marker comments,
        teacher comments, instructor comments, tutor comments, reason, comentarios,
        retroalimentación, commentaire, commentaires, kommentar, bemerkungen, opmerkingen""",
}
_ASKING = re.compile(
    r"^\W*(?:\d+\W+)?(?:please )?(?:what is |what.s |enter |type |write )?(?:your )?"
    r"|\((?:s|required)\)"
)
# Google's and Microsoft's quizzes have such a column beside each question.
_MARKING = re.compile(r".*\[feedback\]$|feedback [-–] |right answer \d", re.I | re.S)


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, _ASKING.sub("", fold(heading))))


_ROLES = {_key(one): role for role, listed in _HEADINGS.items() for one in listed.split(",")}


def role_of(heading: str) -> Role | None:
    if _MARKING.match(heading):
        return Role.FEEDBACK
    return _ROLES.get(_key(heading)) if len(heading) < 60 else None
