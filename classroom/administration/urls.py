from django.urls import include, path

from classroom.administration import views
from classroom.administration.importing import views as importing_views

_account = [
    path("", views.account, name="school-account"),
    path("roles/", views.set_roles, name="set-roles"),
    path("deactivate/", views.deactivate, name="deactivate"),
    path("reactivate/", views.reactivate, name="reactivate"),
    path("reset/", views.reset_link, name="make-reset-link"),
]

urlpatterns = [
    path("", views.teachers, name="school"),
    path("invite/", views.invite, name="invite-teachers"),
    path("cancel-links/", views.cancel_links, name="cancel-all-links"),
    path("first-links/", views.first_links, name="make-first-links"),
    path("teachers/<int:account_id>/", include(_account)),
    path("classes/", views.classes, name="school-classes"),
    path("classes/import/", importing_views.upload, name="import-school"),
    path("classes/import/preview/", importing_views.preview, name="preview-school"),
    path("settings/", views.school_settings, name="school-settings"),
    path("backup/", views.backup, name="school-backup"),
    path("log/", views.whole_log, name="school-log"),
]
