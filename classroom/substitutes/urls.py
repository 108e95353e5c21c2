from django.urls import path

from classroom.substitutes import views

urlpatterns = [
    path("classes/<int:class_id>/substitutes/", views.links, name="substitutes"),
    path("classes/<int:class_id>/substitutes/cancel/", views.cancel, name="cancel-substitute"),
    path(
        "school/classes/<int:class_id>/substitute/",
        views.link_by_administrator,
        name="school-substitute",
    ),
    path("substitute/", views.today, name="substitute"),
    path("substitute/<int:account_id>/<str:token>/", views.enter, name="enter-as-substitute"),
]
