from classroom.common.errors import CannotDo
from classroom.models import Fault
from classroom.models.lti import FAULTS_OF_ONE_THING, LONGEST_DETAIL
from classroom.roster.names import tidy


class CallFailed(CannotDo):
    """The detail is the platform's own words, or a host's name."""

    def __init__(self, fault: Fault, detail: str = "", wait_seconds: int = 0) -> None:
        self.fault = fault
        self.detail = tidy(detail[: 2 * LONGEST_DETAIL])[:LONGEST_DETAIL]
        # How long the platform asked us to stay away.
        self.wait_seconds = wait_seconds
        super().__init__(f"{fault.label} ({self.detail})" if self.detail else str(fault.label))

    @property
    def is_platform_wide(self) -> bool:
        return self.fault not in FAULTS_OF_ONE_THING
