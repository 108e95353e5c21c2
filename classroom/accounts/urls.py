from django.contrib.auth.views import LogoutView
from django.urls import include, path

from classroom.accounts import views

_sharing = [
    path("", views.teachers_of_class, name="sharing"),
    path("add/", views.add_co_teacher, name="add-co-teacher"),
    path("remove/<int:teacher_id>/", views.remove_co_teacher, name="remove-co-teacher"),
    path("leave/", views.leave_class, name="leave-class"),
    path("invite/", views.invite_co_teacher, name="invite-co-teacher"),
    path("cancel-links/", views.cancel_co_teacher_links, name="cancel-co-teacher-links"),
]

urlpatterns = [
    path("login/", views.LoginPage.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("reset/<int:teacher_id>/<str:token>/", views.reset_password, name="reset-password"),
    path("welcome/<str:token>/", views.welcome, name="welcome"),
    path("welcome/<str:token>/accept/", views.accept_class, name="accept-class"),
    path("account/", views.account, name="account"),
    path("account/log/", views.own_log, name="own-log"),
    path("account/language/", views.own_language, name="own-language"),
    path("account/name-order/", views.name_order, name="name-order"),
    path("account/invite/", views.invite_colleague, name="invite-colleague"),
    path("account/cancel-links/", views.cancel_colleague_links, name="cancel-colleague-links"),
    path("classes/<int:class_id>/sharing/", include(_sharing)),
]
