from django.urls import path

from analytics.coach.views import first_games

urlpatterns = [
    path("first-game/<slug:game>/", first_games.first_game, name="first-game"),
]
