"""An export as one file: JSON for a student, and a zip of JSON for a class or a teacher."""

import io
import zipfile
from dataclasses import dataclass

import orjson
from django.utils import timezone

from classroom.exports.classes import Files, class_files, teacher_files
from classroom.exports.students import student_file
from classroom.models import SchoolClass, Student, Teacher
from games.engine.api import JsonObject


@dataclass(frozen=True)
class Export:
    # It holds an id and no name, since lists of downloads outlast the files.
    name: str
    content: bytes


def export_of(subject: Student | SchoolClass | Teacher) -> Export:
    suffix = f"{subject.pk}-{timezone.localdate()}"
    if isinstance(subject, Student):
        return Export(f"sumsleuth-student-{suffix}.json", _as_json(student_file(subject)))
    if isinstance(subject, SchoolClass):
        return Export(f"sumsleuth-class-{suffix}.zip", _as_zip(class_files(subject)))
    return Export(f"sumsleuth-teacher-{suffix}.zip", _as_zip(teacher_files(subject)))


def _as_json(content: JsonObject) -> bytes:
    options = orjson.OPT_INDENT_2 | orjson.OPT_OMIT_MICROSECONDS | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps(content, option=options)


def _as_zip(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files:
            archive.writestr(path, _as_json(content))
    return packed.getvalue()
