from classroom.models.assignments import AssignedWork, Assignment, Scoring, Task
from classroom.models.attendance import Attendance, Ending, JoinRequest, SeatRequest, SignIn, Try
from classroom.models.class_games import ClassGame, Stage
from classroom.models.classes import (
    GRADES,
    DecimalMark,
    ExtraTime,
    LevelShift,
    SchoolClass,
    SchoolClassQuerySet,
    Student,
    StudentQuerySet,
)
from classroom.models.exercises import Exercise, ExerciseKind
from classroom.models.heartbeats import Heartbeat
from classroom.models.log import LogEntry
from classroom.models.lti import (
    Course,
    CourseLink,
    Deployment,
    Fault,
    Platform,
    PlatformAccount,
    PlatformInvitation,
    SentScore,
    SpentNonce,
    ToolKey,
    UnmatchedMember,
)
from classroom.models.school import School
from classroom.models.school_accounts import ProviderKind, SchoolAccount, SignInProvider
from classroom.models.seats import ComputerStandIn, Seat, SessionTable
from classroom.models.sessions import (
    WARNING_SECONDS,
    AtBell,
    ClassSession,
    SeatingMethod,
    Tournament,
)
from classroom.models.teachers import Invitation, Language, LoginTries, Teacher
from classroom.models.units import Unit
