from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from analytics.exercise_reviewing import mark_all_pending, pending, review_exercises
from analytics.reviewing import review_moves
from analytics.summarizing import mark_all_stale, stale_students, summarize
from classroom.server import startup
from games.models import Table


class Command(BaseCommand):
    help = "Work out every review and report again from the logs. It is safe during play."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        quiet = options["verbosity"] == 0
        table_ids = list(Table.objects.order_by("pk").values_list("pk", flat=True))
        failed = []
        for table_id in tqdm(table_ids, desc="Games", unit="game", disable=quiet):
            try:
                review_moves([table_id], afresh=True)
            except Exception as error:
                failed.append(f"table {table_id} ({error})")
        mark_all_pending()
        exercise_ids = list(pending().values_list("pk", flat=True))
        for exercise_id in tqdm(exercise_ids, desc="Exercises", unit="exercise", disable=quiet):
            try:
                review_exercises([exercise_id])
            except Exception as error:
                failed.append(f"exercise {exercise_id} ({error})")
        mark_all_stale()
        for student_id in tqdm(stale_students(), desc="Students", unit="student", disable=quiet):
            summarize([student_id])
        if failed:
            raise CommandError(f"All else was rebuilt, but not: {', '.join(failed)}.")
        if not quiet:
            self.stdout.write(f"Games reviewed: {len(table_ids)}.")
