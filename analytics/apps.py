from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.crediting import credit_anew
        from analytics.dispatch import request_review, request_review_on_commit
        from analytics.erasing import mark_later_stale
        from analytics.exercise_reviewing import await_review, credit_exercises_anew
        from analytics.exports.conclusions import conclusions
        from analytics.insights import first_tries, levels, struggles
        from analytics.levels import needs_of
        from analytics.reports.changes import report_states
        from analytics.reports.needs import top_needs
        from classroom.common import insights
        from classroom.signals import credit_changed, erasing_session, exercise_done
        from games.signals import table_moved

        table_moved.connect(request_review)
        credit_changed.connect(credit_anew)
        credit_changed.connect(credit_exercises_anew)
        credit_changed.connect(request_review_on_commit)
        exercise_done.connect(await_review)
        exercise_done.connect(request_review_on_commit)
        erasing_session.connect(mark_later_stale)
        erasing_session.connect(request_review_on_commit)
        insights.register(
            insights.Provider(
                struggles, first_tries, report_states, levels, needs_of, conclusions, top_needs
            )
        )
