from django.urls import include, path

from classroom.integrations.lti.views import courses, first_steps, launch, set_up

_set_up = [
    path("", set_up.overview, name="platforms"),
    path("new/", set_up.settings, name="new-platform"),
    path("invite/", set_up.invite, name="invite-platform"),
    path("key/", set_up.rotate_key, name="rotate-key"),
    path("<int:platform_id>/", set_up.settings, name="platform-settings"),
    path("<int:platform_id>/remove/", set_up.remove, name="remove-platform"),
    path("deployments/<int:deployment_id>/allow/", set_up.allow, name="allow-deployment"),
]

_course = [
    path("", courses.course, name="course"),
    path("roster/", courses.read_roster, name="read-roster"),
    path("match/", courses.match, name="match-members"),
    path("unlink/", courses.unlink_course, name="unlink-course"),
    path("students/<int:student_id>/unlink/", courses.unlink_student, name="unlink-member"),
]

urlpatterns = [
    # Platforms are given these four, so they never change.
    path("lti/login/", launch.login, name="lti-login"),
    path("lti/launch/", launch.launch, name="lti-launch"),
    path("lti/keys/", launch.keyset, name="lti-keys"),
    path("lti/register/<str:token>/", set_up.register, name="lti-register"),
    path("lti/step/", first_steps.step, name="lti-step"),
    path("lti/enter/", launch.enter, name="lti-enter"),
    path("teach/school/platforms/", include(_set_up)),
    path("teach/account/platforms/unlink/", courses.unlink_own_account, name="unlink-platforms"),
    path("teach/courses/<int:course_id>/", include(_course)),
    path("teach/course-links/<int:link_id>/", courses.sent_scores, name="sent-scores"),
    path("teach/course-links/<int:link_id>/send/", courses.send_now, name="send-scores"),
]
