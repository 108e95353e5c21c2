"""The words that class lists use, in English, Spanish, French and German.

Case, accents, spaces and punctuation do not count. Among headings, an earlier one is preferred.
"""

from classroom.roster.names import folded


def _words(text: str) -> tuple[str, ...]:
    return tuple(folded(word) for word in text.split(","))


GIVEN = _words(
    """given name, given names, first name, first names, forename, forenames, first, given, fname,
    christian name, nombre de pila, primer nombre, prénom, prénoms, prénom 1, premier prénom,
    vorname, vornamen, legal first name, legal forename, legal given name"""
)
PREFERRED_GIVEN = _words(
    """preferred given name, preferred first name, preferred forename, preferred name, chosen name,
    known as, nombre preferido, prénom d'usage, prénom usuel, rufname"""
)
FAMILY = _words(
    """family name, last name, surname, last, lname, apellidos, apellido, primer apellido,
    apellido 1, 1er apellido, 1º apellido, apellido paterno, nom de famille, nachname, familienname,
    zuname, langname, long name, legal last name, legal surname, legal family name"""
)
SECOND_FAMILY = _words("segundo apellido, apellido 2, 2º apellido, 2do apellido, apellido materno")
PREFERRED_FAMILY = _words(
    "preferred family name, preferred last name, preferred surname, nom d'usage"
)
FULL = _words(
    """full name, first and last name, first name last name, first name surname, first last,
    forename surname, name and surname, display name, nombre completo, nombre y apellidos,
    nombre y apellido, nombre apellidos, nom complet, prénom nom, prénom et nom,
    vollständiger name, vor- und nachname, vorname nachname, vorname name"""
)
FAMILY_FIRST = _words(
    """last first, last name first name, last first middle, last first m, name last first,
    surname forename, surname first name, sortable name, apellidos y nombre, apellidos y nombres,
    apellidos nombre, apellidos nombres, apellido y nombre, apellido nombre, nom prénom,
    nom et prénom, nom et prénoms, noms et prénoms, name vorname, nachname vorname,
    name und vorname"""
)
# These mean a whole name when they stand alone, and the other half beside a first or last name.
ANY_NAME = _words(
    """student name, pupil name, schülername, student, students, pupil, pupils, learner, child,
    alumno/a, alumno, alumna, alumnos, alumnos/as, alumnado, estudiante, estudiantes, élève, élèves,
    étudiant, schüler, schüler/in, schülerin, schüler/innen, name, names, nombre, nombres, nom,
    noms, namen, participant, participants, participante, teilnehmer, teilnehmer/in"""
)
ID = _words(
    """sourced id, student id, student number, student no, student num, student id number, pupil id,
    pupil number, learner id, adno, admission number, admission no, adm no, arbor student id,
    arbor id, id number, unique user id, unique id, external id, local id, local student id,
    nº id. escolar, número de id, número de identificación, id de estudiante, id del alumno,
    id alumno, nia, nie, nre, matrícula, número de matrícula, nº matrícula, expediente,
    nº expediente, número de expediente, identificador, numéro d'identification, numéro d'élève,
    numéro élève, n° élève, id élève, identifiant élève, numéro d'étudiant, matricule, ine,
    numéro national, identifiant, schüler-id, schülernummer, schüler-nr, id-nummer, matrikelnummer,
    extern key, externe id, schlüssel (extern), id, sis user id, sis id, school id, user id,
    person id, perm id, identifier, kennung, upn, state id, state student id, ssid"""
)
ROLE = _words("role, roles, user role, user type, rol, perfil, profil, rolle, rollen")
STATUS = _words("""status, enrollment status, enrolment status, estado, estado matrícula, statut""")
ENABLED = _words("enabled user, enabled, active, activo, actif, aktiv")
EMAIL = _words(
    """email, email address, mail, correo, correo electrónico, dirección de correo, courriel,
    adresse de courriel, adresse e-mail, e-mail-adresse"""
)
GROUP = _words(
    """class, class name, section, sections, period, group, groups, reg, reg group, form, homeroom,
    registration form, tutor group, clase, grupo, grupos, unidad, classe, division, groupe, groupes,
    klasse, klasse.name, gruppe, gruppen"""
)
# As in "Student's last name" and "Nombre del alumno".
OF_THE_STUDENT = _words(
    """student's, student, pupil's, pupil, learner, child's, child, del alumno/a, del alumno,
    del estudiante, alumno/a, alumno, de l'élève, élève, des schülers, schüler/in, schüler"""
)

STUDENT_ROLES = _words("student, pupil, learner, estudiante, alumno, élève, étudiant, schüler")
OTHER_ROLES = _words(
    """teacher, non-editing teacher, editing teacher, co-teacher, instructor, teaching assistant,
    ta, aide, staff, faculty, tutor, designer, observer, manager, owner, admin, administrator,
    district administrator, site administrator, system administrator, principal, counselor, proctor,
    guardian, parent, relative, no role, organizer, organiser, co-organizer, profesor, profesora,
    profesor/a, docente, padre, madre, organizador, enseignant, enseignante, professeur,
    organisateur, responsable, lehrer, lehrerin, lehrer/in, lehrkraft, trainer/in, organisator,
    eltern"""
)
GONE = _words(
    """to be deleted, deleted, inactive, withdrawn, dropped, transferred, leaver, baja, anulada,
    trasladada, inactivo, inactif, radié, sorti, inaktiv, abgemeldet"""
)
NO = _words("false, no, n, 0, falso, faux, non, falsch, nein")
NO_ID = ("", *_words("n/a, none, null, nan, tbd, tbc, unknown"))

TEST_STUDENTS = _words(
    """test student, student test, estudiante de prueba, de prueba estudiante, prueba estudiante de,
    étudiant test, test étudiant, testteilnehmer"""
)
SUMMARIES = _words(
    """total, totals, grand total, subtotal, sum, count, average, averages, class average,
    overall average, group average, class mean, class total, median, maximum, minimum, highest,
    lowest, standard deviation, points possible, possible points, max points, max score, out of,
    due date, total students, number of students, end of report, class list, class roster,
    student list, roster, totales, promedio, nota media, media de la clase, puntos posibles,
    lista de clase, lista de alumnos, moyenne, moyenne de la classe, moyenne générale, effectif,
    points possibles, liste des élèves, summe, gesamt, anzahl, durchschnitt, klassendurchschnitt,
    mittelwert, mögliche punkte, klassenliste, schülerliste"""
)
# People are called these too.
SUMMARIES_OR_NAMES = _words(
    "date, points, max, min, mean, mode, weight, fecha, puntos, media, suma, datum, punkte"
)
TITLE_WORDS = _words(
    """class, classroom, roster, school, academy, students, pupils, printed, exported, generated,
    clase, colegio, instituto, alumnos, impreso, classe, collège, école, élèves, imprimé, klasse,
    schule, gymnasium, gedruckt"""
)
# Before a number, as in "Room 12" or "Page 1 of 2".
TITLE_STARTS = _words(
    """class, room, period, year, grade, group, form, section, term, page, total, printed, exported,
    generated, created, clase, curso, grupo, página, impreso, classe, groupe, imprimé, édité,
    klasse, gruppe, seite, stand, gedruckt, erstellt"""
)
