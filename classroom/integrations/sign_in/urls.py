from django.urls import include, path

from classroom.integrations.sign_in.views import callback, set_up, students, teachers

_set_up = [
    path("", set_up.overview, name="school-sign-in"),
    path("settings/<slug:provider_kind>/", set_up.settings, name="sign-in-settings"),
    path("test/", set_up.test, name="test-sign-in"),
    path("on/", set_up.turn_on, name="turn-sign-in-on"),
    path("off/", set_up.turn_off, name="turn-sign-in-off"),
    path("remove/", set_up.remove, name="remove-sign-in"),
]

urlpatterns = [
    # Schools register this one with their provider, so it never changes.
    path("sign-in/callback/", callback.back_from_provider, name="back-from-provider"),
    path("sign-in/student/", students.begin, name="student-to-provider"),
    path("sign-in/teacher/", teachers.begin, name="teacher-to-provider"),
    path("enter/", students.enter, name="enter-by-school-account"),
    path("teach/account/link/", teachers.link, name="link-school-account"),
    path("teach/account/unlink/", teachers.unlink, name="unlink-school-account"),
    path("teach/students/<int:student_id>/unlink/", teachers.unlink_student, name="unlink-student"),
    path("teach/school/sign-in/", include(_set_up)),
]
