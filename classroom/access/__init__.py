"""The only way that a request or a socket gets an object.

Whatever belongs to another teacher is a 404, exactly like something that does not exist.
"""

from classroom.access.school import (
    administrator,
    all_accounts,
    all_classes,
    all_unused_invitations,
    any_account,
    coached_classes,
)
from classroom.access.school_accounts import (
    JOINED_AT_KEY,
    account_holder,
    provider_in_use,
    provider_to_set_up,
    teacher_to_link,
)
from classroom.access.students import (
    FAREWELL,
    JOIN_REQUEST_KEY,
    SIGN_IN_KEY,
    card_holder,
    is_long_over,
    join_request,
    last_sign_in,
    last_sign_in_on_arrival,
    may_work_at_home,
    own_ended_game,
    own_ended_move,
    own_ended_seats,
    own_puzzle,
    own_works,
    session_by_join_code,
    sign_in,
    sign_in_on_arrival,
    sign_ins_on,
)
from classroom.access.teachers import (
    Login,
    Teaching,
    answered_exercise,
    assignment,
    assignments,
    check,
    class_session,
    classes,
    co_teacher,
    creditable_students,
    current_student,
    invitation,
    last_session,
    lesson,
    login,
    own_student,
    owned_class,
    school_class,
    seat,
    session_table,
    student,
    substitute_by_link,
    teacher,
    teacher_by_reset_link,
    teacher_by_username,
    teaching,
    unused_invitations,
)
