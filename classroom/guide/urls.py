from django.urls import path, re_path

from classroom.guide import views

urlpatterns = [
    path("", views.page, name="guide"),
    path("<slug:page_name>/", views.page, name="guide-page"),
    re_path(r"^images/(?P<picture_name>[a-z-]{1,40})\.png$", views.picture, name="guide-picture"),
]
