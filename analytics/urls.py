from django.urls import include, path

from analytics import views

_report = [
    path("", views.report, {"template": "analytics/report.html"}, name="report"),
    path("figures/", views.report, {"template": "analytics/_figures.html"}, name="report-figures"),
    path("moves/", views.moves, name="class-moves"),
    path("students/<int:student_id>/", views.moves, name="student-moves"),
]

urlpatterns = [
    path("teach/sessions/<int:session_id>/report/", include(_report)),
    path("teach/seats/<int:seat_id>/moves/", views.seat_moves, name="seat-moves"),
]
