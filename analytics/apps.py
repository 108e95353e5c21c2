from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.dispatch import request_review
        from games.signals import table_moved

        table_moved.connect(request_review)
