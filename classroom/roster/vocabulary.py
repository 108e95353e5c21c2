"""The words that class lists use, in English, Spanish, French and German.

Case, accents, spaces and punctuation do not count. Among headings, an earlier one is preferred.
"""

from classroom.roster.names import folded


def _words(text: str) -> tuple[str, ...]:
    return tuple(folded(word) for word in text.split(","))


def _set(text: str) -> frozenset[str]:
    return frozenset(_words(text))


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
    zuname, langname, long name, legal last name, legal surname, legal family name,
    last initial, last name initial, surname initial, inicial del apellido, nom de naissance"""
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
    learners, children, scholar, scholars, kids,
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
    extern key, externe id, schlüssel (extern), org defined id, id, sis user id, sis id, school id,
    user id, person id, perm id, identifier, kennung, upn, other id, district id, state id,
    state student id, state student number, ssid, sasid, lasid, osis, stu num, stu no,
    scholar number, student code, student key, pupil no, roll number, código del alumno"""
)
ROLE = _words("role, roles, user role, user type, role name, rol, perfil, profil, rolle, rollen")
TYPE = _words(
    "type, account type, member type, person type, enrollment type, tipo, tipo de usuario, typ"
)
# These hold roles only if a student's role is among their values.
KIND = TYPE + _words("category, position, title, org unit path, fonction, funktion")
IS_ADULT = _words("is teacher, is staff, is admin, teacher, staff")
STATUS = _words(
    """status, enrollment status, enrolment status, enrollment state, account status, user status,
    roster status, status code, estado, estado matrícula, estado de matrícula, situación, statut,
    état"""
)
ENABLED = _words(
    """enabled user, enabled, account enabled, active, is active, enrolled, on roll, activo, actif,
    aktiv"""
)
# PowerSchool's "Enroll_Status" is 0 for a current student.
DISABLED = _words(
    "suspended, inactive, archived, deleted, withdrawn, dropped, left, enroll status, baja"
)
LAST_DAY = _words(
    """exit date, end date, leaving date, leave date, date of leaving, date left, withdrawal date,
    withdraw date, date withdrawn, exit code, drop date, enrollment end date, fecha de baja,
    fecha baja, date de sortie, date de radiation, austrittsdatum, austritt"""
)
OWN_REPORT = _words("patterns to check, verdict")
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
    """student's, student, pupil's, pupil, learner, child's, child, scholar, stu,
    kid, camper, player, member, del alumno/a, del alumno,
    del estudiante, alumno/a, alumno, de l'élève, élève, des schülers, schüler/in, schüler"""
)

# A meeting or a group has no other word for a student.
GUEST_ROLES = _set("attendee, presenter, member, asistente, moderador, participant, teilnehmer")
STUDENT_ROLES = GUEST_ROLES | _set(
    """student, students, pupil, pupils, learner, scholar, student enrollment, classmates, alumno,
    alumna, alumnos, estudiante, estudiantes, élève, élèves, étudiant, apprenant, schüler,
    schülerin"""
)
ADULTS = _set(
    """teacher, teachers, class teacher, non-editing teacher, co-teacher, instructor,
    teaching assistant, ta, aide, staff, faculty, tutor, coach, class coach, substitute, observer,
    manager, owner, admin, administrator, principal, counselor, guardian, parent, relative,
    organizer, organiser, co-organizer, profesor, profesora, maestro, maestra, docente, padre,
    madre, organizador, enseignant, enseignante, professeur, organisateur, responsable, lehrer,
    lehrerin, lehrkraft, organisator, eltern"""
)
HONORIFICS = _set(
    "mr, mrs, ms, miss, mx, dr, prof, coach, sr, sra, srta, profe, mme, mlle, herr, frau"
)
CURRENT = _set(
    """active, a, enrolled, current, currently enrolled, on roll, registered, new, returning, true,
    yes, y, 1, present, absent, late, tardy, excused, activo, activa, matriculado, matriculada,
    alta, inscrito, inscrita, presente, ausente, actif, inscrit, inscrite, scolarisé, aktiv"""
)
GONE = _set(
    """to be deleted, deleted, inactive, withdrawn, withdrew, dropped, transferred, transferred out,
    suspended, archived, disabled, graduated, exited, unenrolled, not enrolled, left, moved, leaver,
    off roll, false, no, baja, anulada, trasladada, trasladado, retirado, retirada, inactivo,
    inactiva, inactif, radié, sorti, inaktiv, abgemeldet"""
)
# These raise a doubt wherever they stand: in any column, or over a group of names.
LEAVING = frozenset(
    {"withdrawn", "withdrew", "inactive", "transferred", "unenrolled", "moved", "leavers", "baja"}
)
TEACHING = frozenset({"teacher", "teachers", "staff", "adult", "adults", "profesor", "profesores"})
YES = _set("true, yes, y, 1, x, verdadero, sí, vrai, oui, wahr, ja")
NO = _set("false, no, n, 0, falso, faux, non, falsch, nein")
NO_ID = ("", *_words("n/a, none, null, nan, tbd, tbc, unknown, pending, new"))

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
GROUP_LABELS = _set(
    """girls, boys, table, group, team, row, students, pupils, niñas, niños, chicas, chicos, mesa,
    grupo, equipo, alumnos, alumnas, filles, garçons, groupe, équipe, élèves, mädchen, jungen,
    tisch, gruppe"""
)
NAME_LABELS = _set("name, student, pupil, seat, desk, nombre, alumno, alumna")
# No name has one of these.
TITLE_WORDS = GROUP_LABELS - {"row", "mesa", "tisch"} | _set(
    """class, classroom, homeroom, roster, name, names, surname, school, academy, elementary, grade,
    period, math, maths, printed, exported, generated, clase, lista, nombre, nombres, apellidos,
    colegio, instituto, impreso, classe, liste, prénom, collège, école, imprimé, klasse, attendance,
    classmates, semester, session, club, science, vorname, schule, gymnasium, gedruckt, grado"""
)
# Alone, or before a number or a colon, as in "Room 12" or "Page 1 of 2".
TITLE_STARTS = _set(
    """room, year, form, section, term, page, total, row, subject, course, created, updated, note,
    notes, absent, curso, aula, mesa, fila, página, salle, édité, raum, tisch, seite, stand,
    erstellt"""
)

PARTICLES = _set(
    """de, del, della, di, da, das, do, dos, du, des, la, las, le, los, van, von, der, den, ten,
    ter, te, zu, al, el, bin, binti, bint, ibn, ben, abu, y, e, i, af, av, ap, mac, ní, nic, ó, 't,
    an, na, ua, uí, mhic, ferch, vom, zur, op, het, dal, dei, degli, dela, delos, ul, ur, ud, bat,
    binte, ould, s/o, d/o, a/l, a/p"""
)
SUFFIXES = _set("jr, jnr, ii, iii, iv")
# A note starts at one of these. Most notes are told by their brackets, dash or small letters.
NOTE_WORDS = _set(
    """iep, adhd, asd, ehcp, esol, sped, fsm, tdah, neae, acneae, aesh, allergy, allergies,
    allergic, peanut, peanuts, nuts, gluten, epipen, asthma, inhaler, diabetes, diabetic, epilepsy,
    autism, autistic, dyslexia, dyslexic, dyscalculia, gifted, wheelchair, medication, custody,
    needs, speech, vegetarian, vegan, alergia, alérgico, alérgica, dislexia, autismo, celíaco,
    celíaca, nut, has, anxiety, deaf, allergie, asthme, dyslexie, legasthenie"""
)
# These are notes only in capitals.
ONLY_NOTE_INITIALS = frozenset({"ELL", "EAL", "ESL", "SEND", "SEN-K", "OCD", "DOB"})
# And these only after a whole name too, since Sen and Pai are names.
NOTE_INITIALS = ONLY_NOTE_INITIALS | {"EL", "SEN", "PP", "GT", "LAC", "NEE", "TEA", "PAI", "PAP"}

# Only a whole school's list is read for these.
COURSE = _words(
    "course name, course title, class title, course, subject, asignatura, materia, matière, fach"
)
SECTION = _words(
    """section name, expression, period number, section number, section no, section code,
    section id, class code, class number, class id"""
)
GRADE = _words("grade level, grade, grades, grado, curso, nivel, niveau, klassenstufe, jahrgang")
TEACHER = _words(
    """teacher, teachers, teacher name, teacher's name, teacher(s), primary teacher, math teacher,
    class teacher, homeroom teacher, instructor, docente, profesor, profesora, profesor/a, maestro,
    maestra, maestro/a, enseignant, professeur, lehrer, lehrkraft, klassenlehrer,
    teacher last first"""
)
TEACHERS_GIVEN = _words("teacher first name, teacher first, teacher forename, nombre del docente")
TEACHERS_FAMILY = _words("teacher last name, teacher last, teacher surname, apellidos del docente")
TEACHERS_LOGIN = _words(
    """teacher username, teacher email, teacher email address, teacher's email, instructor email,
    teacher email addr, correo del docente, correo del profesor"""
)
USERNAME = _words("username, login, usuario")
TEACHER_ROLES = _set("teacher, instructor, docente, profesor, profesora, enseignant, lehrer")
MATH = _set(
    """math, maths, mathematics, arithmetic, algebra, geometry, homeroom, matemáticas, matemática,
    mates, mathématiques, mathe, mathematik"""
)
OTHER_SUBJECTS = _set(
    """art, arts, music, band, choir, chorus, orchestra, drama, pe, gym, physical, health, english,
    ela, reading, writing, literacy, library, science, social, history, geography, spanish, french,
    german, religion, lunch, recess, lengua, inglés, ciencias, historia, música, plástica, física"""
)
