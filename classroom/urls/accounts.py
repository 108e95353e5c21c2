from django.contrib.auth.views import LogoutView
from django.urls import include, path

from classroom.views.teacher import accounts, invitations, login, preferences, sharing

_sharing = [
    path("", sharing.teachers_of_class, name="sharing"),
    path("add/", sharing.add_co_teacher, name="add-co-teacher"),
    path("remove/<int:teacher_id>/", sharing.remove_co_teacher, name="remove-co-teacher"),
    path("leave/", sharing.leave_class, name="leave-class"),
    path("invite/", invitations.invite_co_teacher, name="invite-co-teacher"),
    path("cancel-links/", invitations.cancel_co_teacher_links, name="cancel-co-teacher-links"),
]

urlpatterns = [
    path("login/", login.LoginPage.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("reset/<int:teacher_id>/<str:token>/", accounts.reset_password, name="reset-password"),
    path("welcome/<str:token>/", invitations.welcome, name="welcome"),
    path("welcome/<str:token>/accept/", invitations.accept_class, name="accept-class"),
    path("account/", accounts.account, name="account"),
    path("account/language/", preferences.own_language, name="own-language"),
    path("account/name-order/", preferences.name_order, name="name-order"),
    path("account/invite/", invitations.invite_colleague, name="invite-colleague"),
    path(
        "account/cancel-links/", invitations.cancel_colleague_links, name="cancel-colleague-links"
    ),
    path("classes/<int:class_id>/sharing/", include(_sharing)),
]
