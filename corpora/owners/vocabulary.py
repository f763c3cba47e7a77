"""Words in the names of files and folders that are nobody's name."""

from corpora.folding import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


# Which version of a student's work it is. Not "copy": that is as often a classmate's.
STAGES = _words(
    """draft drafts final finals rough revised revision revisions rev resubmission resubmissions
    resubmit resubmitted version versions v ver first second third old older new latest updated
    corrected edited submitted working wip
    borrador borradores versión definitivo definitiva revisado corregido rascunho versão revisão
    brouillon brouillons finale définitif définitive corrigé bozza bozze versione
    entwurf entwürfe fassung endfassung endversion rohfassung überarbeitet korrigiert
    concept klad kladversie versie eindversie definitief utkast udkast slutversion endelig
    szkic wersja ostateczna taslak черновик чистовик версия итоговая مسودة نهائي النهائي
    草稿 初稿 终稿 終稿 定稿 下書き 最終版 초안 최종"""
)
# What one student has several of.
PARTS = _words(
    """part pt chapter ch page question q task exercise appendix figure fig table image img scan
    photo screenshot parte capítulo partie chapitre teil kapitel seite deel"""
)
# What the work is, and what holds it.
WORKS = PARTS | _words(
    """essay essays paper papers report reports assignment assignments homework hw coursework work
    works project thesis dissertation submission submissions upload uploads exam test quiz
    midterm questions answer answers response responses reflection review summary abstract
    outline plan proposal notes note intro introduction body conclusion main chapters pages
    bibliography references refs sources cited cover coversheet sheet title declaration
    feedback rubric readme figures tables data images slides presentation poster lab week
    unit document documents doc docs docx pdf txt text tex latex src file files folder
    attachment attachments untitled all my the a an of and on in for to with row attempt term
    ensayo trabajo trabajos tarea informe entrega entregas anexo bibliografía redação trabalho
    relatório devoir devoirs essai rédaction rapport mémoire annexe bibliographie saggio tema
    relazione compito aufsatz hausarbeit arbeit bericht aufgabe abgabe abgaben anhang quellen
    literatur opstel verslag opdracht werkstuk bijlage bronnen uppsats oppgave opgave esej praca
    ödev эссе сочинение реферат работа مقال واجب بحث
    作业 论文 报告 作文 レポート 課題 과제 보고서"""
)
LATE = _words(
    """late lates overdue extension extensions extended resit resits makeup emailed ontime
    tarde tardías atrasados retard retards verspätet nachgereicht nachzügler laat ritardo"""
)
TEAMS = _words("team equipo equipe équipe squadra ploeg zespół takım команда فريق")
# A group may be a team with one piece of work, or a section of the class.
GROUPS = TEAMS | _words("group grp grupo groupe gruppe gruppo groep grupp grupa группа مجموعة")
SECTIONS = _words(
    """section sections sec sect seminar seminars tutorial tutorials tut class classes period block
    cohort stream set recitation workshop discussion batch semester year campus online
    morning afternoon evening am pm autumn fall spring
    monday tuesday wednesday thursday friday saturday mon tue tues wed thu thur thurs fri
    sección seminario clase turma turno classe séminaire td sezione klasse kurs übung tutorium
    klas werkgroep sınıf класс семинар شعبة"""
)
# Before a number, these make a student of it.
STUDENTS = _words(
    """student s st stu pupil candidate participant user name id anon anonymous
    alumno estudiante aluno élève étudiant studente schüler leerling"""
)
GENERIC = STAGES | WORKS | LATE | GROUPS | SECTIONS | STUDENTS | _words("copy copia kopie copie")
