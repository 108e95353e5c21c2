"""For trying launches by hand: `python -m tests.support.open_edx http://127.0.0.1:8000`."""

import sys
import tempfile
from pathlib import Path

from tests.support.open_edx import open_edx

with tempfile.TemporaryDirectory() as scratch, open_edx(sys.argv[1], Path(scratch)) as site:
    print(f"Register the issuer {site} by hand, with the details at {site}/details/")
    print(f"The instructor picks work at {site}/course/0/?pick and opens it at {site}/course/0/")
    print(f"Students open it at {site}/course/1/, {site}/course/2/ and so on.")
    input("Press Enter to stop.")
