from django.urls import path

from analytics.coach.views import badges, first_games, own_games, progress, rules

urlpatterns = [
    path("first-game/<slug:game>/", first_games.first_game, name="first-game"),
    path("rules/", rules.rules, name="rules"),
    path("games/last/", own_games.last_game, name="last-game"),
    path("games/<int:table_id>/", own_games.after_game, name="after-game"),
    path("games/<int:table_id>/<int:number>/", own_games.replay, name="my-replay"),
    path("progress/", progress.my_progress, name="my-progress"),
    path("badges/", badges.my_badges, name="my-badges"),
]
