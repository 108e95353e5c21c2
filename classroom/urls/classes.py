from django.urls import path

from classroom.views.teacher import cards, class_lists, classes, preferences, students

urlpatterns = [
    path("", classes.classes, name="classes"),
    path("classes/preview/", class_lists.preview, name="preview-class"),
    path("classes/<int:class_id>/", classes.school_class, name="class"),
    path("classes/<int:class_id>/settings/", preferences.class_settings, name="class-settings"),
    path("classes/<int:class_id>/list/", class_lists.upload, name="upload-list"),
    path("classes/<int:class_id>/list/preview/", class_lists.preview, name="preview-list"),
    path("classes/<int:class_id>/cards/", cards.login_cards, name="login-cards"),
    path("classes/<int:class_id>/archive/", students.archive, name="archive-students"),
    path("classes/<int:class_id>/move/", students.move, name="move-students"),
    path("students/<int:student_id>/", students.student, name="student"),
    path("students/<int:student_id>/card/", cards.login_card, name="login-card"),
    path("students/<int:student_id>/reissue/", students.reissue, name="reissue-code"),
    path("students/<int:student_id>/restore/", students.restore, name="restore-student"),
]
