from django.urls import path

from classroom.privacy import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("teach/students/<int:student_id>/data/", views.export_student, name="student-data"),
    path("teach/students/<int:student_id>/erase/", views.erase_student, name="erase-student"),
    path("teach/classes/<int:class_id>/data/", views.export_class, name="class-data"),
    path("teach/classes/<int:class_id>/erase/", views.erase_class, name="erase-class"),
    path("teach/account/data/", views.export_account, name="account-data"),
    path("teach/account/erase/", views.erase_account, name="erase-account"),
]
