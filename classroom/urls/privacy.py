from django.urls import path

from classroom.views.privacy import privacy
from classroom.views.teacher import erasing, exports

urlpatterns = [
    path("privacy/", privacy, name="privacy"),
    path("teach/students/<int:student_id>/data/", exports.export_student, name="student-data"),
    path("teach/students/<int:student_id>/erase/", erasing.erase_student, name="erase-student"),
    path("teach/classes/<int:class_id>/data/", exports.export_class, name="class-data"),
    path("teach/classes/<int:class_id>/erase/", erasing.erase_class, name="erase-class"),
    path("teach/account/data/", exports.export_account, name="account-data"),
    path("teach/account/erase/", erasing.erase_account, name="erase-account"),
]
