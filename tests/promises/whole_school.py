"""What the second teacher of a stored school sees, from release 0.3 on."""

import io
import json
import zipfile

from clients.teacher import PASSWORD, Teacher

# These change with the day, or are worked out anew by each release.
PASSING = {"exported_at", "last_login", "status", "sentence", "verdict", "summary"}


def seen_by_the_colleague(site):
    colleague = Teacher(site)
    colleague.submit("/teach/login/", {"username": "colleague", "password": PASSWORD})
    archive = zipfile.ZipFile(io.BytesIO(colleague.http.get("/teach/account/data/").content))
    export = {
        name: json.loads(archive.read(name), object_hook=_lasting) for name in archive.namelist()
    }
    reports = {}
    for name, content in export.items():
        if "/lessons/" in name:
            colleague.session_url = f"/teach/sessions/{content['lesson']['id']}/"
            colleague.wait_for_analysis()
            reports[name] = sorted(colleague.report())
    return {
        "export": export,
        "students_in_reports": reports,
        "keys": colleague.http.get("/lti/keys/").json(),
        "has_school_sign_in": bool(Teacher(site).page("/").select("[action^='/sign-in/']")),
    }


def _lasting(fields):
    return {name: value for name, value in fields.items() if name not in PASSING}
