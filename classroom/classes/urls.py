from django.urls import path

from classroom.classes import views
from classroom.classes.importing import views as importing_views

urlpatterns = [
    path("", views.classes, name="classes"),
    path("classes/preview/", importing_views.preview, name="preview-class"),
    path("classes/<int:class_id>/", views.today, name="class"),
    path("classes/<int:class_id>/students/", views.students, name="class-students"),
    path("classes/<int:class_id>/lessons/", views.past_lessons, name="past-lessons"),
    path("classes/<int:class_id>/settings/", views.class_settings, name="class-settings"),
    path("classes/<int:class_id>/list/", importing_views.upload, name="upload-list"),
    path("classes/<int:class_id>/list/preview/", importing_views.preview, name="preview-list"),
    path("classes/<int:class_id>/cards/", views.login_cards, name="login-cards"),
    path("classes/<int:class_id>/archive/", views.archive, name="archive-students"),
    path("classes/<int:class_id>/move/", views.move, name="move-students"),
    path("classes/<int:class_id>/add-to/", views.add_to_other_class, name="add-to-class"),
    path("students/<int:student_id>/", views.student, name="student"),
    path("students/<int:student_id>/card/", views.login_card, name="login-card"),
    path("students/<int:student_id>/reissue/", views.reissue, name="reissue-code"),
    path("students/<int:student_id>/restore/", views.restore, name="restore-student"),
]
